from datetime import datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.core.cache import cache
from django.utils import translation

from championship.models import Round
from championship.schedule import keep_schedule
from games import arrivals, chance, heartbeat
from games.chevalet.lexicons.models import WordList
from games.consumers.rate_limits import commands_of
from tests.playing import new_player

from .sockets import address, german, open_page, open_socket  # noqa: F401


class Clock:
    """The site's clock, in Paris. The site is up unless a test says otherwise."""

    def __init__(self, traveller):
        self.traveller = traveller

    def outage_until(self, moment):
        self.traveller.move_to(paris(moment).timestamp())

    def set(self, moment):
        self.outage_until(moment)
        heartbeat.Heartbeat.objects.update_or_create(part="web", defaults={"at": paris(moment)})


def paris(moment):
    """Read a time of 10 March 2027, or a date and a time."""
    text = moment if " " in moment else f"2027-03-10 {moment}"
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Paris"))


@pytest.fixture(autouse=True)
def site(db, french, monkeypatch):
    cache.clear()
    commands_of.cache_clear()
    # A request leaves its language active in this thread.
    translation.deactivate()
    # The same boards at every run, so that a failure can be had again.
    numbers = count()
    monkeypatch.setattr(chance, "new_seed", lambda: chance.derive("tests", f"{next(numbers)}"))
    return WordList.objects.store(french, name="Grammalecte", is_default=True)


@pytest.fixture
def clock(monkeypatch):
    # While this clock stands still, no time passes in the network's buffers either.
    monkeypatch.setattr(arrivals, "time_unread", timedelta)
    with time_machine.travel(paris("12:00").timestamp(), tick=False) as traveller:
        clock = Clock(traveller)
        clock.set("12:00")
        yield clock


@pytest.fixture
def zoe(clock):
    return new_player("Zoé")


@pytest.fixture
def noel(clock):
    return new_player("Noël")


@pytest.fixture
def lea(clock):
    return new_player("Léa")


@pytest.fixture
def allow(settings):
    def allow(**sizes):
        settings.ALLOWANCES = settings.ALLOWANCES | sizes

    return allow


@pytest.fixture
def rounds(clock):
    keep_schedule()
    return {round_.kind: round_ for round_ in Round.objects.all()}


@pytest.fixture
def staff(client, clock):
    client.force_login(new_player("Hôte", is_staff=True, is_superuser=True))
    return client
