"""Make .venv and install the given requirements files in it, unless that is already done."""

import hashlib
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = Path(sysconfig.get_path("scripts", "venv", {"base": str(ENVIRONMENT)}))
PYTHON = PROGRAMS / f"python{sysconfig.get_config_var('EXE') or ''}"
# Written last, so that an interrupted set-up starts again; a moved folder does too.
MADE_AT = ENVIRONMENT / "made-at"


def make_environment() -> None:
    if PYTHON.exists() and holds(MADE_AT, str(ENVIRONMENT)):
        return
    print("Making a Python environment in .venv…", flush=True)
    try:
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name == "posix", with_pip=True)
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit(
            "This Python cannot make an environment. "
            "On Debian or Ubuntu, run `sudo apt install python3-venv`, then try again."
        )
    MADE_AT.write_text(str(ENVIRONMENT), "utf-8")


def install(name: str) -> None:
    requirements, stamp = ROOT / name, ENVIRONMENT / f"installed-{name}"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if holds(stamp, digest):
        return
    print(f"Installing {name}, which takes about a minute…", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-qq"]
    if subprocess.run([*pip, "--requirement", str(requirements)], check=False).returncode:
        sys.exit(f"The packages of {name} could not be installed: see pip's message above.")
    stamp.write_text(digest)


def holds(path: Path, text: str) -> bool:
    return path.exists() and path.read_text("utf-8") == text


if __name__ == "__main__":
    try:
        make_environment()
        for argument in sys.argv[1:]:
            install(argument)
    except KeyboardInterrupt:
        sys.exit("\nSet-up was interrupted. The next run resumes it.")
