"""The four parts of the round's page."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from datetime import date, datetime
from typing import NamedTuple

from django.utils import timezone

from championship.boards import BOARDS
from championship.evening import Evening
from championship.excerpts import Excerpt, excerpts_of, gate_passers
from championship.models import Attempt, Round
from championship.quest import points_for
from championship.topics import RANKING, ROUNDS
from games.live import Part, Viewers, read_once, register
from games.models import Kind
from games.news import MINE
from games.templatetags.countdown import hours_left


class OwnAttempt(NamedTuple):
    number: int
    code: str
    score: int | None
    ended_at: datetime | None
    counts: bool
    is_struck_off: bool


@read_once
def rounds_shown(viewers: Viewers, kind: str) -> tuple[Round | None, Round | None]:
    """Return the open round and the one before it.

    For a moment after closing time, one has yet to open or the other to close: there are then none.
    """
    rounds, now = Round.objects.filter(kind=kind).defer("solution"), timezone.now()
    # Nearly always, they are the latest two.
    match list(rounds.order_by("-closes_at", "-pk")[:2]):
        case [latest, last] if latest.is_open_at(now) and last.closed_at and last.closes_at <= now:
            return latest, last
    current = None if rounds.overdue_at(now).exists() else rounds.open_at(now).first()
    # A round that was voided today has closed, but its evening has yet to come.
    return current, current and rounds.closed().filter(closes_at__lte=now).first()


@read_once
def own_attempts(viewers: Viewers, kind: str) -> dict[tuple[int, int], list[OwnAttempt]]:
    """Return the attempts in the rounds shown, by round and player."""
    rounds = [round_.pk for round_ in rounds_shown(viewers, kind) if round_]
    attempts = Attempt.objects.filter(round__in=rounds, player__in=viewers.ids)
    fields = ("number", "game__code", "score", "ended_at", "counts", "game__is_struck_off")
    found = defaultdict(list)
    for round_id, player_id, *attempt in sorted(attempts.values_list("round", "player", *fields)):
        found[round_id, player_id].append(OwnAttempt(*attempt))
    return dict(found)


@read_once
def past_the_gate(viewers: Viewers, kind: str) -> set[int]:
    lately = own_attempts(viewers, kind).items()
    known = {player_id for (_, player_id), own in lately if any(it.ended_at for it in own)}
    others = [player_id for player_id in viewers.ids if player_id not in known]
    return known | gate_passers(others, [kind]) if others else known


@read_once
def excerpts_today(viewers: Viewers, kind: str) -> dict[int, Excerpt]:
    round_, _ = rounds_shown(viewers, kind)
    return excerpts_of(round_, past_the_gate(viewers, kind)) if round_ else {}


class RoundPart(Part):
    subjects = "|".join(BOARDS)


@register
class Heading(RoundPart):
    name, template, topics = "round", "championship/round.html#heading", (ROUNDS,)

    class State(NamedTuple):
        kind: Kind
        closes_at: datetime | None = None
        candle: int = 0

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        round_, _ = rounds_shown(viewers, self.subject)
        time_left = (round_.closes_at, hours_left(round_.closes_at)) if round_ else ()
        return dict.fromkeys(viewers.ids, self.State(Kind(self.subject), *time_left))


@register
class Entry(RoundPart):
    name, template, topics = "entry", "championship/round.html#entry", (ROUNDS, MINE)

    class State(NamedTuple):
        kind: str
        round_id: int
        prizes: tuple[int, ...]
        entry_fee: int
        turn_minutes: int
        is_closing_soon: bool
        attempts_left: int
        attempts: tuple[OwnAttempt, ...]
        running: OwnAttempt | None
        best: OwnAttempt | None
        sanction: str | None

    def states(self, viewers: Viewers) -> Mapping[int, State]:
        round_, _ = rounds_shown(viewers, self.subject)
        if round_ is None:
            return {}
        found = own_attempts(viewers, self.subject)
        attempts = {each: found.get((round_.pk, each), []) for each in viewers.ids}
        reasons = {}
        # Staff disqualify a player through one of their attempts.
        if any(attempt.is_struck_off for own in attempts.values() for attempt in own):
            reasons = dict(round_.sanctions.values_list("player", "reason"))
        return {each: self.state(round_, own, reasons.get(each)) for each, own in attempts.items()}

    def state(self, round_: Round, attempts: list[OwnAttempt], sanction: str | None) -> State:
        ranked = [it for it in attempts if it.counts and (it.score or 0) > 0 and sanction is None]
        return self.State(
            kind=round_.kind,
            round_id=round_.pk,
            prizes=round_.prizes,
            entry_fee=round_.entry_fee,
            turn_minutes=round_.turn_minutes,
            is_closing_soon=round_.is_closing_soon,
            attempts_left=round_.attempts_allowed - len(attempts),
            attempts=tuple(attempts),
            running=next((it for it in attempts if it.ended_at is None), None),
            best=max(ranked, key=lambda it: it.score or 0, default=None),
            sanction=sanction,
        )


@register
class Ranking(RoundPart):
    name, template = "ranking", "championship/round.html#ranking"
    topics = (ROUNDS, RANKING + ":{}", MINE)

    class State(NamedTuple):
        round_id: int
        ranking: Excerpt | None

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        round_, _ = rounds_shown(viewers, self.subject)
        if round_ is None:
            return {}
        excerpts = excerpts_today(viewers, self.subject)
        return {each: self.State(round_.pk, excerpts.get(each)) for each in viewers.ids}


@register
class Results(RoundPart):
    name, template, topics = "results", "championship/round.html#results", (ROUNDS, MINE)

    class State(NamedTuple):
        round_id: int
        day: date
        ranking: Excerpt | None
        evening: Evening | None

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        _, round_ = rounds_shown(viewers, self.subject)
        if round_ is None:
            return {}
        excerpts = excerpts_of(round_, past_the_gate(viewers, self.subject))
        attempts, states = own_attempts(viewers, self.subject), {}
        unranked = Evening(round_.pk, round_.get_kind_display(), round_.evening)
        for each in viewers.ids:
            excerpt, evening = excerpts.get(each), None
            if excerpt and (mine := excerpt.mine):
                result = mine.rank, mine.score, mine.prize, points_for(mine.rank)
                evening = Evening(*unranked[:3], *result)
            elif (round_.pk, each) in attempts and not round_.is_void:
                evening = unranked
            states[each] = self.State(round_.pk, unranked.day, excerpt, evening)
        return states
