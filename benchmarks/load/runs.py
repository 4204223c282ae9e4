"""The site and the floor under the same loads, one after the other, in the same processes."""

import asyncio
import gc
import time
from collections import deque
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from .meters import processor_seconds, resident_bytes, spread_in_ms, stolen_seconds
from .pages import Json
from .site import Mode, Site, prepared_site
from .tables import Table, close_tables, open_tables, seat_tables

# No clock runs out on a game that waits for its part of the run.
TURN_SECONDS = 3600
MOVES_IN_FLIGHT = 32
SATURATION_ROUNDS = 3
SECONDS_TO_SETTLE = 3


class FloorTable(Table):
    path = "/floor/{}/"
    # Watching the link is work that the site chooses to do.
    pings = False

    @property
    def is_over(self) -> bool:
        return bool(self.view["number"] == len(self.script))


SIDES = {"site": Table, "floor": FloorTable}


@dataclass(frozen=True)
class Load:
    games: int = 1000
    seconds_a_move: float = 20
    seconds: float = 60

    @property
    def tenth(self) -> int:
        return max(1, self.games // 10)

    def seat(
        self, site: Site, kind: type[Table] = Table, *, against_bots: bool = False, games: int = 2
    ) -> list[Table]:
        """Return tables at every stage of a game, each with further games to go on to."""
        return seat_tables(
            site,
            self.tenth if against_bots else self.games,
            kind,
            against_bots=against_bots,
            games_each=games,
            is_staggered=True,
            turn_seconds=TURN_SECONDS,
        )


def measure(mode: Mode, load: Load, *, saturates: bool = True) -> Json:
    with prepared_site(mode, DJANGO_SETTINGS_MODULE="benchmarks.load.settings") as site:
        live = {side: load.seat(site, kind) for side, kind in SIDES.items()}
        bots = load.seat(site, against_bots=True)
        rushed = {
            side: seat_tables(site, load.tenth * SATURATION_ROUNDS, kind, turn_seconds=TURN_SECONDS)
            for side, kind in SIDES.items()
            if saturates
        }
        warm_up = [
            t
            for kind in SIDES.values()
            for t in seat_tables(site, 2, kind, turn_seconds=TURN_SECONDS)
        ]
        site.start()

        async def run() -> Json:
            await rush(site, warm_up)
            async with opened(bots), playing(bots, load.seconds_a_move / 2):
                # So that what the bots load is not put down to the sockets.
                await asyncio.sleep(SECONDS_TO_SETTLE)
                latency = {side: await steady(site, live[side], bots, load) for side in SIDES}
            return {"latency": latency, "saturation": await saturation(site, rushed)}

        # A pause of the players' own would count against the site.
        gc.disable()
        try:
            results = asyncio.run(run())
        finally:
            gc.enable()
        site.check_logs()
    latency = results["latency"]
    for at in ("p50", "p99"):
        latency[f"{at}_ratio"] = round(latency["site"]["ms"][at] / latency["floor"]["ms"][at], 2)
    if rates := results["saturation"]:
        rates["ratio"] = round(
            rates["site"]["moves_a_second"] / rates["floor"]["moves_a_second"], 2
        )
    return results


async def steady(site: Site, tables: list[Table], bots: list[Table], load: Load) -> Json:
    """Time each move, from one player's socket to the other's."""
    before = resident_bytes(site.webs)
    async with opened(tables):
        await asyncio.sleep(SECONDS_TO_SETTLE)
        sockets = sum(len(table.pages) for table in tables)
        grown = resident_bytes(site.webs) - before
        apart = sum(len({page.url for page in table.pages}) > 1 for table in tables)
        start, used, stolen = time.perf_counter(), processor_seconds(site.webs), stolen_seconds()
        async with playing(tables, load.seconds_a_move):
            await asyncio.sleep(load.seconds)
        used, stolen = processor_seconds(site.webs) - used, stolen_seconds() - stolen
    moves = [move.seconds for table in tables for move in table.moves]
    return {
        "sockets": sockets,
        "games_across_two_web_processes": apart,
        "moves": len(moves),
        "moves_of_bots": sum(move.sent_at > start for table in bots for move in table.moves),
        "reconnections": sum(table.reconnections for table in tables),
        "ms": spread_in_ms(moves),
        "web_cores_used": round(used / load.seconds, 2),
        "cores_stolen": round(stolen / load.seconds, 2),
        # The floor comes second, and takes the memory that the site's sockets have freed.
        **(
            {}
            if isinstance(tables[0], FloorTable)
            else {"idle_socket_kb": round(grown / sockets / 1000, 1)}
        ),
    }


async def saturation(site: Site, tables: dict[str, list[Table]]) -> Json:
    """Take turns, so that a slow spell of the machine falls on both."""
    spent: dict[str, list[tuple[float, float]]] = {side: [] for side in tables}
    for turn in range(SATURATION_ROUNDS):
        for side in tables:
            spent[side].append(await rush(site, tables[side][turn::SATURATION_ROUNDS]))
    results = {}
    for side in tables:
        moves = sum(len(table.moves) for table in tables[side])
        seconds, used = map(sum, zip(*spent[side], strict=True))
        results[side] = {
            "moves": moves,
            "moves_a_second": round(moves / seconds),
            "web_processor_ms_a_move": round(1000 * used / moves, 2),
        }
    return results


async def rush(site: Site, tables: list[Table]) -> tuple[float, float]:
    """Play the games to their ends at full speed. Return the seconds passed, and those used."""
    waiting = deque(tables)

    async def play() -> None:
        while waiting:
            table = waiting.popleft()
            await table.play_turn()
            if not table.script:
                raise RuntimeError(f"A move was refused: {[page.refusals for page in table.pages]}")
            if not table.is_over:
                waiting.append(table)

    async with opened(tables):
        start, used = time.perf_counter(), processor_seconds(site.webs)
        await asyncio.gather(*(play() for _ in range(MOVES_IN_FLIGHT)))
        return time.perf_counter() - start, processor_seconds(site.webs) - used


@asynccontextmanager
async def opened(tables: Sequence[Table]) -> AsyncIterator[None]:
    await open_tables(tables)
    try:
        yield
    finally:
        await close_tables(tables)


@asynccontextmanager
async def playing(tables: Sequence[Table], seconds_a_move: float) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(table.play_forever(seconds_a_move)) for table in tables]
        yield
        for task in tasks:
            task.cancel()
