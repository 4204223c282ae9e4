"""A game in GCG, the format that Quackle and Woogles read. docs/developing/gcg.md describes it."""

import re
from collections.abc import Iterator
from itertools import groupby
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

# Quackle ends a game at this many in a row, and reads no further.
QUACKLE_SCORELESS_TURNS = 6


def export_gcg(player: Player, game: ChevaletGame, *, for_quackle: bool = False) -> str:
    check_may_review(player, game)
    turns, end = turns_of(game)
    nicks = _nicknames(game)
    events = _for_quackle if for_quackle else _standard
    lines = [*_pragmas(game, nicks, end), *events(turns, end, nicks)]
    return "".join(f"{line}\n" for line in lines)


def _standard(turns: list[Turn], end: Match, nicks: dict[int, str]) -> Iterator[str]:
    for turn in turns:
        yield from _lines_of(turn, nicks)
    racks = {seat: "".join(sorted(end.racks[seat])) for seat in nicks}
    if not turns:
        # Woogles sets a game up at its first turn or rack, and cannot end one before that.
        yield from (f"#rack{place} {rack}" for place, rack in enumerate(racks.values(), start=1))
    # The totals before the penalties, which come last.
    totals = {seat: end.points[seat] - end.deductions[seat] for seat in nicks}
    for seat, rack in racks.items():
        if not rack:
            # Woogles ends a game only at this line, and then adds a bonus of its own. It takes
            # a penalty's total as written, so a penalty of nothing puts that right.
            yield f">{nicks[seat]}: ({racks[1 - seat]}) +0 {totals[seat]}"
            yield f">{nicks[seat]}:  (time) -0 {totals[seat]}"
    for seat, rack in racks.items():
        if rack:
            yield f">{nicks[seat]}: {rack} ({rack}) -{end.deductions[seat]} {totals[seat]}"
    for seat, rack in racks.items():
        if end.penalties[seat]:
            yield f">{nicks[seat]}: {rack} (time) -{end.penalties[seat]} {end.scores[seat]}"


def _for_quackle(turns: list[Turn], end: Match, nicks: dict[int, str]) -> Iterator[str]:
    for is_play, group in groupby(turns, lambda turn: bool(turn.played.word)):
        run = list(group)
        # An even number is left out, so that the players still alternate.
        kept = run if is_play else run[: QUACKLE_SCORELESS_TURNS - 2 + len(run) % 2]
        for turn in kept:
            yield from _lines_of(turn, nicks)
        if omitted := len(run) - len(kept):
            yield "#note " + _("Les %d tours suivants, sans point, sont omis.") % omitted
    last = turns[-1].seat if turns else next(iter(nicks))
    rack, other_rack = ("".join(sorted(end.racks[seat])) for seat in (last, 1 - last))
    if not turns:
        yield f">{nicks[last]}: {rack} - +0 0"
    # Quackle keeps one closing line. The other deduction goes where it can add to the last turn.
    if rack or end.penalties[last]:
        # It reads the first field as a rack, and writes this for an empty one.
        yield f">{nicks[last]}: {rack or '_'} (challenge) {_losses(end, last)}"
    yield f">{nicks[1 - last]}: ({other_rack}) {_losses(end, 1 - last)}"


def _lines_of(turn: Turn, nicks: dict[int, str]) -> Iterator[str]:
    yield f">{nicks[turn.seat]}: {_event(turn)}"
    if turn.command is Act.TIMEOUT:
        yield "#note " + _("Temps dépassé.")
    if turn.is_taken_back:
        score, total = turn.choice(turn.command).score, turn.after.points[turn.seat]
        yield f">{nicks[turn.seat]}: {turn.rack} -- -{score} {total}"


def _losses(end: Match, seat: int) -> str:
    """Quackle passes over a `(time)` line, so a penalty goes with the rack's deduction."""
    return f"-{end.deductions[seat] + end.penalties[seat]} {end.scores[seat]}"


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
    day, list_name = timezone.localdate(game.ended_at).isoformat(), _as_text(game.word_list.name)
    yield f"#title Veillée, Chevalet, {day}, {list_name}"
    yield f"#description {_as_text(describe_ending(game, end))}"
    yield f"#id veillee {game.code}"
    # Macondo stops at a lexicon that it does not have. It names its French ones like this.
    if re.fullmatch(r"FRA\d\d", list_name):
        yield f"#lexicon {list_name}"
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
    score = turn.choice(turn.command).score
    return f"{turn.rack} {action} +{score} {turn.before.points[turn.seat] + score}"
