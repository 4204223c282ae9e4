"""Background work: its queues and its schedule."""

import os
from typing import Any

from celery import Celery
from kombu import Queue

from .runtime.worker_heartbeat import WorkerHeartbeat

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# Apart, so that no slow work delays the clocks, and no hint, analysis or e-mail delays a bot.
QUEUES = ("sweeps", "rounds", "bots", "simulations", "advice", "analysis", "mail", "backups")


def every(seconds: float, task: str) -> dict[str, Any]:
    # An interval, as a crontab stalls when the clocks change. Ticks expire rather than pile up.
    return {"task": task, "schedule": seconds, "options": {"expires": 5 * seconds}}


def make_app(*, set_as_current: bool = True) -> Celery:
    celery = Celery("veillee", set_as_current=set_as_current)
    celery.config_from_object("django.conf:settings", namespace="CELERY")
    celery.add_defaults(
        lambda: {
            "task_queues": [Queue(name, routing_key=name) for name in QUEUES],
            "task_default_queue": "sweeps",
            "task_routes": {
                "games.tasks.play_bot_turn": {"queue": "bots"},
                "games.tasks.play_slow_bot_turn": {"queue": "simulations"},
                "games.tasks.advise": {"queue": "advice"},
                "games.chevalet.duplicate.tasks.draw": {"queue": "advice"},
                "games.chevalet.analysis.tasks.*": {"queue": "analysis"},
                "games.chevalet.progress.tasks.*": {"queue": "analysis"},
                "games.tasks.send_turn_mail": {"queue": "mail"},
                "accounts.tasks.*": {"queue": "mail"},
                "accounts.chat.tasks.*": {"queue": "mail"},
                "accounts.collection.tasks.*": {"queue": "mail"},
                "games.chevalet.tasks.*": {"queue": "rounds"},
                "championship.tasks.*": {"queue": "rounds"},
                "config.tasks.*": {"queue": "backups"},
            },
            "task_ignore_result": True,
            # A sweep makes good any task that is lost, so nobody waits for the broker.
            "task_publish_retry": False,
            "broker_connection_max_retries": None,
            "worker_enable_remote_control": False,
            "worker_hijack_root_logger": False,
            "beat_scheduler": "config.runtime.worker_heartbeat:Scheduler",
            "beat_schedule": {
                "games": every(1, "games.tasks.sweep_games"),
                "rounds": every(1, "championship.tasks.sweep_rounds"),
                "rooms": every(1, "games.chevalet.duplicate.tasks.sweep_rooms"),
                "emails": every(2, "accounts.tasks.send_emails"),
                "badges": every(2, "accounts.collection.tasks.award_badges"),
                "boards": every(60, "championship.tasks.prepare_boards"),
                "tables": every(60, "games.chevalet.tasks.close_expired_tables"),
                "old rooms": every(3600, "games.chevalet.duplicate.tasks.close_forgotten_rooms"),
                "backups": every(600, "config.tasks.back_up_nightly"),
                "definitions": every(10, "config.tasks.build_definitions"),
                "sessions": every(3600, "accounts.tasks.clear_expired_sessions"),
                "flags": every(600, "accounts.tasks.clear_outdated_flags"),
                "old messages": every(600, "accounts.chat.tasks.clear_old_messages"),
                "old emails": every(600, "accounts.tasks.clear_old_emails"),
            },
        }
    )
    celery.steps["consumer"].add(WorkerHeartbeat)
    celery.autodiscover_tasks()
    return celery


app = make_app()
app.set_default()
