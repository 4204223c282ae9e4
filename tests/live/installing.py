"""The site as an owner gets it: a wheel, installed far from the source."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from .processes import ROOT


def install_wheel(folder):
    """Return the `veillee` command of a new environment, which borrows only our dependencies."""
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = folder.glob("*.whl")
    venv.create(folder / "environment", symlinks=True)
    python = folder / "environment" / "bin" / "python"
    pip = [sys.executable, "-m", "pip", f"--python={python}", "install", "--no-deps", "--no-index"]
    subprocess.run([*pip, wheel], cwd=folder, check=True, capture_output=True)
    [packages] = folder.glob("environment/lib/*/site-packages")
    Path(packages, "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return python.with_name("veillee")
