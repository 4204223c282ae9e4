"""/healthz names what is down."""

from collections.abc import Callable
from datetime import timedelta

import psycopg
from django.conf import settings
from django.db import Error, connection
from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from redis import RedisError

from accounts.shared.outages import disk_trouble
from championship.misdated import Misdated
from championship.models import Round
from config.celery import QUEUES
from config.runtime import worker_heartbeat
from games import heartbeat
from games.models import Heartbeat

from .disk import data_folder_trouble

OK, DOWN, UNKNOWN = "ok", "down", "unknown"
LATE_AFTER = timedelta(minutes=1)
SECONDS_FOR_A_CONNECTION = 2


class HealthMiddleware:
    """Answer before the rest, which needs a known host name, HTTPS and a working database."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/healthz/"):
            return self.get_response(request)
        parts = {**_in_database(), **_in_cache()}
        if trouble := data_folder_trouble():
            parts["disk"] = f"{DOWN}: the data folder is {trouble}"
        should_sweep = all(parts[name] == OK for name in ("worker", "beat", "database", "disk"))
        if should_sweep and heartbeat.sweeps_are_late():
            parts["worker"] = f"{DOWN}: no sweep for a minute"
        down = [name for name, state in parts.items() if state.startswith(DOWN)]
        response = JsonResponse({"down": down, "parts": parts}, status=503 if down else 200)
        add_never_cache_headers(response)
        return response


def _in_database() -> dict[str, str]:
    try:
        if pool := getattr(connection, "pool", None):
            # Django would wait for its turn for longer than a monitor does.
            pool.open()
            pool.putconn(pool.getconn(SECONDS_FOR_A_CONNECTION))
        rounds = _rounds()
        _try_writing()
    except (Error, psycopg.Error) as error:
        if trouble := disk_trouble(error):
            disk = f"{DOWN}: the database's disk is {trouble}"
            return {"database": DOWN, "rounds": UNKNOWN, "disk": disk}
        return {"database": DOWN, "rounds": UNKNOWN, "disk": OK}
    return {"database": OK, "rounds": rounds, "disk": OK}


def _try_writing() -> None:
    """A recent heartbeat is proof enough. Otherwise, write one that changes nothing for clocks."""
    if timezone.now() - heartbeat.last_heartbeat() > heartbeat.STALE_AFTER:
        # SQLite would not write a value that is the same.
        Heartbeat.objects.filter(part=Heartbeat.WEB).update(at=F("at") - timedelta(microseconds=1))


def _rounds() -> str:
    now = timezone.now()
    if Misdated.at(now):
        page = reverse("admin:championship_calendar")
        return f"{DOWN}: dated in the future; check the clock, then repair the calendar at {page}"
    overdue = Round.objects.overdue_at(now - LATE_AFTER)
    kinds = ", ".join(sorted(set(overdue.values_list("kind", flat=True))))
    return f"{DOWN}: {kinds} overdue" if kinds else OK


def _in_cache() -> dict[str, str]:
    try:
        queues = ", ".join(worker_heartbeat.silent(QUEUES))
        has_beat = not worker_heartbeat.silent([worker_heartbeat.BEAT])
    except RedisError:
        return {"redis": DOWN, "worker": UNKNOWN, "beat": UNKNOWN}
    return {
        "redis": OK if settings.REDIS_URL else "unused",
        "worker": f"{DOWN}: {queues}" if queues else OK,
        "beat": OK if has_beat else DOWN,
    }
