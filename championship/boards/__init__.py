"""The games that have a championship, and how each draws the board that everyone plays."""

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal
from championship.models import Round, SpareDraw
from games import chance
from games.models import Game, Kind

from .base import Board
from .chevalet import ChevaletBoard
from .freecell import FreeCellBoard

# A kind of game has a daily round only if it is listed here.
BOARDS: dict[str, Board] = {
    Kind.FREECELL.value: FreeCellBoard(),
    Kind.CHEVALET.value: ChevaletBoard(),
}


def prepare_draw(kind: str) -> None:
    """Make sure that a qualifying seed is waiting for this game's next round."""
    while not SpareDraw.objects.filter(kind=kind).exists():
        seed = chance.new_seed()
        if (solution := BOARDS[kind].qualify(seed)) is not None:
            SpareDraw.objects.get_or_create(
                kind=kind, defaults={"seed": seed, "solution": solution}
            )


def fixed_for_the_round(kind: str) -> dict[str, object]:
    return BOARDS[kind].round_fields()


def start_game(player: Player, round_: Round, *, is_practice: bool = False) -> Game:
    return BOARDS[round_.kind].start_game(player, round_, is_practice=is_practice)


def start_practice(player: Player, round_: Round) -> Game:
    if round_.closed_at is None:
        raise Refusal("sealed", _("On ne s’entraîne sur une manche qu’une fois qu’elle est close."))
    return start_game(player, round_, is_practice=True)


def layout_of(round_: Round) -> list[str]:
    """Return a closed round's board, a line at a time. An open round's is a secret."""
    return BOARDS[round_.kind].layout(round_.seed) if round_.public_seed else []
