"""A table's game and its result. The meeting is locked first, then the game, then the table."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal
from accounts.shared.staff_log import log
from games import actions
from games.chevalet.actions import seat_players
from games.models import Game, Outcome, Source, Status
from games.referees import locked

from . import news
from .meetings import locked_open
from .models import Meeting, Table


def seat(meeting: Meeting, table: Table) -> None:
    """Start the table's game. Two whom a block keeps apart are left a real board."""
    assert table.second
    with suppress(Refusal):
        table.game = seat_players(
            table.first,
            table.second,
            turn_time=None if meeting.game_clock else meeting.turn_time,
            game_clock=meeting.game_clock,
            is_strict=meeting.is_strict,
            source=Source.MEETING,
        )
        table.save(update_fields=["game"])


def record_result(game: Game) -> None:
    first, second = game.table
    table = Table.objects.filter(game=game.pk, is_entered=False)
    table.update(first_score=first.score, second_score=second.score, outcome=first.outcome)
    for meeting_id in table.values_list("round__meeting", flat=True):
        news.of_meeting(meeting_id)


@transaction.atomic
def enter_result(table: Table, by: Player, first_score: int, second_score: int) -> None:
    """Enter or correct a result, even once the meeting is closed."""
    meeting = table.round.meeting.locked()
    table = _started(table)
    if table.game:
        _call_off(locked(table.game), table.first)
    before = Table.objects.get(pk=table.pk)
    table.first_score, table.second_score, table.is_entered = first_score, second_score, True
    lead = first_score - second_score
    table.outcome = Outcome.WON if lead > 0 else Outcome.LOST if lead < 0 else Outcome.DRAWN
    if (before.first_score, before.second_score) == (first_score, second_score):
        return
    table.save()
    deed = f"{table.round}, {table} : {first_score}–{second_score}"
    if before.outcome:
        deed += " " + _("au lieu de %s") % f"{before.first_score}–{before.second_score}"
    log(by, meeting, deed)
    news.of_meeting(meeting.pk)


@transaction.atomic
def restart(table: Table) -> None:
    """Give a new game to a table whose game was called off, or that had none."""
    meeting = locked_open(table.round.meeting)
    table = _started(table)
    if not table.outcome and (table.game is None or table.game.status == Status.CALLED_OFF):
        seat(meeting, table)
        news.of_meeting(meeting.pk)


def _started(table: Table) -> Table:
    playing = Table.objects.filter(round__started_at__isnull=False, second__isnull=False)
    if found := playing.filter(pk=table.pk).first():
        return found
    raise Refusal("not_started", _("Cette table n’a pas de partie à jouer."))


def _call_off(game: Game, player: Player) -> None:
    """They have played on a real board after all. A game that is well under way runs on."""
    with suppress(Refusal):
        actions.submit(player, game, number=game.move_count + 1, command="call-off")
