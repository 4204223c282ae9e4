"""Outside test data, which is not part of the repository."""

import json
import os
from pathlib import Path

import pytest

BESIDE_THE_PROJECT = Path(__file__).resolve().parents[2] / "shared" / "data"
FOLDER = Path(os.environ.get("VEILLEE_TEST_REFERENCE_DIR", BESIDE_THE_PROJECT))


def reference(name):
    path = FOLDER / f"{name}.json"
    if not path.exists():
        pytest.skip(f"The outside test data {path} is absent")
    return json.loads(path.read_text())
