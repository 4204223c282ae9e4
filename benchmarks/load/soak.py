"""Keep the live games going, with their rematches, and print each process's memory as JSON."""

import argparse
import asyncio
import json

from .meters import machine, resident_bytes
from .pages import Json
from .runs import Load, opened, playing
from .site import Mode, Site, prepared_site
from .tables import Table, french_lexicon


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load.soak", description=__doc__)
    parser.add_argument("--mode", type=Mode, choices=Mode, default=Mode.ONE_PROCESS)
    parser.add_argument("--games", type=int, default=Load.games, help="live at once")
    parser.add_argument("--minutes", type=int, default=20, help="default: 20")
    options = parser.parse_args()
    setting, load = machine(), Load(options.games)
    french_lexicon()
    with prepared_site(options.mode) as site:
        tables, bots = load.seat(site), load.seat(site, against_bots=True)
        site.start()
        results = asyncio.run(soak(site, tables, bots, load, options.minutes))
        site.check_logs()
    print(json.dumps({"machine": setting, "mode": options.mode, **results}))


async def soak(
    site: Site, tables: list[Table], bots: list[Table], load: Load, minutes: int
) -> Json:
    memory: dict[str, list[float]] = {name: [] for name in site.services if name != "postgres"}
    async with (
        opened(tables + bots),
        playing(tables, load.seconds_a_move),
        playing(bots, load.seconds_a_move / 2),
    ):
        for _ in range(minutes):
            await asyncio.sleep(60)
            for name, samples in memory.items():
                samples.append(round(resident_bytes([site.services[name]]) / 1e6, 1))
    moves = [move for table in tables + bots for move in table.moves]
    return {
        "moves": len(moves),
        "games": len({move.code for move in moves}),
        "reconnections": sum(table.reconnections for table in tables + bots),
        "mb_each_minute": memory,
    }


if __name__ == "__main__":
    main()
