import argparse
import asyncio
import json
import sys

from benchmarks.load.site import Mode

from .trial import LONG, SHORT, run

parser = argparse.ArgumentParser(
    prog="python -m benchmarks.faults",
    description="Kill each part of a busy site in turn. Print JSON; exit with 1 on any problem.",
)
parser.add_argument("--mode", type=Mode, choices=Mode, action="append", help="default: both")
parser.add_argument("--short", action="store_true", help="few games and brief outages, as in CI")
options = parser.parse_args()

plan = SHORT if options.short else LONG
reports = {mode: asyncio.run(run(mode, plan)) for mode in options.mode or Mode}
print(json.dumps(reports, indent=2))
sys.exit(any(report["problems"] for report in reports.values()))
