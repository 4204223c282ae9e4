"""All that the site holds on a player. Each app registers its chapter in a `personal_data.py`."""

import json
from collections.abc import Iterator
from typing import Any, ClassVar

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.module_loading import autodiscover_modules

from accounts.models import Player

from .mentions import Mentions

Sections = dict[str, Any]


class Chapter:
    # Each field that refers to a player, as "app.Model.field", with what a download and a
    # deletion do about it. A test fails for a field that no chapter lists.
    covers: ClassVar[dict[str, str]] = {}

    def export(self, player: Player) -> Sections:
        """Return only what the player may see. A long section should be an iterator."""
        return {}

    def search_ahead(self, mentions: Mentions) -> None:
        """Before a deletion takes its locks, pass long tables to `mentions.search_ahead`."""

    def wind_up(self, player: Player) -> None:
        """End what the player has under way. Every chapter does so before any erases."""

    def erase(self, player: Player, mentions: Mentions) -> None:
        """Remove what nobody else needs, and flag the texts by staff that may name them."""


_chapters: list[Chapter] = []


def register(chapter: type[Chapter]) -> type[Chapter]:
    _chapters.append(chapter())
    return chapter


def chapters() -> list[Chapter]:
    """Return the chapters, in the order of INSTALLED_APPS."""
    autodiscover_modules("personal_data")
    return _chapters


def as_json(player: Player) -> Iterator[str]:
    """Yield one JSON object piece by piece, a record a line: a player may have years of games."""
    sections = (item for chapter in chapters() for item in chapter.export(player).items())
    yield '{\n"format": 1'
    for name, content in sections:
        yield f",\n{_dump(name)}: "
        if isinstance(content, Iterator):
            yield "["
            for index, record in enumerate(content):
                yield f"{',' if index else ''}\n  {_dump(record)}"
            yield "\n]"
        else:
            yield _dump(content, indent=2)
    yield "\n}\n"


def _dump(value: object, indent: int | None = None) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=indent)
