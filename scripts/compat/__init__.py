"""Check styles, scripts and templates against the oldest browsers that the site supports."""

import hashlib
import subprocess
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from scripts.environment import ROOT, holds

FOLDER = Path(__file__).resolve().parent
OURS = ("static/css/**/*.css", "static/js/**/*.js", "templates/**/*.html")
# By package, under its own folder of static files.
THIRD_PARTY = {
    "django_htmx": "htmx-2.min.js",
    "drf_spectacular_sidecar": "swagger-ui-dist/swagger-ui-bundle.js",
}


def install() -> None:
    """Install the packages of package-lock.json, unless that is already done."""
    digest = hashlib.sha256((FOLDER / "package-lock.json").read_bytes()).hexdigest()
    stamp = FOLDER / "node_modules" / ".installed"
    if not holds(stamp, digest):
        subprocess.run(
            ["npm", "ci", "--loglevel=error", "--ignore-scripts"], cwd=FOLDER, check=True
        )
        stamp.write_text(digest)


def check(
    ours: Iterable[Path], third_party: Iterable[Path] = ()
) -> subprocess.CompletedProcess[str]:
    install()
    command = ["node", FOLDER / "check.js", *ours, "--third-party", *third_party]
    return subprocess.run(
        list(map(str, command)), cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False
    )


def check_the_site() -> subprocess.CompletedProcess[str]:
    ours = [path.relative_to(ROOT) for pattern in OURS for path in sorted(ROOT.glob(pattern))]
    theirs = [Path(str(files(name)), "static", name, path) for name, path in THIRD_PARTY.items()]
    return check(ours, theirs)
