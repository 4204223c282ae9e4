"""The same board for everyone: how each game draws it, and how an attempt starts on it."""

from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refusal
from games import chance, compute
from games.chevalet import actions as chevalet
from games.chevalet.engine import bots
from games.chevalet.engine.bag import Bag
from games.chevalet.lexicons.models import WordList
from games.freecell import actions as freecell
from games.freecell.engine.deals import prove_secret_deal, secret_deal
from games.models import Game, Kind

from .models import Round, SpareDraw


def prepare_draw(kind: str) -> None:
    """Make sure that a qualifying seed is waiting for this game's next round."""
    while not SpareDraw.objects.filter(kind=kind).exists():
        seed = chance.new_seed()
        if kind == Kind.FREECELL:
            if solution := compute.run(prove_secret_deal, seed):
                SpareDraw.objects.get_or_create(
                    kind=kind, defaults={"seed": seed, "solution": solution}
                )
        elif Bag.full(seed, two_ended=True).has_a_joker_near_each_end:
            SpareDraw.objects.get_or_create(kind=kind, defaults={"seed": seed})


def fixed_for_the_round(kind: str) -> dict[str, object]:
    if kind == Kind.CHEVALET:
        return {"word_list": WordList.objects.default(), "bot_version": bots.VERSION}
    return {}


def start_game(player: Player, round_: Round, *, is_practice: bool = False) -> Game:
    until = None if is_practice else round_.closes_at
    if round_.word_list is None or round_.bot_version is None:
        return freecell.start_on_board(player, seed=round_.seed, until=until)
    return chevalet.start_on_board(
        player,
        seed=round_.seed,
        until=until,
        turn_time=None if is_practice else timedelta(minutes=round_.turn_minutes),
        word_list=round_.word_list,
        bot_version=round_.bot_version,
    )


def start_practice(player: Player, round_: Round) -> Game:
    if round_.closed_at is None:
        raise Refusal("sealed", _("On ne s’entraîne sur une manche qu’une fois qu’elle est close."))
    return start_game(player, round_, is_practice=True)


def layout_of(round_: Round) -> list[str]:
    """Return a closed round's board as the published method prints it, a line at a time."""
    if round_.public_seed is None:
        return []
    if round_.kind == Kind.FREECELL:
        return [" ".join(map(str, column)) for column in secret_deal(round_.seed).columns]
    return [Bag.full(round_.seed).tiles]
