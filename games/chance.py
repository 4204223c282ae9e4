"""Chance that anyone can reproduce from a seed, in any language and on any Python.

Stored games depend on these results, so they must never change. See docs/developing/formats.md.
"""

import hashlib
import hmac
import secrets
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def new_seed() -> str:
    return secrets.token_hex(32)


def fingerprint(seed: str) -> str:
    """Return what may be published of a seed while it is still secret."""
    return hashlib.sha256(seed.encode()).hexdigest()


def derive(seed: str, label: str) -> str:
    """Return a hash that says nothing of the seed, nor of the hash for another label."""
    return hmac.digest(seed.encode(), label.encode(), "sha256").hex()


def number_below(limit: int, seed: str, label: str) -> int:
    return int(derive(seed, label), 16) % limit


def shuffled(items: Sequence[T], seed: str, label: str) -> list[T]:
    order = sorted(range(len(items)), key=lambda index: derive(seed, f"{label}:{index}"))
    return [items[index] for index in order]
