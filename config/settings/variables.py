"""Read the environment. A wrong variable stops the start, with one line that names it."""

import difflib
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn
from urllib.parse import urlsplit

PREFIX = "VEILLEE_"
YES, NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")

names_read: set[str] = set()


def stop(name: str, problem: str) -> NoReturn:
    # Not ImproperlyConfigured, which Django's command line would hide behind "Unknown command".
    sys.exit(f"{name} {problem}")


def text(name: str, default: str = "") -> str:
    names_read.add(name)
    return os.environ.get(name, "").strip() or default


def choice(name: str, choices: Sequence[str], default: str) -> str:
    if (value := text(name, default).lower()) not in choices:
        stop(name, f"is {value!r}. It must be one of: {', '.join(choices)}.")
    return value


def flag(name: str) -> bool:
    return choice(name, YES + NO, default="no") in YES


def count(name: str, default: int) -> int:
    if not re.fullmatch("[0-9]{1,6}", value := text(name, str(default))):
        stop(name, f"is {value!r}. It must be a whole number, 0 or more.")
    return int(value)


def url(name: str, schemes: Sequence[str], example: str) -> str:
    """Return an address, or "" if there is none. It may hold a password, so it is never shown."""
    if value := text(name):
        try:
            parts = urlsplit(value)
            is_sound = parts.scheme in schemes and "://" in value and parts.port != 0
        except ValueError:
            is_sound = False
        if not is_sound:
            stop(name, f"must look like {example}, with any odd character percent-encoded.")
    return value


def refuse_misspellings() -> None:
    """Stop on a variable that nothing read, if it looks like one that the owner meant to set."""
    meant = {name.removeprefix(PREFIX): name for name in names_read}
    for name in sorted(set(os.environ) - names_read):
        if name.startswith(PREFIX) and not name.startswith(f"{PREFIX}TEST_"):
            for near in difflib.get_close_matches(name.removeprefix(PREFIX), meant, 1, 0.75):
                stop(name, f"is not a setting. Did you mean {meant[near]}?")
