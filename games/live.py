"""Live parts: the pieces of a page that the site keeps current over its socket.

A part reads a *state* for many viewers at once. Viewers with equal states share one rendering,
and a page is sent only the parts whose state has changed. Each app has its own in `parts.py`.
"""

import hashlib
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping
from functools import cache, cached_property, wraps
from typing import Any, ClassVar, Concatenate, ParamSpec, Self, TypeVar, cast

from django.template.loader import render_to_string
from django.utils.module_loading import autodiscover_modules
from django.utils.safestring import SafeString

from accounts.models import Player
from accounts.visits import visitors

from .news import ALL
from .referees import Json

P = ParamSpec("P")
T = TypeVar("T")


class Viewers:
    """The players for whom parts are read together, and what has been read for them so far."""

    def __init__(self, ids: Collection[int]) -> None:
        self.ids = ids
        self.already_read: dict[Hashable, object] = {}

    @classmethod
    def of(cls, player: Player) -> Self:
        viewers = cls([player.pk])
        viewers.players = {player.pk: player}
        return viewers

    @cached_property
    def players(self) -> dict[int, Player]:
        return visitors(self.ids)


def read_once(read: Callable[Concatenate[Viewers, P], T]) -> Callable[Concatenate[Viewers, P], T]:
    """Let the parts of a page share a query."""

    @wraps(read)
    def remembered(viewers: Viewers, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (read, args, *kwargs.items())
        if key not in viewers.already_read:
            viewers.already_read[key] = read(viewers, *args, **kwargs)
        return cast(T, viewers.already_read[key])

    return remembered


class Part(ABC):
    """Its address is its name, then its subject if it has one, as in "ranking:freecell"."""

    name: ClassVar[str]
    template: ClassVar[str]
    # The topics of `games.news` that may change it. "{}" stands for the subject.
    topics: ClassVar[tuple[str, ...]] = ()
    # A regular expression: a page may ask for any address.
    subjects: ClassVar[str] = ""

    def __init__(self, subject: str) -> None:
        self.subject = subject

    @abstractmethod
    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        """Return, by player, what decides the HTML. The part is empty for a player left out.

        This alone decides who sees what. Use tuples of plain values, as states are compared by
        their `repr`, and as many queries for a hundred viewers as for two.
        """

    def context(self, state: Any, viewers: Viewers) -> Json:
        """Return the template's context. It may read what the state only stands for."""
        return dict(state._asdict())

    def render(self, state: Hashable, viewers: Viewers) -> SafeString:
        if state is None:
            return SafeString("")
        html = render_to_string(self.template, self.context(state, viewers))
        # Trimmed, so that a part with nothing to say is `:empty`.
        return SafeString(html.strip())

    @property
    def followed_topics(self) -> frozenset[str]:
        return frozenset([ALL, *(topic.format(self.subject) for topic in self.topics)])


def digest(state: Hashable) -> str:
    return hashlib.blake2s(repr(state).encode(), digest_size=8).hexdigest()


_parts: dict[str, type[Part]] = {}


def register(part: type[Part]) -> type[Part]:
    _parts[part.name] = part
    return part


def part_at(address: str) -> Part:
    """Raise LookupError if there is none."""
    name, _, subject = address.partition(":")
    part = _registered()[name]
    if not re.fullmatch(part.subjects, subject):
        raise LookupError(address)
    return part(subject)


@cache
def _registered() -> dict[str, type[Part]]:
    autodiscover_modules("parts")
    return _parts
