"""What a badge is. Each app registers a family of them in its own `badges.py`."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from django.utils.module_loading import autodiscover_modules
from django_stubs_ext import StrOrPromise

from .models import Recount

# The family of what is done outside games.
COMPANY = "company"


class Badge(NamedTuple):
    # It is earned when this count of its family's reaches the goal.
    feat: str
    goal: int
    name: StrOrPromise
    description: StrOrPromise
    # A file of static/img/badges.
    emblem: str
    tokens: int = 0

    @property
    def id(self) -> str:
        return f"{self.feat}-{self.goal}"


class Family(NamedTuple):
    """Badges whose feats are counted together. A kind of game's family has the kind's name."""

    name: str
    title: StrOrPromise
    badges: tuple[Badge, ...]
    # From a player's id and their whole history.
    count_feats: Callable[[int], Mapping[str, int]]
    # False if a count can fall with no sanction, which leaves the badge and nothing to audit.
    is_audited: bool = True


_families: dict[str, Family] = {}


def register(family: Family) -> None:
    _families[family.name] = family


@cache
def families() -> dict[str, Family]:
    autodiscover_modules("badges")
    return _families


@cache
def all_badges() -> dict[str, Badge]:
    return {badge.id: badge for family in families().values() for badge in family.badges}


def recount(player_ids: Iterable[int | None], *names: str, may_withdraw: bool = False) -> None:
    """Have the worker bring these families up to date for these players."""
    Recount.objects.bulk_create(
        Recount(player_id=player_id, family=name, may_withdraw=may_withdraw)
        for player_id in filter(None, player_ids)
        for name in names
    )
