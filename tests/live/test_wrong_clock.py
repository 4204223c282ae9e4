"""`serve`, with its real beat and workers, on a clock that is set back and leaps ahead."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from urllib.error import HTTPError

import pytest

from tests.waiting import wait_until

from .processes import Site, fetch

NOON = datetime(2027, 3, 10, 11, tzinfo=UTC)


@pytest.mark.full
def test_sweeps_and_daily_rounds_go_on_whatever_the_clock_does(tmp_path):
    def read(query):
        with closing(sqlite3.connect(tmp_path / "veillee.sqlite3", timeout=20)) as database:
            return [value for (value,) in database.execute(query)]

    def swept_at():
        [at] = read("SELECT at FROM games_heartbeat WHERE part = 'sweep'")
        return datetime.fromisoformat(at).replace(tzinfo=UTC)

    def open_evenings():
        return set(read("SELECT date(closes_at) FROM championship_round WHERE closed_at IS NULL"))

    def down():
        try:
            return json.load(fetch(f"{site.url}/healthz"))["down"]
        except HTTPError as error:
            return json.load(error)["down"]

    with Site(tmp_path) as site:
        site.serve(at=NOON)
        site.jump_to(earlier := NOON - timedelta(hours=1))
        # Later than any heartbeat or sweep from before the change could vouch for.
        wait_until(lambda: earlier + timedelta(seconds=18) < swept_at() < NOON)
        assert down() == []

        site.jump_to(NOON.replace(year=2028))
        wait_until(lambda: open_evenings() == {"2028-03-10"})
        site.jump_to(NOON)
        wait_until(lambda: down() == ["rounds"], down)

        site.jump_to(NOON + timedelta(hours=9))
        wait_until(lambda: "2027-03-11" in open_evenings())
        site.manage("audit")
