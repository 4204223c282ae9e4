"""A player's day, on the home page and the championships' own."""

from collections.abc import Hashable, Mapping
from datetime import date
from typing import NamedTuple

from accounts.names import PlayerName
from championship.boards import BOARDS
from championship.evening import runs_up_to
from championship.excerpts import Row
from championship.models import Quest, Round, Standing
from championship.quest import standing_of
from championship.ranking import PODIUM
from championship.topics import RANKING, RESULTS, ROUNDS
from games.live import Part, Viewers, register
from games.models import Kind
from games.news import MINE

from .today import Entry, RoundPart, excerpts_today, own_attempts, past_the_gate, rounds_shown


@register
class MyDay(RoundPart):
    name, template = "day", "championship/day.html#day"
    topics = (ROUNDS, RANKING + ":{}", MINE)

    class State(NamedTuple):
        kind: str
        round_id: int
        entry_fee: int
        is_closing_soon: bool
        attempts_left: int
        running_code: str
        is_disqualified: bool
        # The rest is for those who may see the ranking.
        may_see: bool = False
        leader: Row | None = None
        rank: int | None = None
        player_count: int = 0
        gap_to_podium: int | None = None

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        excerpts, states = excerpts_today(viewers, self.subject), {}
        for each, entry in Entry(self.subject).states(viewers).items():
            is_disqualified = entry.sanction is not None
            state = self.State(
                *(entry.kind, entry.round_id, entry.entry_fee, entry.is_closing_soon),
                attempts_left=0 if is_disqualified else max(0, entry.attempts_left),
                running_code=entry.running.code if entry.running else "",
                is_disqualified=is_disqualified,
            )
            if excerpt := excerpts.get(each):
                state = state._replace(may_see=True, leader=next(iter(excerpt.rows), None))
                if excerpt.mine:
                    count, gap = excerpt.player_count, excerpt.gap_to_podium
                    state = state._replace(
                        rank=excerpt.mine.rank, player_count=count, gap_to_podium=gap
                    )
            states[each] = state
        return states


class Winner(NamedTuple):
    rank: int
    player: PlayerName
    portrait: str
    score: int


class Podium(NamedTuple):
    round_id: int
    kind: Kind
    day: date
    winners: tuple[Winner, ...]


@register
class LastPodiums(Part):
    name, template, topics = "podiums", "championship/day.html#podiums", (RESULTS, ROUNDS, MINE)

    class State(NamedTuple):
        podiums: tuple[Podium, ...]

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        rounds = [
            last
            for kind in BOARDS
            if (last := rounds_shown(viewers, kind)[1]) and past_the_gate(viewers, kind)
        ]
        podiums = _podiums(rounds)
        seen = {
            each: tuple(it for it in podiums if each in past_the_gate(viewers, it.kind))
            for each in viewers.ids
        }
        return {each: self.State(own) for each, own in seen.items() if own}


def _podiums(rounds: list[Round]) -> list[Podium]:
    winners = {}
    for round_ in rounds:
        # In the order of the ranking's index, so that three rows are read.
        fields = ("rank", "player__username", "player__portrait", "score")
        rows = Standing.objects.filter(round=round_).values_list(*fields)[:PODIUM]
        winners[round_] = [Winner(rank, PlayerName(name), *rest) for rank, name, *rest in rows]
    return [
        Podium(round_.pk, Kind(round_.kind), round_.evening, tuple(own))
        for round_, own in winners.items()
        if own
    ]


@register
class MyMonth(Part):
    """A player's place in the quest, and their run of evenings."""

    name, template, topics = "month", "championship/day.html#month", (RESULTS, ROUNDS, MINE)

    class State(NamedTuple):
        rank: int | None
        points: int
        run: int
        has_played_today: bool

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        shown = [rounds_shown(viewers, kind) for kind in BOARDS]
        if not (open_rounds := [current for current, _ in shown if current]):
            return {}
        open_ids = {round_.pk for round_ in open_rounds}
        entered = [key for kind in BOARDS for key in own_attempts(viewers, kind)]
        today = {player_id for round_id, player_id in entered if round_id in open_ids}
        lately = {player_id for round_id, player_id in entered if round_id not in open_ids}
        closings = [last.closes_at for _, last in shown if last]
        runs = runs_up_to(lately, max(closings)) if lately else {}
        standing = standing_of(Quest(pk=open_rounds[0].quest_id))
        # Whoever has points has passed the gate.
        places = {
            player_id: (rank, points)
            for rank, (player_id, points) in enumerate(standing, start=1)
            if player_id in viewers.ids
        }
        states = {}
        for each in viewers.ids:
            rank, points = places.get(each, (None, 0))
            run = runs.get(each, 0) + (each in today)
            states[each] = self.State(rank, points, run, each in today)
        return states
