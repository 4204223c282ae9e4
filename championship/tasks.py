from celery import shared_task

from .boards import BOARDS, prepare_draw
from .schedule import keep_schedule


@shared_task
def sweep_rounds() -> None:
    keep_schedule()


@shared_task
def prepare_boards() -> None:
    for kind in BOARDS:
        prepare_draw(kind)
