from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from .outbox import sending
from .privacy import flags


@shared_task
def clear_expired_sessions() -> None:
    SessionStore.clear_expired()


@shared_task
def clear_outdated_flags() -> None:
    flags.clear_outdated()


@shared_task
def send_emails() -> None:
    sending.send_due()


@shared_task
def clear_old_emails() -> None:
    sending.clear_old()
