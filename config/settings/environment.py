"""What the other settings depend on."""

from pathlib import Path

import django_stubs_ext
import environ

from config.secret import kept_secret

django_stubs_ext.monkeypatch()
env = environ.Env()

BASE_DIR = Path(__file__).resolve().parents[2]
DATA_DIR = Path(env.str("VEILLEE_DATA_DIR", "") or BASE_DIR / "data").expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = env.bool("VEILLEE_DEBUG", False)
SECRET_KEY = env.str("VEILLEE_SECRET_KEY", "") or kept_secret(DATA_DIR / "secret-key")
ALLOWED_HOSTS = env.list("VEILLEE_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
