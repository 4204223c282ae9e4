from celery import shared_task

from games.models import Kind

from .boards import prepare_draw
from .schedule import keep_schedule


@shared_task
def sweep_rounds() -> None:
    keep_schedule()


@shared_task
def prepare_boards() -> None:
    for kind in Kind.values:
        prepare_draw(kind)
