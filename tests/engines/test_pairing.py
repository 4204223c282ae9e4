import random
from collections import Counter
from itertools import combinations

import pytest
from networkx import Graph, max_weight_matching

from championship.club.pairing import pair
from championship.club.standings import Pairing, standings_after


def played(tables, dice):
    def result(table):
        difference = 0 if dice.random() < 0.05 else dice.randint(-200, 200)
        share = 0.5 if difference == 0 else float(difference > 0)
        return table._replace(share=share, difference=difference)

    return [table if table.second is None else result(table) for table in tables]


def meeting(players, planned, seed=0):
    dice, rounds = random.Random(seed), []
    for _ in range(planned):
        rounds.append(played(pair(range(players), rounds, planned), dice))
    return rounds


def encounters(rounds):
    return Counter(frozenset(it[:2]) for tables in rounds for it in tables if it.second is not None)


def by_player(rounds, players=()):
    return {line.player: line for line in standings_after(rounds, players)}


@pytest.mark.parametrize("seed", range(5))
def test_case_38_of_seventeen_nobody_has_a_second_bye_and_no_leader_has_one(seed):
    rounds = meeting(17, 9, seed)

    byes = [tables[-1].first for tables in rounds if tables[-1].second is None]
    assert len(set(byes)) == 9
    for number in range(1, 9):
        before = by_player(rounds[:number])
        assert before[byes[number]].rank == max(it.rank for it in before.values() if not it.byes)
        assert before[byes[number]].wins < max(it.wins for it in before.values())
    assert max(encounters(rounds).values()) == 1


@pytest.mark.parametrize("seed", range(5))
def test_case_39_eight_players_all_meet_in_seven_rounds(seed):
    assert encounters(meeting(8, 7, seed)) == Counter(map(frozenset, combinations(range(8), 2)))


def test_case_40_leaving_before_each_pairing_gains_nothing():
    dice, rounds = random.Random(0), []
    for _ in range(3):
        rounds.append(played(pair(range(1, 8), rounds, 3), dice))

    line = by_player(rounds, range(8))[0]

    assert (line.wins, line.difference, line.byes, line.missed, line.mark) == (0, -150, 0, 3, 0)


def test_case_41_a_bye_is_a_win_by_50():
    lines = standings_after([[Pairing(1, 2, 1, 30), Pairing(3, None)]])

    shown = [(it.player, it.rank, it.wins, it.difference, it.mark) for it in lines]
    assert shown == [(3, 1, 1, 50, 100), (1, 2, 1, 30, 100), (2, 3, 0, -30, 0)]


def test_wins_rank_before_differences_a_draw_is_half_and_equals_share_a_rank():
    first = [Pairing(1, 2, 1, 1), Pairing(3, 4, 1, 300), Pairing(5, 6, 0.5, 0)]
    second = [Pairing(1, 3, 1, 1), Pairing(2, 4, 0.5, 0), Pairing(6, 5, 0.5, 0)]

    shown = [(it.player, it.rank, it.mark) for it in standings_after([first, second])]

    assert shown == [(1, 1, 100), (3, 2, 50), (5, 3, 50), (6, 3, 50), (2, 5, 25), (4, 6, 25)]


def test_a_game_without_a_result_counts_for_nothing_yet():
    lines = standings_after([[Pairing(1, 2)]])

    assert [(it.rounds, it.wins, it.mark) for it in lines] == [(0, 0, 0)] * 2


def test_in_a_swiss_winners_meet_winners_at_the_first_tables():
    first, second = meeting(16, 2)
    wins = {player: line.wins for player, line in by_player([first]).items()}

    assert [(wins[it.first], wins[it.second]) for it in second] == [(1, 1)] * 4 + [(0, 0)] * 4


@pytest.mark.parametrize("players", range(2, 18))
def test_an_all_play_all_shares_byes_and_starts_exactly(players):
    rounds = meeting(players, players - 1 + players % 2, seed=players)

    assert encounters(rounds) == Counter(map(frozenset, combinations(range(players), 2)))
    shares = {(line.byes, abs(line.starts)) for line in standings_after(rounds)}
    assert shares == {(1, 0) if players % 2 else (0, 1)}


@pytest.mark.parametrize("players", range(2, 9))
def test_a_second_time_round_evens_the_starts_out(players):
    rounds = meeting(players, 2 * (players - 1 + players % 2))

    assert set(encounters(rounds).values()) == {2}
    assert {line.starts for line in standings_after(rounds)} == {0}


@pytest.mark.parametrize(("players", "planned"), [(5, 4), (6, 4), (7, 6), (8, 6)])
def test_a_small_swiss_does_not_corner_itself_into_a_repeat(players, planned):
    for seed in range(15):
        assert max(encounters(meeting(players, planned, seed)).values()) == 1, seed


def can_avoid_repeats(lines):
    graph = Graph(
        (a.player, b.player) for a, b in combinations(lines, 2) if b.player not in a.opponents
    )
    return 2 * len(max_weight_matching(graph, maxcardinality=True)) == len(lines)


def check_round(tables, present, rounds):
    lines = {player: it for player, it in by_player(rounds, present).items() if player in present}
    assert sorted(it for table in tables for it in table[:2] if it is not None) == sorted(present)
    assert [it.second is None for it in tables[:-1]] == [False] * (len(tables) - 1)
    choices = [list(lines.values())]
    if len(present) % 2:
        idle = lines[tables[-1].first]
        owed = [it for it in lines.values() if it.byes == min(it.byes for it in lines.values())]
        assert idle in owed
        without = {it.player: [x for x in lines.values() if x is not it] for it in owed}
        # Only a repeat is reason to pass over someone lower.
        assert not any(can_avoid_repeats(without[it.player]) for it in owed if it.rank > idle.rank)
        choices = without.values()
    if any(it.second in lines[it.first].opponents for it in tables):
        assert not any(map(can_avoid_repeats, choices))


def check_meeting(players, seed):
    dice, rounds = random.Random(f"{players}:{seed}"), []
    planned = dice.randint(3, 12 if players < 16 else 7)
    present = {it for it in range(players) if it < 2 or dice.random() < 0.85}
    for _ in range(planned):
        tables = pair(sorted(present), rounds, planned)
        check_round(tables, present, rounds)
        rounds.append(played(tables, dice))
        assert max(abs(line.starts) for line in standings_after(rounds)) <= 3
        moved = present ^ {it for it in range(players) if dice.random() < 0.08}
        present = moved if len(moved) > 1 else present
    lines = standings_after(rounds)
    byes, missed = sum(it.byes for it in lines), sum(it.missed for it in lines)
    assert {line.rounds for line in lines} == {planned}
    assert sum(line.wins for line in lines) == encounters(rounds).total() + byes
    assert sum(line.difference for line in lines) == 50 * (byes - missed)


def test_the_rules_hold_for_3_to_64_players_who_come_and_go():
    for players in (*range(3, 18), 24, 33, 47, 64):
        check_meeting(players, 0)


@pytest.mark.full
@pytest.mark.parametrize("seed", range(10))
def test_the_rules_hold_in_many_more_meetings(seed):
    for players in range(3, 65):
        check_meeting(players, seed)
