"""Many evenings through the real actions, against a plain model of who should have what."""

from collections import Counter
from datetime import UTC, date, timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection

from accounts import ledger
from accounts.models import TokenSettings
from championship.models import ChampionshipSettings, Quest, Round, Trophy
from championship.tasks import sweep_rounds
from games import heartbeat
from games.models import Kind
from tests.playing import balance, new_player

from .championship import open_round, play_chevalet, play_freecell
from .conftest import paris

DAY = timedelta(days=1)
QUEST_POINTS = [25, 18, 15, 12, 10]


class Killed(BaseException):
    pass


class Simulation:
    def __init__(self, clock, monkeypatch, first_day):
        self.clock, self.monkeypatch, self.chance = clock, monkeypatch, Random(2027)
        clock.set(f"{first_day - DAY} 21:30")
        self.players = [new_player(f"Joueur {number}") for number in range(5)]
        self.tokens = Counter(dict.fromkeys(self.players, 200))
        self.terms = {"entry_fee": 5, "first_prize": 300}
        self.quest, self.seen, self.minute = {}, Counter(), 0
        sweep_rounds()

    def evening(self, day, *, outage_days=0):
        chance, terms = self.chance, dict(self.terms)
        rounds = [open_round(kind) for kind in Kind.values]
        assert {round_.closes_at for round_ in rounds} == {paris(f"{day} 21:00").astimezone(UTC)}
        hours = (rounds[0].closes_at - rounds[0].opened_at).total_seconds() / 3600
        self.seen[f"{round(hours)} hours"] += 1
        if chance.random() < 0.15:
            self.terms = {
                "entry_fee": chance.choice([0, 5, 40]),
                "first_prize": chance.choice([0, 300]),
            }
            ChampionshipSettings.objects.update(**self.terms)
            self.seen["new terms"] += 1

        self.minute, self.visited = 0, set()
        rankings = [self.play(round_, day, terms) for round_ in rounds]
        self.close(day, outage_days, has_winners=any(rankings))
        for ranking in rankings:
            self.tokens.update(dict(zip(ranking, (terms["first_prize"], 200, 100), strict=False)))
        self.count_quest(day, rankings, is_last=(day + (1 + outage_days) * DAY).month != day.month)
        assert {player: balance(player) for player in self.players} == self.tokens

    def play(self, round_, day, terms):
        chance, best = self.chance, {}
        entrants = chance.sample(self.players, chance.choice([0, 1, 2, 4]))
        self.seen[f"{len(entrants)} players"] += 1
        for player in entrants + entrants[: chance.randint(0, 1)]:
            self.minute += 1
            self.clock.set(f"{day} 18:{self.minute:02}")
            if player not in self.visited:
                self.visited.add(player)
                self.tokens[player] = max(self.tokens[player], TokenSettings.get_solo().top_up)
            if self.tokens[player] < terms["entry_fee"]:
                continue
            self.tokens[player] -= terms["entry_fee"]
            if round_.kind == Kind.FREECELL:
                game = play_freecell(player, round_, chance.choice([0, 0.1, 0.2]))
            else:
                game = play_chevalet(player, round_, chance.choice([0, 1, 2]))
            if (score := game.table[0].score) > 0:
                best[player] = min(best.get(player, (0,)), (-score, self.minute))
        self.seen["ties"] += len(best) - len({score for score, _ in best.values()})
        return sorted(best, key=best.get)

    def close(self, day, outage_days, *, has_winners):
        roll = self.chance.random()
        if outage_days:
            self.clock.outage_until(f"{day + outage_days * DAY} 21:30")
            heartbeat.record()
        else:
            # A missed tick closes late.
            self.clock.set(f"{day} {'21:20' if roll < 0.2 else '21:00'}")
        if roll > 0.7 and has_winners:
            with self.monkeypatch.context() as patch:
                patch.setattr(ledger, "post", killed_after(ledger.post))
                with pytest.raises(Killed):
                    sweep_rounds()
            self.seen["killed"] += 1
        for _ in range(self.chance.randint(1, 2)):
            sweep_rounds()

    def count_quest(self, day, rankings, *, is_last):
        ranks = {}
        for ranking in rankings:
            for rank, player in enumerate(ranking):
                ranks.setdefault(player, []).append(rank)
        for player, own in ranks.items():
            total = self.quest.get(player, (0,))[0] - sum(QUEST_POINTS[rank] for rank in own)
            self.quest[player] = (total, day, min(own))
        if is_last:
            winners = sorted(self.quest, key=self.quest.get)
            self.tokens.update(dict(zip(winners, (1000, 600, 300), strict=False)))
            self.quest = {}


def killed_after(post):
    def post_then_die(*arguments):
        post(*arguments)
        raise Killed

    return post_then_die


def update_statistics():
    """Autovacuum cannot see into a test's transaction, so plans would be for empty tables."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


@pytest.mark.parametrize(
    ("first_day", "days", "lengths"),
    [
        (date(2027, 3, 12), 28, {23}),
        pytest.param(date(2027, 1, 1), 365, {23, 25}, marks=pytest.mark.full),
    ],
    ids=["a month", "a year"],
)
def test_every_token_is_where_it_should_be(clock, monkeypatch, first_day, days, lengths):
    simulation, day = Simulation(clock, monkeypatch, first_day), first_day
    while day < first_day + days * DAY:
        outage_days = 3 if day == date(2027, 3, 17) else 0
        simulation.evening(day, outage_days=outage_days)
        day += (1 + outage_days) * DAY
        if day.day == 1:
            update_statistics()

    call_command("audit")
    wanted = {"0 players", "1 players", "2 players", "ties", "killed", "new terms"}
    assert wanted | {f"{hours} hours" for hours in lengths} <= set(+simulation.seen)
    assert Round.objects.closed().count() == 2 * (days - 3)
    assert Trophy.objects.count() == 3 * Quest.objects.exclude(closed_at=None).count() > 0
