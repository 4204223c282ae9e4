"""Proposing a paired round, changing the proposal, and starting it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal
from accounts.shared.staff_log import log
from games import chance, compute
from games.models import Outcome

from . import news, tables
from .meetings import locked_open, present
from .models import Meeting, PairedRound, Table
from .pairing import pair
from .standings import Pairing

SHARES = {Outcome.WON.value: 1.0, Outcome.DRAWN.value: 0.5, Outcome.LOST.value: 0.0}


def pairings_of(tables: Iterable[Table]) -> list[Pairing]:
    return [
        Pairing(
            table.first_id,
            table.second_id,
            SHARES.get(table.outcome),
            (table.first_score or 0) - (table.second_score or 0),
        )
        for table in tables
    ]


def propose_round(meeting: Meeting) -> PairedRound:
    """Pair those who are there, unless a proposal is waiting already."""
    while True:
        # Matching takes too long for a lock, so it starts again if anything has changed meanwhile.
        given = _what_decides(Meeting.objects.get(pk=meeting.pk))
        pairings = compute.run(pair, *given)
        with transaction.atomic():
            meeting = locked_open(meeting)
            if proposal := meeting.rounds.filter(started_at=None).first():
                return proposal
            if _what_decides(meeting) == given:
                return _store(meeting, len(given[1]) + 1, pairings)


def _what_decides(meeting: Meeting) -> tuple[list[int], list[list[Pairing]], int]:
    if meeting.is_duplicate:
        raise Refusal("wrong_kind", _("Cette séance se joue en duplicate."))
    started = meeting.rounds.exclude(started_at=None).prefetch_related("tables")
    played = [list(it.tables.all()) for it in started]
    if waiting := [str(it.number) for tables in played for it in tables if it.awaits_result]:
        message = _("Il manque d’abord le résultat de ces tables : %s.") % ", ".join(waiting)
        raise Refusal("not_finished", message)
    players = [attendee.player_id for attendee in present(meeting)]
    if len(players) < 2:
        raise Refusal("too_few", _("Il faut au moins deux présents."))
    # By lot, and the same at every round, which an all-play-all needs.
    players.sort(key=lambda player: chance.derive(meeting.code, str(player)))
    return players, list(map(pairings_of, played)), meeting.rounds_planned


def _store(meeting: Meeting, number: int, pairings: list[Pairing]) -> PairedRound:
    round_ = meeting.rounds.create(number=number)
    Table.objects.bulk_create(
        Table(round=round_, number=index, first_id=it.first, second_id=it.second)
        for index, it in enumerate(pairings, start=1)
    )
    news.of_meeting(meeting.pk)
    return round_


def _proposal(meeting: Meeting, round_id: int) -> PairedRound:
    if round_ := meeting.rounds.filter(pk=round_id).first():
        return round_
    raise Refusal("stale", _("Les présents ont changé : la ronde est à apparier de nouveau."))


@transaction.atomic
def swap(meeting: Meeting, by: Player, round_id: int, one: int, other: int) -> None:
    """Have two players change places. At one table, that changes who starts."""
    round_ = _proposal(meeting := locked_open(meeting), round_id)
    if round_.started_at:
        raise Refusal("already_started", _("Cette ronde a commencé."))
    theirs = list(round_.tables.filter(Q(first__in=[one, other]) | Q(second__in=[one, other])))
    if one == other or not {one, other} <= {it for t in theirs for it in (t.first_id, t.second_id)}:
        raise Refusal("invalid", _("Choisissez deux joueurs de cette ronde."))
    places = {one: other, other: one}
    for table in theirs:
        table.first_id = places.get(table.first_id, table.first_id)
        table.second_id = places.get(table.second_id or 0, table.second_id)
        table.save()
    log(by, meeting, _("%s : appariement changé") % round_)
    news.of_meeting(meeting.pk)


@transaction.atomic
def start_round(meeting: Meeting, round_id: int) -> None:
    round_ = _proposal(meeting := locked_open(meeting), round_id)
    if round_.started_at:
        return
    round_.started_at = timezone.now()
    round_.save()
    on_paper = set(meeting.attendees.filter(is_on_paper=True).values_list("player", flat=True))
    for table in round_.tables.exclude(second=None).select_related("first", "second"):
        if on_paper.isdisjoint({table.first_id, table.second_id}):
            tables.seat(meeting, table)
    news.of_meeting(meeting.pk)
