"""Time the quick bots' answers, with level 5 idle and with a queue for it, and print JSON."""

import argparse
import asyncio
import json
import time
from collections import defaultdict

from games.chevalet.engine.bots import MASTER

from .meters import machine, spread_in_ms
from .pages import Json
from .runs import TURN_SECONDS, Load, opened, playing
from .site import Mode, prepared_site
from .tables import Table, seat_tables

# Their players answer at once, so level 5 never rests.
MASTER_TABLES = 4
ROUNDS, SECONDS_A_SPELL = 3, 15
SECONDS_TO_SETTLE = 10


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load.thinking", description=__doc__)
    parser.add_argument("--mode", type=Mode, choices=Mode, default=Mode.ONE_PROCESS)
    mode = parser.parse_args().mode
    with prepared_site(mode) as site:
        quick = Load().seat(site, against_bots=True, games=3)
        terms: Json = {"against_bots": True, "levels": [MASTER], "turn_seconds": TURN_SECONDS}
        masters = seat_tables(site, MASTER_TABLES, games_each=3, **terms)
        site.start()
        results = asyncio.run(in_turns(quick, masters))
        site.check_logs()
    print(json.dumps({"machine": machine(), "mode": mode, **results}, indent=2))


async def in_turns(quick: list[Table], masters: list[Table]) -> Json:
    """Take turns, so that a slow spell of the machine falls on both."""
    spells: dict[str, list[float]] = defaultdict(list)
    async with opened(quick + masters), playing(quick, Load.seconds_a_move / 2):
        for _ in range(ROUNDS):
            # The bots load their words, or level 5 plays the moves that it still owes.
            await asyncio.sleep(SECONDS_TO_SETTLE)
            spells["idle"].append(await _spell())
            async with playing(masters, 0):
                spells["thinking"].append(await _spell())
        await asyncio.sleep(SECONDS_TO_SETTLE)
    moves = [move for table in quick for move in table.moves]
    results: Json = {"moves_of_level_5": sum(len(table.moves) for table in masters)}
    for name, starts in spells.items():
        waits = [
            move.seconds
            for move in moves
            if any(0 <= move.sent_at - start < SECONDS_A_SPELL for start in starts)
        ]
        results[name] = {"answers": len(waits), "ms": spread_in_ms(waits)}
    return results


async def _spell() -> float:
    start = time.perf_counter()
    await asyncio.sleep(SECONDS_A_SPELL)
    return start


if __name__ == "__main__":
    main()
