import gc
import os

import hypothesis
import pytest

from games.chevalet.engine import Lexicon
from games.chevalet.engine.french import french_words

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
def french():
    return Lexicon(french_words())


@pytest.fixture(scope="session")
def require():
    """Return where a tool is. Without it a test is skipped, or fails in CI."""

    def path_of(tool):
        return tool.find() or (pytest.fail if os.environ.get("CI") else pytest.skip)(tool.absence)

    return path_of
