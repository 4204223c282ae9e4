"""Close the day's rounds while a crowd watches and plays, and print JSON."""

import argparse
import json
from dataclasses import asdict

from benchmarks.load.meters import machine
from benchmarks.load.site import Mode

from .runs import Peak, measure


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peak", description=__doc__)
    parser.add_argument("--mode", type=Mode, choices=Mode, action="append", help="default: both")
    for name, default in asdict(Peak()).items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
    options = vars(parser.parse_args())
    modes = options.pop("mode") or Mode
    setting = {"machine": machine(), "peak": options}
    results = {mode.value: measure(mode, Peak(**options)) for mode in modes}
    print(json.dumps(setting | {"modes": results}, indent=2))


if __name__ == "__main__":
    main()
