"""A position of the search, and the way from one to the next."""

from ..position import Position
from .estimate import Estimate
from .piles import AT_HOME, EMPTY_CELL, NEXT_RANK, Pile, awaited_cards, index_of, safe_cards
from .steps import HOME, SOURCE, parts_of

# A key records what each card lies on, relative to the start, in six bits a card. So it is exact,
# ignores which cell or column holds what, and changes in one place when a whole run moves.
KEY_BITS = 6


class Node:
    __slots__ = ("awaited", "cost", "key", "moved", "parent", "piles", "steps")

    def __init__(
        self,
        piles: list[Pile],
        awaited: int,
        key: int = 0,
        cost: float = 0.0,
        parent: "Node | None" = None,
        steps: tuple[int, ...] = (),
        moved: Pile | None = None,
    ) -> None:
        # The cells, then the columns.
        self.piles = piles
        self.awaited = awaited
        self.key = key
        # The cards' costs and the moves made, relative to the start.
        self.cost = cost
        self.parent = parent
        # The move from the parent, then auto-play.
        self.steps = steps
        # The highest card of that move, where it landed, unless auto-play followed.
        self.moved = moved

    @classmethod
    def start(cls, position: Position, estimate: Estimate) -> "Node":
        piles = [estimate.cells[index_of(card)] if card else EMPTY_CELL for card in position.cells]
        piles += [estimate.column(map(index_of, column)) for column in position.columns]
        node = cls(piles, awaited_cards(position.foundations))
        node._auto_play()
        return node

    def play(self, step: int, estimate: Estimate, seen: set[int]) -> "Node | None":
        """Return the node after a step and auto-play, or None if it is nothing new."""
        source, destination, count = parts_of(step)
        head = free = self.piles[source]
        if destination == HOME:
            lands_on = AT_HOME
        else:
            onto = self.piles[destination]
            lands_on = onto.card
            highest_rank = head.rank + count - 1 if count else onto.rank - 1
            while head.rank < highest_rank:
                head = head.below
        # The parent can do in one move whatever two moves of the same card do.
        if head is self.moved:
            return None
        key = self.key + ((lands_on - head.below.card) << KEY_BITS * head.card)
        if key in seen:
            return None

        piles = self.piles.copy()
        piles[source] = head.below
        cost = self.cost + estimate.weights.move_made - head.cost
        if destination == HOME:
            awaited = self.awaited + (head.bit << NEXT_RANK) - head.bit
            node = Node(piles, awaited, key, cost, self, (step,))
        else:
            piles[destination] = moved = estimate.laid(head.card, onto)
            node = Node(piles, self.awaited, key, cost + moved.cost, self, (step,), moved)
            if free is not head:
                node._carry(free, head, destination, estimate)
        if destination == HOME or head.below.bit & self.awaited:
            node._auto_play()
            if node.key in seen:
                return None
        return node

    def _carry(self, pile: Pile, head: Pile, destination: int, estimate: Estimate) -> None:
        """Lay the rest of a run, up to `pile`, on its head, which has already moved."""
        if pile.below is not head:
            self._carry(pile.below, head, destination, estimate)
        self.piles[destination] = laid = estimate.laid(pile.card, self.piles[destination])
        self.cost += laid.cost - pile.cost

    def _auto_play(self) -> None:
        """Send the safe cards home, which never spoils a win."""
        piles = self.piles
        while True:
            safe = safe_cards(self.awaited)
            for pile in piles:
                if pile.bit & safe:
                    break
            else:
                return
            source = piles.index(pile)
            piles[source] = pile.below
            self.awaited += (pile.bit << NEXT_RANK) - pile.bit
            self.key += (AT_HOME - pile.below.card) << KEY_BITS * pile.card
            self.cost -= pile.cost
            self.steps += (SOURCE * source + HOME,)
            self.moved = None
