from celery import shared_task

from .moderation import clear_old


@shared_task
def clear_old_messages() -> None:
    clear_old()
