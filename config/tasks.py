import logging
import os
import subprocess
import sys
import time
from pathlib import Path

from celery import shared_task
from django.conf import settings

from games.chevalet.lexicons import definitions

from .backups import nightly

logger = logging.getLogger(__name__)

SECONDS_AFTER_A_FAILED_BUILD = 600
# Each worker's own, since each may have its own disk. A restart tries again at once.
_next_build = 0.0


@shared_task
def back_up_nightly() -> None:
    if nightly.is_due() and (run := _run_apart("backup", "--nightly")).returncode:
        logger.error("The nightly backup failed, and will be tried again: %s", run.stderr.strip())


@shared_task
def build_definitions() -> None:
    global _next_build
    if settings.DEFINITIONS_BY_HAND or time.monotonic() < _next_build or definitions.are_built():
        return
    if (run := _run_apart("build_definitions")).returncode:
        _next_build = time.monotonic() + SECONDS_AFTER_A_FAILED_BUILD
        cause = run.stderr.strip().rpartition("\n")[2] or f"exit code {run.returncode}"
        logger.warning("The definitions were not built, and will be tried again: %s", cause)


def _run_apart(*command: str) -> subprocess.CompletedProcess[str]:
    """In a process of its own: under `serve`, one busy thread would slow every move."""
    paths = filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")])
    return subprocess.run(
        [sys.executable, "-P", "-m", "django", *command],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        capture_output=True,
        text=True,
        check=False,
    )
