"""Load every page with a thousand stored games, then with a million, and print JSON."""

import argparse
import json
import statistics

from benchmarks.load.meters import machine
from benchmarks.load.pages import Json
from benchmarks.load.site import Mode, prepared_site


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.million", description=__doc__)
    parser.add_argument("--mode", type=Mode, choices=Mode, action="append", help="default: both")
    parser.add_argument("--games", type=int, default=1_000_000, help="default: a million")
    options = parser.parse_args()
    setting = machine()
    modes = {mode.value: measure(mode, options.games) for mode in options.mode or Mode}
    print(json.dumps({"machine": setting, "modes": modes}, indent=2))


def measure(mode: Mode, games: int) -> Json:
    with prepared_site(mode) as site:
        small, large = site.call("benchmarks.million.growth:measure", games=games)
    pages = {
        name: {
            "queries": [before["queries"], large["pages"][name]["queries"]],
            "ms": [before["ms"], large["pages"][name]["ms"]],
            "ratio": round(large["pages"][name]["ms"] / before["ms"], 2),
        }
        for name, before in small["pages"].items()
    }
    return {
        "rows": {table: [count, large["rows"][table]] for table, count in small["rows"].items()},
        "pages": pages,
        "page_count": len(pages),
        "median_ratio": statistics.median(page["ratio"] for page in pages.values()),
        "worst_ratio": max(page["ratio"] for page in pages.values()),
        "slowest_ms": max(page["ms"][1] for page in pages.values()),
        "with_more_queries": [n for n, p in pages.items() if p["queries"][1] > p["queries"][0]],
        "over_twice_the_time": [name for name, page in pages.items() if page["ratio"] > 2],
    }


if __name__ == "__main__":
    main()
