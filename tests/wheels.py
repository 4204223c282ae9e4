"""The pins of requirements.txt, as another kind of machine would fetch them."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement

LOCK_FILE = Path(__file__).resolve().parents[1] / "requirements.txt"


@dataclass(frozen=True)
class Machine:
    name: str
    # For a Mac, pip also takes the wheels made for older systems.
    wheel_tag: str
    os_name: str
    sys_platform: str
    platform_system: str
    platform_machine: str


WINDOWS = Machine("windows", "win_amd64", "nt", "win32", "Windows", "AMD64")
INTEL_MAC = Machine("intel-mac", "macosx_11_0_x86_64", "posix", "darwin", "Darwin", "x86_64")
APPLE_SILICON = Machine("apple-silicon", "macosx_11_0_arm64", "posix", "darwin", "Darwin", "arm64")


def pins_for(machine: Machine, python: str) -> list[str]:
    """Read the markers here, as pip would read them for this machine, whatever --platform says."""
    markers = {**vars(machine), "python_version": python, "python_full_version": f"{python}.0"}
    lines = [line for line in LOCK_FILE.read_text().splitlines() if not line.startswith("#")]
    return [
        f"{pin.name}{pin.specifier}"
        for pin in map(Requirement, lines)
        if not pin.marker or pin.marker.evaluate(markers)
    ]


def download_wheels(machine: Machine, python: str, folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    target = [f"--platform={machine.wheel_tag}", f"--python-version={python}", f"--dest={folder}"]
    run = subprocess.run(
        [*pip, *target, *pins_for(machine, python)], capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
