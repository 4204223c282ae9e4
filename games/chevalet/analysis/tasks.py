from celery import shared_task

from . import actions


@shared_task
def analyse_game(game_id: int) -> None:
    actions.analyse(game_id)
