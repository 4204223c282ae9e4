"""The lobby's two forms, as a player last sent them."""

from collections.abc import Mapping
from typing import Any

from django.forms import BaseForm

from accounts.models import Player
from games.models import Kind

from .engine import bots
from .forms import NO_CLOCK, BotForm, TableForm

USUAL_SECONDS = 180
# Until a player has finished this many games, theirs are friendly unless they say otherwise.
NEWCOMER_GAMES = 5


def table_choices(player: Player) -> dict[str, Any]:
    if remembered := _valid(TableForm, player.lobby_choices.get("table")):
        return remembered
    games = player.results.filter(kind=Kind.CHEVALET)[:NEWCOMER_GAMES].count()
    return {"turn_time": USUAL_SECONDS, "is_rated": games == NEWCOMER_GAMES}


def quick_choices(player: Player) -> dict[str, Any]:
    """Public and timed. Friendly until the player chooses, so that newcomers meet everyone."""
    remembered = _valid(TableForm, player.lobby_choices.get("table"))
    choices = {"turn_time": USUAL_SECONDS, **(remembered or {}), "is_private": False}
    return choices | {"turn_time": USUAL_SECONDS} if choices["turn_time"] == NO_CLOCK else choices


def bot_choices(player: Player) -> dict[str, Any]:
    remembered = _valid(BotForm, player.lobby_choices.get("bot"))
    return remembered or {"turn_time": NO_CLOCK, "level": bots.MIDDLING}


def remember(player: Player, name: str, form: BaseForm) -> None:
    sent = {field: form.data[field] for field in form.fields if field in form.data}
    player.lobby_choices = {**player.lobby_choices, name: sent}
    player.save(update_fields=["lobby_choices"])


def _valid(form_class: type[BaseForm], sent: Mapping[str, str] | None) -> dict[str, Any] | None:
    """A word list may have been withdrawn since."""
    if not sent:
        return None
    errors = form_class(sent).errors
    kept = {name: value for name, value in sent.items() if name not in errors}
    return kept if errors.keys() <= {"word_list"} else None
