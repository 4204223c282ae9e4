import argparse
import asyncio
import json
import sys
from dataclasses import replace

from benchmarks.load.site import Mode

from .trial import EVERY_HANG, LONG, SHORT, run

parser = argparse.ArgumentParser(
    prog="python -m benchmarks.faults",
    description="Kill and hang each part of a busy site. Print JSON; exit with 1 on any problem.",
)
parser.add_argument("--mode", type=Mode, choices=Mode, action="append", help="default: both")
parser.add_argument("--short", action="store_true", help="few games and brief outages, as in CI")
parser.add_argument("--every-hang", action="store_true", help="with --short: worker and mail too")
options = parser.parse_args()

plan = SHORT if options.short else LONG
if options.every_hang:
    plan = replace(plan, hanging=EVERY_HANG)
reports = {mode: asyncio.run(run(mode, plan)) for mode in options.mode or Mode}
print(json.dumps(reports, indent=2))
sys.exit(any(report["problems"] for report in reports.values()))
