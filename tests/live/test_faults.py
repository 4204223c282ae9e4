"""The short form of benchmarks/faults, in a process of its own since it needs an event loop."""

import json
import subprocess
import sys

import pytest

from scripts.tools import CHROMIUM, POSTGRES, REDIS

from .processes import ROOT

PARTS = ["web-1", "beat", "postgres", "worker", "redis"]


@pytest.mark.parametrize(
    ("mode", "victims", "hung", "web_processes", "prizes"),
    [
        ("production", PARTS, ["redis", "postgres"], 2, 6),
        pytest.param(
            "production",
            PARTS,
            ["redis", "postgres", "worker", "mail"],
            2,
            6,
            marks=pytest.mark.full,
        ),
        # The journey's test kills `serve` at every run.
        pytest.param("one-process", ["serve", "serve"], ["mail"], 1, 3, marks=pytest.mark.full),
    ],
    ids=["production", "every-hang", "one-process"],
)
def test_nothing_is_lost_when_each_part_is_killed_or_hangs(
    require, mode, victims, hung, web_processes, prizes
):
    for tool in (CHROMIUM, POSTGRES, REDIS):
        require(tool)
    command = [sys.executable, "-m", "benchmarks.faults", "--short", "--mode", mode]
    command += ["--every-hang"] if "mail" in hung else []

    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)

    assert run.returncode == 0, run.stdout + run.stderr
    report = json.loads(run.stdout)[mode]
    assert [recovery["killed"] for recovery in report["recoveries"]] == victims
    assert [hang["hung"] for hang in report["hangs"]] == hung
    assert report["prizes_paid"] == prizes
    assert report["duplicate_answers"] == 2 * len(victims)
    turns = len([part for part in victims + hung if part != "mail"])
    # The two players in Chromium were each on a web process of their own.
    assert report["chromium"] == {"turns": turns, "web_processes": web_processes}
