"""Gather, compress and serve the static files, with no build step for an owner to forget."""

import fcntl
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.management import call_command
from servestatic import ServeStaticASGI

UNUSED = ["*.map", "redoc", "rest_framework", "*Italic*"]
# Latin letters, and the punctuation of French.
TITLE_CHARACTERS = [*range(0x20, 0x180), *range(0x2010, 0x2030), 0x2212]
TITLE_STYLE = {"wght": 600, "SOFT": 60, "opsz": 36, "WONK": None}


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
        fcntl.flock(gathered, fcntl.LOCK_EX)
        gathered.seek(0)
        if gathered.read() == folder.name and folder.is_dir():
            return
        for older in folder.parent.glob("*/"):
            shutil.rmtree(older)
        _cut_title_font(settings.FONTS_DIR / "Fraunces-Titles.woff")
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
        gathered.truncate(0)
        gathered.write(folder.name)


def _cut_title_font(target: Path) -> None:
    """Keep the one style of Fraunces that we use: the whole font outweighs the rest of a page."""
    # Late, as most starts have nothing to cut.
    from fontTools import subset, ttLib
    from fontTools.varLib import instancer

    source = files("fontpkg_fraunces") / "files" / "Fraunces[SOFT,WONK,opsz,wght].ttf"
    font = ttLib.TTFont(str(source), recalcTimestamp=False)
    subsetter = subset.Subsetter()
    subsetter.populate(unicodes=TITLE_CHARACTERS)
    subsetter.subset(font)
    instancer.instantiateVariableFont(font, TITLE_STYLE, inplace=True)
    font.flavor = "woff"
    font.save(target)
