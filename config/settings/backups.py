from pathlib import Path

from .environment import DATA_DIR, env

BACKUP_DIR = Path(env.str("VEILLEE_BACKUP_DIR", "") or DATA_DIR / "backups").expanduser().resolve()
# How many are kept. With 0, none is made.
NIGHTLY_BACKUPS = env.int("VEILLEE_NIGHTLY_BACKUPS", 7)
