from pathlib import Path

from . import variables
from .environment import DATA_DIR

_folder = variables.text("VEILLEE_BACKUP_DIR", str(DATA_DIR / "backups"))
try:
    BACKUP_DIR = Path(_folder).expanduser().resolve()
except RuntimeError as _no_home:
    variables.stop("VEILLEE_BACKUP_DIR", f"is {_folder!r}. {_no_home}")
# How many are kept. With 0, none is made.
NIGHTLY_BACKUPS = variables.count("VEILLEE_NIGHTLY_BACKUPS", default=7)
