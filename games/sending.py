from celery import signature
from django.db import transaction


def send_task(name: str, *args: object) -> None:
    """Send a task once the transaction commits. By name, since tasks import their senders."""
    task = signature(name, args=args)
    transaction.on_commit(lambda: task.apply_async(), robust=True)
