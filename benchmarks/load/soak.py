"""Keep the live games going, one after another, and print each process's memory as JSON."""

import argparse
import asyncio
import json
from collections import defaultdict

from .meters import bytes_of_children, machine, resident_bytes, spread_in_ms
from .pages import Json
from .runs import Load, opened, playing
from .site import Mode, Site, prepared_site
from .tables import Table, french_lexicon

MOVES_IN_A_SHORT_GAME = 21


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load.soak", description=__doc__)
    parser.add_argument("--mode", type=Mode, choices=Mode, default=Mode.ONE_PROCESS)
    parser.add_argument("--games", type=int, default=Load.games, help="live at once")
    parser.add_argument("--minutes", type=int, default=20, help="default: 20")
    options = parser.parse_args()
    setting, load = machine(), Load(options.games)
    # Enough scripts, or the players would spend the processor on finding words. Those who face a
    # bot are few, and go on to real rematches.
    games = 2 + int(60 * options.minutes / load.seconds_a_move / MOVES_IN_A_SHORT_GAME)
    french_lexicon()
    with prepared_site(options.mode) as site:
        tables, bots = load.seat(site, games=games), load.seat(site, against_bots=True)
        site.start()
        results = asyncio.run(soak(site, tables, bots, load, options.minutes))
        print(json.dumps({"machine": setting, "mode": options.mode, **results}), flush=True)
        site.check_logs()


async def soak(
    site: Site, tables: list[Table], bots: list[Table], load: Load, minutes: int
) -> Json:
    memory: dict[str, list[float]] = defaultdict(list)
    async with (
        opened(tables + bots),
        playing(tables, load.seconds_a_move),
        playing(bots, load.seconds_a_move / 2),
    ):
        for _ in range(minutes):
            await asyncio.sleep(60)
            for name, service in site.services.items():
                if name != "postgres":
                    memory[name].append(round(resident_bytes([service]) / 1e6, 1))
                if name in ("serve", "worker"):
                    memory["engines"].append(round(bytes_of_children(service) / 1e6, 1))
    moves = [move for table in tables + bots for move in table.moves]
    return {
        "moves": len(moves),
        "games": len({move.code for move in moves}),
        "reconnections": sum(table.reconnections for table in tables + bots),
        "ms": spread_in_ms([move.seconds for table in tables for move in table.moves]),
        "mb_each_minute": memory,
    }


if __name__ == "__main__":
    main()
