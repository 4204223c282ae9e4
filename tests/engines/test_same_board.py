import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest
import spellchecker

ROOT = Path(__file__).resolve().parents[2]
# Rounds that are open or practised rely on this. If it changes, so must bots.VERSION.
EXPECTED = "31 fb93d4a853146f06"


def other_pythons():
    """Yield one of each other version from 3.11 on, from the PATH or from pyenv."""
    folders = [*map(Path, os.get_exec_path()), *Path.home().glob(".pyenv/versions/*/bin")]
    for minor in set(range(11, 20)) - {sys.version_info.minor}:
        found = (folder / f"python3.{minor}" for folder in folders)
        works = (
            p
            for p in found
            if p.exists() and not subprocess.run([p, "-V"], capture_output=True).returncode
        )
        yield from map(str, islice(works, 1))


@pytest.mark.parametrize("python", [sys.executable, *other_pythons()], ids=os.path.basename)
def test_the_same_moves_make_the_same_game_in_any_process_and_python(python):
    packages = Path(spellchecker.__file__).parents[1]
    environment = {"PYTHONPATH": str(packages), "PYTHONHASHSEED": "random"}

    output = subprocess.check_output(
        [python, "-B", "-m", "tests.engines.same_board"],
        cwd=ROOT,
        env=os.environ | environment,
        text=True,
    )

    assert output.strip() == EXPECTED
