"""One best-first search.

It tries every move of one card that can matter, so running out of moves proves a game lost.
"""

import math
import time
from typing import Literal

from ..moves import Move
from ..position import Position
from .estimate import Estimate
from .frontier import MOST_NODES, Frontier
from .node import Node
from .piles import ALL_HOME
from .steps import move_of

Verdict = Literal["winnable", "lost", "unsure"]

POSITIONS_BETWEEN_CLOCK_READS = 100


class Search:
    """A search from one position. With `cells_unused`, it leaves that many cells empty."""

    def __init__(self, position: Position, estimate: Estimate, *, cells_unused: int = 0) -> None:
        self._estimate = estimate
        self._newest = Node.start(position, estimate)
        self._seen = {self._newest.key}
        self._frontier = Frontier(estimate, cells_unused)
        self._frontier.add(self._newest)

    @property
    def positions(self) -> int:
        return len(self._seen)

    @property
    def work(self) -> int:
        """Count the positions, and again those whose parking moves were listed."""
        return self.positions + self._frontier.parkings

    def run(self, most_positions: int, deadline: float = math.inf) -> Verdict:
        """Search until a verdict or a limit. Another call goes on from there."""
        most_positions = min(most_positions, MOST_NODES)
        while self._newest.awaited != ALL_HOME:
            if self.positions >= most_positions or time.monotonic() >= deadline:
                return "unsure"
            if not self._advance(
                min(POSITIONS_BETWEEN_CLOCK_READS, most_positions - self.positions)
            ):
                return "lost"
        return "winnable"

    def moves(self) -> tuple[Move, ...]:
        """Return the way to the newest position: the win, once `run` has found it."""
        steps: list[int] = []
        node: Node | None = self._newest
        while node:
            steps[:0] = node.steps
            node = node.parent
        return tuple(map(move_of, steps))

    def _advance(self, positions: int) -> bool:
        """Visit that many new positions, or fewer on a win. Say False if the moves ran out."""
        estimate, frontier, seen = self._estimate, self._frontier, self._seen
        while waiting := frontier.pop():
            parent, step = waiting
            if node := parent.play(step, estimate, seen):
                seen.add(node.key)
                frontier.add(node)
                self._newest = node
                positions -= 1
                if not positions or node.awaited == ALL_HOME:
                    return True
        return False
