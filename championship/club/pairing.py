"""Who plays whom in the next round: all-play-all if there are rounds enough, else Swiss."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from .standings import Pairing, Standing, standings_after

# Each player is first matched among this many below them, then among more if that will not do.
NEIGHBOURS = 8
# What a pairing costs. Each outweighs all of those after it, over a whole round.
REPEAT, BYE_RANK, THIRD_START, WINS_APART = 10**22, 10**17, 10**12, 10**7
SECOND_START = 10**4
BYE = -1


def pair(
    present: Sequence[int], rounds: Sequence[Sequence[Pairing]], planned: int
) -> list[Pairing]:
    """Return the tables, the leaders' first and any bye last. `present` orders those who tie."""
    here = set(present)
    ranked = [line for line in standings_after(rounds, present) if line.player in here]
    fewest = min(line.byes for line in ranked)
    owed_a_bye = [it for it in reversed(ranked) if it.byes == fewest] if len(ranked) % 2 else []
    lines = {line.player: line for line in ranked}
    pairs = None
    if planned >= len(ranked) - 1 + len(ranked) % 2:
        pairs = _next_of_the_circle([lines[player] for player in present], owed_a_bye)
    pairs = pairs or _swiss(ranked, owed_a_bye, is_last=len(rounds) + 1 >= planned)
    order = {line.player: index for index, line in enumerate(ranked)}
    seated = {line.player for both in pairs for line in both}
    return [
        *(
            Pairing(first.player, second.player)
            for first, second in sorted(
                pairs, key=lambda both: min(order[it.player] for it in both)
            )
        ),
        *(Pairing(player, None) for player in present if player not in seated),
    ]


Pairs = list[tuple[Standing, Standing]]


def _next_of_the_circle(lines: list[Standing], owed_a_bye: list[Standing]) -> Pairs | None:
    """Matching round by round can reach a dead end, which a fixed schedule cannot.

    Its rounds can be played in any order, so the one that gives the right bye is taken.
    """
    fewest = min(_meetings(*both) for both in combinations(lines, 2))
    for pairs, idle in _circle(lines):
        has_the_right_bye = not owed_a_bye or idle is owed_a_bye[0]
        if has_the_right_bye and all(_meetings(*both) == fewest for both in pairs):
            now = {frozenset(line.player for line in both) for both in pairs}
            later = [
                (a, b)
                for a, b in combinations(lines, 2)
                if _meetings(a, b) == fewest and {a.player, b.player} not in now
            ]
            return _starters_first(pairs, later, lines)
    return None


def _starters_first(pairs: Pairs, later: Pairs, lines: list[Standing]) -> Pairs:
    """Give the start to whoever is owed it, as long as the games to come can still even all out.

    Each game sends its start to one of its players, who has room for half of their games.
    """
    from networkx import MultiDiGraph, min_cost_flow

    games, graph = [*pairs, *later], MultiDiGraph()
    graph.add_nodes_from(line.player for line in lines)
    graph.add_node("all", demand=len(games))
    for number, both in enumerate(games):
        graph.add_node(("game", number), demand=-1)
        for seat, line in enumerate(both):
            # Between equals, the schedule's own choice, which alternates.
            weight = 2 * line.starts + seat if number < len(pairs) else 0
            graph.add_edge(("game", number), line.player, weight=weight)
    for line in lines:
        room, odd_one = divmod(max(0, graph.in_degree(line.player) - line.starts), 2)
        graph.add_edge(line.player, "all", capacity=room)
        graph.add_edge(line.player, "all", capacity=odd_one, weight=SECOND_START)
        graph.add_edge(line.player, "all", weight=2 * SECOND_START)
    flow = min_cost_flow(graph)
    return [(a, b) if flow["game", n][a.player][0] else (b, a) for n, (a, b) in enumerate(pairs)]


def _circle(lines: list[Standing]) -> Iterator[tuple[Pairs, Standing | None]]:
    size = len(lines) - 1 + len(lines) % 2
    for number in range(size):
        facing = [(index, (number - index) % size) for index in range(size)]
        pairs = [(lines[one], lines[other]) for one, other in facing if (other - one) % size % 2]
        [spare] = [lines[one] for one, other in facing if one == other]
        if len(lines) % 2:
            yield pairs, spare
        else:
            yield [*pairs, (lines[-1], spare) if number % 2 else (spare, lines[-1])], None


def _swiss(ranked: list[Standing], owed_a_bye: list[Standing], *, is_last: bool) -> Pairs:
    """In a small field the best round may force a repeat in the next. If so, break up a table."""
    best = _matched(ranked, owed_a_bye)
    if is_last or any(_meetings(*both) for both in best) or _leaves_a_round(best, ranked):
        return best
    seated = [line for line in ranked if any(line in both for both in best)]
    for both in sorted(best, key=lambda both: min(map(ranked.index, both)), reverse=True):
        other = _matched(seated, [], apart={line.player for line in both})
        if not any(_meetings(*it) for it in other) and _leaves_a_round(other, ranked):
            return other
    return best


def _leaves_a_round(pairs: Pairs, ranked: list[Standing]) -> bool:
    """Whether, after these games, all can still have a new opponent or a first bye."""
    from networkx import Graph, max_weight_matching

    # Those who may each still meet half of the field can always be paired (Dirac).
    if all(2 * (len(it.opponents) + it.byes + 2) <= len(ranked) for it in ranked):
        return True
    graph = Graph((a.player, b.player) for a, b in combinations(ranked, 2) if not _meetings(a, b))
    graph.remove_edges_from((a.player, b.player) for a, b in pairs)
    if len(ranked) % 2:
        graph.add_edges_from((BYE, it.player) for both in pairs for it in both if not it.byes)
    return 2 * len(max_weight_matching(graph, maxcardinality=True)) >= len(ranked)


def _matched(
    ranked: list[Standing], owed_a_bye: list[Standing], apart: set[int] | None = None
) -> Pairs:
    # Late, as it takes a while to load and few processes pair anyone.
    from networkx import Graph, min_weight_matching

    reach = NEIGHBOURS
    while True:
        graph = Graph()
        for one, line in enumerate(ranked):
            for other in range(one + 1, min(len(ranked), one + 1 + reach)):
                cost = _cost(line, ranked[other]) + other - one
                is_barred = apart == {line.player, ranked[other].player}
                graph.add_edge(one, other, weight=cost + REPEAT * is_barred)
        for place, line in enumerate(owed_a_bye[:reach]):
            graph.add_edge(BYE, ranked.index(line), weight=place * BYE_RANK)
        matching = min_weight_matching(graph)
        is_flawless = all(graph.edges[both]["weight"] < BYE_RANK for both in matching)
        if reach >= len(ranked) or (is_flawless and 2 * len(matching) >= len(ranked)):
            break
        reach *= 3
    pairs = [(ranked[min(both)], ranked[max(both)]) for both in matching if BYE not in both]
    # Whoever has started less often starts, or else the lower ranked.
    return [(high, low) if high.starts < low.starts else (low, high) for high, low in pairs]


def _cost(one: Standing, other: Standing) -> int:
    # Both are owed the same side, and one of them will not get it.
    clash = min(abs(one.starts), abs(other.starts)) if one.starts * other.starts > 0 else 0
    return (
        REPEAT * _meetings(one, other) ** 2
        + (THIRD_START * (clash - 1) if clash > 1 else SECOND_START * clash)
        + WINS_APART * round(2 * (one.wins - other.wins)) ** 2
    )


def _meetings(one: Standing, other: Standing) -> int:
    return one.opponents.count(other.player)
