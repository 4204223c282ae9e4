"""What the other settings depend on."""

import os
from pathlib import Path

import django_stubs_ext
import platformdirs

from . import variables

django_stubs_ext.monkeypatch()

_package = Path(__file__).resolve().parents[1]
_is_installed = (_package / "assets").is_dir()
# A Mac's site may already be where Linux keeps it, and must go on opening.
_unix_data = Path(
    os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"), "veillee"
)
_users_data = (
    _unix_data if os.path.isdir(_unix_data) else platformdirs.user_data_path("veillee", False)
)

# Where templates/, static/ and locale/ are: a wheel carries them inside the package.
BASE_DIR = _package / "assets" if _is_installed else _package.parent
_default_data = _users_data if _is_installed else BASE_DIR / "data"
DATA_DIR = Path(
    os.path.expanduser(variables.text("VEILLEE_DATA_DIR", str(_default_data)))
).resolve()
CACHE_DIR = DATA_DIR / "cache"
try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
except OSError as error:
    variables.stop("VEILLEE_DATA_DIR", f"({DATA_DIR}) cannot be written to: {error.strerror}.")

DEBUG = variables.flag("VEILLEE_DEBUG")
# There, the machine's own addresses lead nowhere.
IN_CONTAINER = variables.flag("VEILLEE_IN_CONTAINER")
# The worker then leaves them to the `build_definitions` command.
DEFINITIONS_BY_HAND = variables.flag("VEILLEE_DEFINITIONS_BY_HAND")
