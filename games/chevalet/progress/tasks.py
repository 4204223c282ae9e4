from celery import shared_task

from .measuring import measure_some


@shared_task
def measure_games(player_id: int) -> None:
    measure_some(player_id)
