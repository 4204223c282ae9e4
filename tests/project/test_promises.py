"""What a release offered to outside programs is still there."""

import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from accounts.shared.moved_modules import MOVED
from tests.releases.interface import interface

ROOT = Path(__file__).parents[2]
each_release = pytest.mark.parametrize(
    "release", sorted((ROOT / "tests" / "releases").glob("*.txt")), ids=lambda path: path.stem
)
today = cache(interface)


def spelt_out(lines):
    """The admin has one route for all its apps, which a new app lengthens."""
    for line in lines:
        apps = re.search(r"(?<=<app_label>)[\w|]+", line)
        yield from [line.replace(apps[0], app) for app in apps[0].split("|")] if apps else [line]


def broken(recorded, current):
    """Return what has gone, then what has become required of something that was there."""
    recorded, current = list(spelt_out(recorded)), list(spelt_out(current))
    places = {re.split(" (?:is|takes) ", line)[0] for line in recorded}
    places |= {place.partition(".")[0] for place in places if place.startswith("api")}
    gone = [it for it in set(recorded) - set(current) if not re.match("module |.* requires ", it)]
    demanded = [
        line
        for line in set(current) - set(recorded)
        if " requires " in line and line.partition(" requires ")[0] in places
    ]
    return sorted(gone) + sorted(demanded)


@each_release
def test_its_api_commands_settings_routes_and_engines_are_all_there(release):
    assert broken(release.read_text().splitlines(), today()) == []


def test_a_loss_or_a_new_requirement_is_a_break_and_an_addition_is_not():
    recorded = ["api NewMove.number is integer", "command serve --port"]
    current = [*recorded[:1], "api NewMove requires clock", "api NewThing requires x", "setting X"]

    assert broken(recorded, current) == ["command serve --port", "api NewMove requires clock"]


@each_release
def test_its_modules_all_import(release):
    names = re.findall("^module (.*)", release.read_text(), re.MULTILINE)

    assert len([import_module(name) for name in names]) > 400


@each_release
def test_it_has_a_backup_for_the_tests_to_restore(release):
    assert (ROOT / "tests" / "backups" / f"{release.stem}.zip").exists()


def test_an_old_path_gives_the_very_module_with_its_old_names():
    from accounts.entrance.forms import LoginForm
    from games.asides import ask, say
    from games.chevalet.api.shapes import ChevaletGame

    assert [old for old, new in MOVED.items() if import_module(old) is not sys.modules[new]] == []
    assert LoginForm.__module__ == "accounts.login.forms"
    assert (ask.__module__, say.__module__) == ("games.advice", "games.phrases")
    assert ChevaletGame.__name__ == "ChevaletGameSerializer"


@pytest.mark.parametrize("old", ["accounts.refusals", "config.circuit_breaker", "games.messages"])
def test_an_old_path_can_be_a_programs_first_import(old):
    assert subprocess.run([sys.executable, "-c", f"import {old}"], cwd=ROOT).returncode == 0


def test_the_project_itself_uses_no_old_path():
    old_import = re.compile(rf"^\s*(?:from|import) ({'|'.join(MOVED)})\b", re.MULTILINE)
    packages = ("accounts", "benchmarks", "championship", "config", "games", "scripts")
    sources = [path for package in packages for path in (ROOT / package).rglob("*.py")]

    assert [path for path in sources if old_import.search(path.read_text())] == []
