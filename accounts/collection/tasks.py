from celery import shared_task

from accounts.shared.closing_time import is_around_the_closing

from .awards import award_due


@shared_task
def award_badges() -> None:
    if not is_around_the_closing():
        award_due()
