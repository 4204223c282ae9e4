"""Play duplicate in a small room and a large one, half of each answering late, and print JSON."""

import argparse
import json

from benchmarks.load.meters import machine
from benchmarks.load.site import Mode

from .runs import measure


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.room", description=__doc__)
    parser.add_argument("--mode", type=Mode, choices=Mode, action="append", help="default: both")
    parser.add_argument("--players", type=int, nargs=2, default=[100, 1000], help="of each room")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=8, help="of a turn")
    options = vars(parser.parse_args())
    modes = options.pop("mode") or Mode
    setting = {"machine": machine(), "setting": options}
    results = {mode.value: measure(mode, **options) for mode in modes}
    print(json.dumps(setting | {"modes": results}, indent=2))


if __name__ == "__main__":
    main()
