import logging
import os
import subprocess
import sys
from pathlib import Path

from celery import shared_task

from .backups import nightly

logger = logging.getLogger(__name__)


@shared_task
def back_up_nightly() -> None:
    """In a process of its own: under `serve`, one busy thread would slow every move."""
    if not nightly.is_due():
        return
    paths = filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")])
    run = subprocess.run(
        [sys.executable, "-P", "-m", "django", "backup", "--nightly"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        capture_output=True,
        text=True,
        check=False,
    )
    if run.returncode:
        logger.error("The nightly backup failed, and will be tried again: %s", run.stderr.strip())
