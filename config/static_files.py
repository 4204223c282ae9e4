"""Gather, compress and serve the static files, with no build step for an owner to forget."""

import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.files import locks
from django.core.management import call_command
from servestatic import ServeStaticASGI

UNUSED = ["*.map", "redoc", "rest_framework"]


def with_static_files(application: Any) -> Any:
    gather()
    if settings.DEBUG:
        # From where they lie, so that an edit shows at once.
        return ASGIStaticFilesHandler(application)
    return ServeStaticASGI(
        application, settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test="."
    )


def gather() -> None:
    """Fill the folder of this version once, however many processes start together."""
    folder = Path(settings.STATIC_ROOT)
    folder.parent.mkdir(exist_ok=True)
    with (folder.parent / "version").open("a+") as gathered:
        locks.lock(gathered, locks.LOCK_EX)
        gathered.seek(0)
        if gathered.read() == folder.name and folder.is_dir():
            return
        for older in folder.parent.glob("*/"):
            shutil.rmtree(older)
        # Late, as most starts have no font to make.
        from .fonts import make_fonts

        make_fonts(settings.FONTS_DIR)
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
        gathered.truncate(0)
        gathered.write(folder.name)
