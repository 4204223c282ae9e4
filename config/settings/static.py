"""Static files, which config.static_files gathers at the first start of each version."""

import hashlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from .environment import BASE_DIR, CACHE_DIR, DEBUG

FONTS_DIR = CACHE_DIR / "fonts"
# A site whose disk is full or read-only can still be backed up.
with suppress(OSError):
    FONTS_DIR.mkdir(parents=True, exist_ok=True)
STATICFILES_DIRS = [
    BASE_DIR / "static",
    *([("fonts", FONTS_DIR)] if FONTS_DIR.is_dir() else []),
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}


def _version() -> str:
    """Digest our own files, and the versions of the packages that bring others."""
    own = [path for path in sorted((BASE_DIR / "static").rglob("*")) if path.is_file()]
    makers = [Path(__file__).parents[1] / name for name in ("static_files.py", "fonts.py")]
    digest = hashlib.sha256()
    for path in [*makers, *own]:
        digest.update(path.name.encode() + path.read_bytes())
    fonts = ("fontpkg-atkinson-hyperlegible", "fontpkg-fraunces")
    for package in ("django", "django-htmx", "drf-spectacular-sidecar", *fonts):
        digest.update(version(package).encode())
    return digest.hexdigest()[:12]


# One version for all, in the folder's name: modules that import each other need no rewriting.
STATIC_ROOT = CACHE_DIR / "static" / _version()
STATIC_URL = "/static/" if DEBUG else f"/static/{STATIC_ROOT.name}/"
