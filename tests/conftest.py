import gc
import hashlib
import os
from pathlib import Path

import hypothesis
import pytest
from django.core.files import locks

from games.chevalet import engine
from games.chevalet.engine.french import french_words, recipe
from games.chevalet.engine.lexicon import Lexicon, unpack

SEEDED = {"derandomize": True, "deadline": None, "database": None}
hypothesis.settings.register_profile("quick", max_examples=40, **SEEDED)
hypothesis.settings.register_profile("full", max_examples=600, **SEEDED)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="add the long runs")


def pytest_configure(config):
    # At Python's own pace, collecting garbage takes 7% of a run.
    gc.set_threshold(50_000)
    hypothesis.settings.load_profile("full" if config.getoption("--full") else "quick")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        long_runs = [item for item in items if item.get_closest_marker("full")]
        config.hook.pytest_deselected(items=long_runs)
        items[:] = [item for item in items if item not in long_runs]


@pytest.fixture(scope="session")
def french(pytestconfig):
    """The built-in list, built once for all the stages, and again when the engine changes."""
    sources = sorted(Path(engine.__file__).parent.rglob("*.py"))
    digest = hashlib.sha256(recipe().encode() + b"".join(map(Path.read_bytes, sources)))
    with (pytestconfig.cache.mkdir("french") / digest.hexdigest()).open("a+b") as file:
        locks.lock(file, locks.LOCK_EX)
        if not file.seek(0, os.SEEK_END):
            file.write(Lexicon(french_words()).packed)
        file.seek(0)
        return unpack(file.read())


@pytest.fixture(scope="session")
def require():
    """Return where a tool is. Without it a test is skipped, or fails in CI."""

    def path_of(tool):
        return tool.find() or (pytest.fail if os.environ.get("CI") else pytest.skip)(tool.absence)

    return path_of
