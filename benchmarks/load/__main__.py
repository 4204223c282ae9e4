"""Play real games over real sockets, beside a floor that does the least it can, and print JSON."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from .chart import draw
from .meters import machine
from .runs import Load, measure
from .site import Mode


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--mode", type=Mode, choices=Mode, action="append", help="default: both")
    parser.add_argument("--games", type=int, default=Load.games, help="live at once")
    parser.add_argument("--seconds-a-move", type=float, default=Load.seconds_a_move)
    parser.add_argument("--seconds", type=float, default=Load.seconds, help="of timed play")
    parser.add_argument("--chart", type=Path, default="load.svg", help="default: load.svg")
    parser.add_argument("--delays-only", action="store_true", help="no saturation, and no chart")
    options = parser.parse_args()
    load = Load(options.games, options.seconds_a_move, options.seconds)
    setting = {"machine": machine(), "load": asdict(load)}
    modes = {
        mode.value: measure(mode, load, saturates=not options.delays_only)
        for mode in options.mode or Mode
    }
    print(json.dumps(setting | {"modes": modes}, indent=2))
    if not options.delays_only:
        options.chart.write_text(draw(modes))


if __name__ == "__main__":
    main()
