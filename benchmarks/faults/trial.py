"""The order of the faults, and what must follow each."""

import asyncio
import socket
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import psycopg

from benchmarks.load.pages import Json
from benchmarks.load.site import Mode, Site, prepared_site
from benchmarks.load.tables import french_lexicon, seat_tables
from scripts.services import Service

from .crowd import Crowd
from .hall import Hall
from .mail import MailServer, sign_up
from .verdict import problems_in
from .witnesses import Witnesses, witnesses_at

SCENE = "benchmarks.faults.scene"
ROOM_SCENE = "benchmarks.room.scene"
HOUR = 3600
# Of the processes that have no port to answer on.
FIRST_WORDS = {"worker": "Working on", "beat": "Beating"}
SECONDS_OF_PATIENCE = 90
# A heartbeat may have been on its way at the kill.
SECONDS_OF_LEEWAY = 2
# A shorter hang is over before a page has anything to say.
SECONDS_TO_NOTICE_A_HANG = 10


@dataclass(frozen=True)
class Plan:
    tables: int
    bot_tables: int
    games_each: int
    seconds_a_move: float
    turn_seconds: int
    outage_seconds: float
    # While the mail server is silent.
    sign_ups: int
    hanging: tuple[str, ...]


EVERY_HANG = ("redis", "postgres", "worker", "mail")
# Each outage outlasts a turn, and the sign-ups outnumber PostgreSQL's pool.
LONG = Plan(
    100,
    8,
    games_each=1,
    seconds_a_move=5,
    turn_seconds=30,
    outage_seconds=35,
    sign_ups=22,
    hanging=EVERY_HANG,
)
SHORT = Plan(
    2,
    1,
    games_each=4,
    seconds_a_move=0.7,
    turn_seconds=HOUR,
    outage_seconds=4,
    sign_ups=2,
    hanging=("redis", "postgres"),
)


@dataclass(frozen=True)
class Fault:
    victim: str
    stops_clocks: bool = False
    # The kind of round whose closing it spans.
    closes: str | None = None
    stops_play: bool = False


FAULTS = {
    Mode.ONE_PROCESS: [
        Fault("serve", stops_clocks=True),
        Fault("serve", stops_clocks=True, closes="chevalet"),
    ],
    Mode.PRODUCTION: [
        Fault("web-1"),
        Fault("beat"),
        Fault("postgres", stops_clocks=True),
        Fault("worker", closes="chevalet"),
        Fault("redis", stops_clocks=True, closes="freecell"),
    ],
}
HANGS = {
    Mode.ONE_PROCESS: [],
    Mode.PRODUCTION: [
        Fault("redis", stops_clocks=True),
        Fault("postgres", stops_clocks=True, stops_play=True),
        Fault("worker"),
    ],
}


class NeverHappened(Exception):
    pass


@dataclass
class Trial:
    site: Site
    plan: Plan
    crowd: Crowd
    hall: Hall
    witnesses: Witnesses
    rounds: dict[str, int]
    mail: MailServer
    recoveries: list[Json] = field(default_factory=list)
    hangs: list[Json] = field(default_factory=list)

    async def inflict(self, fault: Fault) -> None:
        print(f"Killing {fault.victim}…", file=sys.stderr)
        service, deadline = self.site.services[fault.victim], self.crowd.deadline
        await awaited("A turn of duplicate did not begin", self.hall.begin_turn())
        async with self.across_the_closing(fault):
            await asyncio.to_thread(service.kill)
        await self.hall.answer(self.hall.late)
        await self.witnesses.take_turn()
        await asyncio.sleep(self.plan.outage_seconds)
        await awaited(f"{fault.victim} did not start again", restart(fault.victim, service))
        seconds = await self.recover(fault, deadline, f"after {fault.victim} was killed")
        self.recoveries.append({"killed": fault.victim, "seconds_until_all_play": seconds})
        after = f"after {fault.victim} was killed"
        if fault.stops_clocks:
            owed = self.plan.outage_seconds - SECONDS_OF_LEEWAY
            await awaited(f"Duplicate's clock ran on {after}", self.hall.see_deadline_move(owed))
        await awaited(f"A turn of duplicate did not end {after}", self.hall.end_turn())

    async def hang(self, fault: Fault) -> None:
        print(f"Stopping {fault.victim}…", file=sys.stderr)
        service, deadline = self.site.services[fault.victim], self.crowd.deadline
        during, since = f"while {fault.victim} hung", time.perf_counter()
        service.freeze()
        try:
            await self.witnesses.take_turn()
            if not fault.stops_play:
                await awaited(f"Play stopped {during}", self.crowd.play_on(with_bots=False))
                await awaited(f"Chromium saw no move {during}", self.witnesses.see_the_turn())
            elif self.plan.outage_seconds > SECONDS_TO_NOTICE_A_HANG:
                await awaited(f"Chromium said nothing {during}", self.witnesses.see_a_warning())
            await asyncio.sleep(since + self.plan.outage_seconds - time.perf_counter())
        finally:
            service.thaw()
        moves = self.crowd.moves_since(since)
        seconds = await self.recover(fault, deadline, f"after {fault.victim} hung")
        self.hangs.append({"hung": fault.victim, **moves, "seconds_until_all_play": seconds})

    async def silence_mail(self) -> None:
        print("Signing up while the mail server is silent…", file=sys.stderr)
        during, since = "while the mail server was silent", time.perf_counter()
        addresses = [f"newcomer{number}@example.org" for number in range(self.plan.sign_ups)]
        for address in addresses:
            sign_up_there = asyncio.to_thread(sign_up, self.site.webs[0].url, address)
            await awaited(f"A sign-up waited {during}", sign_up_there)
        await awaited("Nothing called the mail server", self.mail.is_called.wait())
        await awaited(f"Play stopped {during}", self.crowd.play_on())
        await asyncio.sleep(since + self.plan.outage_seconds - time.perf_counter())
        self.hangs.append({"hung": "mail", **self.crowd.moves_since(since)})
        self.mail.is_speaking.set()
        await awaited("E-mails were lost", self.mail.receive(len(addresses)))
        if sorted(self.mail.recipients) != sorted(addresses):
            raise NeverHappened(f"E-mails went to {self.mail.recipients}, not once to each")

    async def recover(self, fault: Fault, deadline: datetime, after: str) -> float:
        """Check what must follow a fault, and return the seconds until every table played."""
        back_at = time.monotonic()
        await awaited(f"Play did not resume {after}", self.crowd.play_on())
        seconds = round(time.monotonic() - back_at, 1)
        await awaited(f"Chromium lost the game {after}", self.witnesses.see_the_turn())
        if fault.stops_clocks:
            owed = self.plan.outage_seconds - SECONDS_OF_LEEWAY
            await awaited(f"Clocks ran on {after}", self.crowd.see_deadline_move(deadline, owed))
        if fault.closes:
            await awaited(f"No results came {after}", self.witnesses.see_results(fault.closes))
        return seconds

    @asynccontextmanager
    async def across_the_closing(self, fault: Fault) -> AsyncIterator[None]:
        """Have the round fall due during the outage, or be half paid when the worker dies."""
        if fault.closes is None:
            yield
        elif fault.victim == "worker":
            with last_winner_held(self.site, self.rounds[fault.closes]) as database:
                await self.call("ring_the_bell", round_id=self.rounds[fault.closes], seconds=0)
                await awaited("The closing did not begin", someone_waits_for(database))
                yield
        else:
            yield
            await self.call("ring_the_bell", round_id=self.rounds[fault.closes], seconds=0)

    async def call(self, function: str, **arguments: Any) -> Any:
        return await asyncio.to_thread(self.site.call, f"{SCENE}:{function}", **arguments)

    async def run(self) -> Json:
        faults, problems = FAULTS[self.site.mode], []
        try:
            await awaited("Play did not begin", self.crowd.play_on())
            for fault in faults:
                await self.inflict(fault)
            for fault in HANGS[self.site.mode]:
                if fault.victim in self.plan.hanging:
                    await self.hang(fault)
            if "mail" in self.plan.hanging:
                await self.silence_mail()
            await awaited("The last turns did not end", self.crowd.finish_turns())
        except NeverHappened as error:
            pages = await self.witnesses.describe()
            return {"problems": [str(error)], "pages": pages, "logs": ends_of_logs(self.site)}
        moves = [move for table in self.crowd.tables for move in table.moves]
        closed = [self.rounds[fault.closes] for fault in faults if fault.closes]
        stored = await self.call("stored", codes=self.crowd.codes, round_ids=closed)
        problems += [*problems_in(stored, moves), *self.witnesses.errors]
        problems += [
            f"Duplicate: answer {it} was lost"
            for it in self.hall.answers
            if list(it) not in stored["answers"]
        ]
        try:
            await asyncio.to_thread(self.site.manage, "audit")
        except RuntimeError as error:
            problems.append(str(error))
        return {
            "problems": problems,
            "moves_acknowledged": len(moves),
            "duplicate_answers": len(stored["answers"]),
            "prizes_paid": len(stored["prizes_paid"]),
            "chromium": self.witnesses.summary(),
            "recoveries": self.recoveries,
            "hangs": self.hangs,
        }


async def run(mode: Mode, plan: Plan) -> Json:
    mail = MailServer(socket.create_server(("127.0.0.1", 0)))
    async with await mail.start():
        return await run_with(mail, mode, plan)


async def run_with(mail: MailServer, mode: Mode, plan: Plan) -> Json:
    with prepared_site(mode, EMAIL_URL=mail.url, VEILLEE_SITE_URL="http://127.0.0.1") as site:
        championships = site.call(f"{SCENE}:enter_championships")
        thinker, in_chromium = seat_tables(site, 2, turn_seconds=HOUR)
        room = site.call(
            f"{ROOM_SCENE}:fill_room", players=2, turns=len(FAULTS[mode]), seconds=HOUR
        )
        hall = Hall(room)
        terms: Json = {"games_each": plan.games_each, "turn_seconds": plan.turn_seconds}
        tables = [
            *seat_tables(site, plan.bot_tables, against_bots=True, **terms),
            *seat_tables(site, plan.tables, **terms),
        ]
        if plan.games_each == 1:
            # Rematches have no script.
            french_lexicon()
        site.start()
        crowd, kinds = Crowd(tables, thinker), [it.closes for it in FAULTS[mode] if it.closes]
        try:
            await crowd.arrive(plan.seconds_a_move)
            await hall.arrive([web.url for web in site.webs])
            async with witnesses_at(in_chromium, SECONDS_OF_PATIENCE) as witnesses:
                await witnesses.sit_down(championships["session"], kinds)
                rounds = championships["rounds"]
                return await Trial(site, plan, crowd, hall, witnesses, rounds, mail).run()
        finally:
            mail.is_speaking.set()
            await crowd.leave()
            await hall.leave()


async def awaited(otherwise: str, event: Awaitable[object]) -> None:
    try:
        await asyncio.wait_for(event, SECONDS_OF_PATIENCE)
    except (TimeoutError, AssertionError):
        raise NeverHappened(otherwise) from None


async def restart(name: str, service: Service) -> None:
    logged = len(service.log.read_text())
    await asyncio.to_thread(service.start)
    while FIRST_WORDS.get(name, "") not in service.log.read_text()[logged:]:
        await asyncio.sleep(0.1)


@contextmanager
def last_winner_held(site: Site, round_id: int) -> Iterator[psycopg.Connection]:
    """Lock the wallet that is paid last, so that the closing stops with the others paid."""
    with psycopg.connect(site.services["postgres"].url) as database:
        database.execute(
            """
            SELECT FROM accounts_wallet WHERE player_id = (
                SELECT max(player_id) FROM (
                    SELECT player_id FROM championship_standing WHERE round_id = %s
                    ORDER BY score DESC, reached_at LIMIT 3
                ) AS podium
            ) FOR NO KEY UPDATE
            """,
            [round_id],
        )
        yield database


async def someone_waits_for(database: psycopg.Connection) -> None:
    waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    while not database.execute(waiting).fetchone():
        await asyncio.sleep(0.1)


def ends_of_logs(site: Site) -> dict[str, list[str]]:
    return {name: it.log.read_text().splitlines()[-10:] for name, it in site.services.items()}
