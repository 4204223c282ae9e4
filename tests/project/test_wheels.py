"""An owner needs no compiler: every pin comes ready-built for her laptop."""

import pytest

from tests.wheels import APPLE_SILICON, INTEL_MAC, WINDOWS, download_wheels, pins_for

pytestmark = pytest.mark.full


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize("machine", [WINDOWS, INTEL_MAC, APPLE_SILICON], ids=lambda it: it.name)
def test_every_pin_has_a_wheel(machine, python, tmp_path):
    download_wheels(machine, python, tmp_path)

    assert len(list(tmp_path.glob("*.whl"))) == len(pins_for(machine, python)) > 0
