"""A game in GCG, the format that Quackle and Woogles read. docs/analysis.md describes it."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.chevalet.engine import Match
from games.chevalet.engine.commands import Act, Exchange, Lay
from games.chevalet.engine.review import Turn
from games.chevalet.models import ChevaletGame

from .access import check_may_review
from .turns import turns_of
from .wording import describe_ending


def export_gcg(player: Player, game: ChevaletGame, *, for_quackle: bool = False) -> str:
    check_may_review(player, game)
    turns, end = turns_of(game)
    nicks = _nicknames(game)
    lines = list(_pragmas(game, nicks, end))
    for turn in turns:
        lines.append(f">{nicks[turn.seat]}: {_event(turn)}")
        if turn.command is Act.TIMEOUT:
            lines.append("#note " + _("Temps dépassé."))
    racks = {seat: "".join(sorted(end.racks[seat])) for seat in nicks}
    if not turns:
        # Woogles sets a game up at its first turn or rack, and cannot end one before that.
        lines += [f"#rack{place} {rack}" for place, rack in enumerate(racks.values(), start=1)]
    for seat, rack in racks.items():
        # No one line suits both: Quackle takes the standard one for a play; Woogles needs it.
        tiles = f"({rack})" if for_quackle else f"{rack} ({rack})"
        if rack:
            lines.append(f">{nicks[seat]}: {tiles} -{end.deductions[seat]} {end.scores[seat]}")
    return "".join(f"{line}\n" for line in lines)


def gcg_filename(game: ChevaletGame) -> str:
    day = timezone.localdate(game.ended_at).isoformat()
    return "-".join([day, *_nicknames(game).values(), game.code]) + ".gcg"


def _nicknames(game: ChevaletGame) -> dict[int, str]:
    """Return a distinct token for each seat, the starter's first: readers assume that order."""
    seats = (game.first_seat, 1 - game.first_seat)
    first, second = (re.sub(r"\W+", "_", str(game.table[seat])) for seat in seats)
    return {seats[0]: first, seats[1]: f"{second}_2" if second == first else second}


def _pragmas(game: ChevaletGame, nicks: dict[int, str], end: Match) -> Iterator[str]:
    yield "#character-encoding UTF-8"
    for place, (seat, nick) in enumerate(nicks.items(), start=1):
        yield f"#player{place} {nick} {_as_text(str(game.table[seat]))}"
    yield f"#title Veillée, Chevalet, {timezone.localdate(game.ended_at).isoformat()}"
    yield f"#description {_as_text(describe_ending(game, end))}"
    yield f"#id veillee {game.code}"
    yield f"#lexicon {_as_text(game.word_list.name)}"
    yield "#tile-distribution french"


def _as_text(text: str) -> str:
    # Woogles looks for pragmas and events anywhere in a line.
    return re.sub(r"[\s#>]+", " ", text).strip()


def _event(turn: Turn) -> str:
    match turn.command:
        case Lay(tiles):
            laid = dict(tiles)
            play = turn.before.board.read_play(laid)
            # Rows are numbers and columns letters: the reverse of French usage.
            row, column = play.row + 1, ascii_uppercase[play.col]
            place = f"{row}{column}" if play.direction == "across" else f"{column}{row}"
            action = f"{place} {''.join(laid.get(square, '.') for square in play.squares)}"
        case Exchange(given):
            action = f"-{given}"
        case _:
            action = "-"
    total = turn.after.points[turn.seat]
    return f"{turn.rack} {action} +{total - turn.before.points[turn.seat]} {total}"
