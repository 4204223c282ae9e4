"""The same board for everyone: how each game draws it, and how an attempt starts on it."""

from datetime import timedelta

from accounts.models import Player
from games import chance, compute
from games.chevalet import actions as chevalet
from games.chevalet.engine import bots
from games.chevalet.engine.bag import Bag
from games.chevalet.lexicons.models import WordList
from games.freecell import actions as freecell
from games.freecell.engine.deals import prove_secret_deal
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


def start_game(player: Player, round_: Round) -> Game:
    if round_.word_list is None or round_.bot_version is None:
        return freecell.start_sealed_game(player, seed=round_.seed, until=round_.closes_at)
    return chevalet.start_sealed_game(
        player,
        seed=round_.seed,
        until=round_.closes_at,
        turn_time=timedelta(minutes=round_.turn_minutes),
        word_list=round_.word_list,
        bot_version=round_.bot_version,
    )
