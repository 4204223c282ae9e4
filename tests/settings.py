"""The site's own settings, on a throw-away data folder and the servers of `scripts/test`."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    is_owners = name.startswith("VEILLEE_") and not name.startswith("VEILLEE_TEST_")
    if is_owners or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[name]
if os.environ.get("VEILLEE_TEST_STAGE") == "postgres":
    os.environ["DATABASE_URL"] = os.environ["VEILLEE_TEST_DATABASE_URL"]
    os.environ["REDIS_URL"] = os.environ["VEILLEE_TEST_REDIS_URL"]
os.environ["VEILLEE_DATA_DIR"] = tempfile.mkdtemp(prefix="veillee-tests-")
atexit.register(shutil.rmtree, os.environ["VEILLEE_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if "DATABASE_URL" not in os.environ:
    # A file, as on a real site: threads cannot take turns on a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
