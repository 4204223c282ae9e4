from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from championship.models import Round
from config.celery import QUEUES
from config.runtime import worker_heartbeat
from games import heartbeat
from games.models import Heartbeat
from scripts.services import free_port


@pytest.fixture(autouse=True)
def all_is_well(rounds):
    cache.clear()
    worker_heartbeat.give([*QUEUES, worker_heartbeat.BEAT])
    heartbeat.record_sweep()


def trouble(client):
    response = client.get("/healthz", headers={"Host": "10.0.0.7"})
    report = response.json()
    assert response.status_code == (503 if report["down"] else 200)
    return {name: report["parts"][name] for name in report["down"]}


def test_a_healthy_site_answers_under_any_name_and_without_https(client, settings):
    settings.SECURE_SSL_REDIRECT = True

    assert trouble(client) == {}


def test_a_queue_with_no_worker_and_a_silent_beat_are_named(client):
    cache.delete_many(["heartbeat:bots", "heartbeat:mail", "heartbeat:beat"])

    assert trouble(client) == {"worker": "down: bots, mail", "beat": "down"}


def test_a_worker_that_lives_but_no_longer_sweeps_is_named(client):
    Heartbeat.objects.update(at=timezone.now() - timedelta(seconds=61))

    assert trouble(client) == {"worker": "down: no sweep for a minute"}


@pytest.mark.parametrize(
    ("seconds", "expected"), [(5, {}), (61, {"rounds": "down: freecell overdue"})]
)
def test_a_round_is_overdue_after_a_minute(client, seconds, expected):
    closes_at = timezone.now() - timedelta(seconds=seconds)
    Round.objects.filter(kind="freecell").update(
        opened_at=closes_at - timedelta(days=1), closes_at=closes_at
    )

    assert trouble(client) == expected


def test_a_redis_that_is_gone_is_named_and_the_workers_are_not_blamed(client, settings):
    backend = "django.core.cache.backends.redis.RedisCache"
    location = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": location}}

    assert trouble(client) == {"redis": "down"}


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/nowhere/"])
def test_every_page_carries_a_strict_policy(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
