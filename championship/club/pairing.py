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
    ranked = [line for line in standings_after(rounds, present) if line.player in set(present)]
    fewest = min(line.byes for line in ranked)
    owed_a_bye = [it for it in reversed(ranked) if it.byes == fewest] if len(ranked) % 2 else []
    lines = {line.player: line for line in ranked}
    pairs = None
    if planned >= len(ranked) - 1 + len(ranked) % 2:
        pairs = _next_of_the_circle([lines[player] for player in present], owed_a_bye)
    pairs = pairs or _matched(ranked, owed_a_bye)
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
            # The schedule shares the starts, unless someone's arrival has upset it.
            return [(b, a) if a.starts > b.starts + 2 else (a, b) for a, b in pairs]
    return None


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


def _matched(ranked: list[Standing], owed_a_bye: list[Standing]) -> Pairs:
    # Late, as it takes a while to load and few processes pair anyone.
    from networkx import Graph, min_weight_matching

    reach = NEIGHBOURS
    while True:
        graph = Graph()
        for one, line in enumerate(ranked):
            for other in range(one + 1, min(len(ranked), one + 1 + reach)):
                graph.add_edge(one, other, weight=_cost(line, ranked[other]) + other - one)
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
