"""The short form of benchmarks/faults, in a process of its own since it needs an event loop."""

import json
import subprocess
import sys

import pytest

from scripts.tools import CHROMIUM, POSTGRES, REDIS

from .processes import ROOT


@pytest.mark.parametrize(
    ("mode", "victims", "web_processes", "prizes"),
    [
        ("production", ["web-1", "beat", "postgres", "worker", "redis"], 2, 6),
        # The journey's test kills `serve` at every run.
        pytest.param("one-process", ["serve", "serve"], 1, 3, marks=pytest.mark.full),
    ],
    ids=["production", "one-process"],
)
def test_nothing_is_lost_when_each_part_is_killed(require, mode, victims, web_processes, prizes):
    for tool in (CHROMIUM, POSTGRES, REDIS):
        require(tool)
    command = [sys.executable, "-m", "benchmarks.faults", "--short", "--mode", mode]

    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)

    assert run.returncode == 0, run.stdout + run.stderr
    report = json.loads(run.stdout)[mode]
    assert [recovery["killed"] for recovery in report["recoveries"]] == victims
    assert report["prizes_paid"] == prizes
    # The two players in Chromium were each on a web process of their own.
    assert report["chromium"] == {"turns": len(victims), "web_processes": web_processes}
