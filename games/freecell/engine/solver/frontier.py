"""The moves that wait their turn, best first.

A move waits as one number, and its position is built only if its turn comes: most never are.
Moves to a cell or an empty column (parking) are many and seldom best, so a single entry stands
for them all until its own turn comes.
"""

from heapq import heappop, heappush

from ..position import run_limit
from .estimate import UNIT, Estimate
from .node import Node
from .piles import EMPTY_CELL, EMPTY_COLUMN, Pile, safe_cards
from .steps import COUNT, FIRST_COLUMN, HOME, SOURCE, STEPS

# An entry is an estimate, less NODE times a node's number, plus a step.
# So between equal estimates the newest node wins.
NODE = STEPS
MOST_NODES = UNIT // NODE
FROM = [float(SOURCE * place) for place in range(HOME)]
TO = [float(place) for place in range(HOME + 1)]
# No move starts from a foundation, so this step is free to stand for parking.
PARKING = SOURCE * HOME
COLUMNS = range(FIRST_COLUMN, HOME)

# A node, the kinds that its columns accept, the kinds in its runs, its empty cells and columns.
Outlook = tuple[Node, int, int, int]


class Frontier:
    def __init__(self, estimate: Estimate, cells_unused: int) -> None:
        self._estimate = estimate
        self._weights = estimate.weights
        self._cells_unused = cells_unused
        self._outlooks: list[Outlook] = []
        self._entries: list[float] = []
        self.parkings = 0

    def pop(self) -> tuple[Node, int] | None:
        """Return the most promising step and the node that it starts from, if any is left."""
        while self._entries:
            rest, step = divmod(int(heappop(self._entries)), NODE)
            number = -rest % MOST_NODES
            if step != PARKING:
                return self._outlooks[number][0], step
            self._add_parking(number)
        return None

    def add(self, node: Node) -> None:
        """Add a node's moves: home and onto other cards now, parking later."""
        estimate, entries, piles, awaited = self._estimate, self._entries, node.piles, node.awaited
        accepted = movable = 0
        spaces = -self._cells_unused
        for pile in piles:
            if pile.run:
                accepted |= pile.accepts
                movable |= pile.run
            else:
                spaces += 1
        outlook = node, accepted, movable, spaces
        here = node.cost - NODE * len(self._outlooks)
        self._outlooks.append(outlook)

        if spaces:
            heappush(entries, here + estimate.cramped[spaces - 1] - self._weights.parking + PARKING)
        empty_columns = piles.count(EMPTY_COLUMN)
        longest = run_limit(spaces - empty_columns, empty_columns)
        for pile in piles:
            if pile.bit & awaited:
                cost = self._lifted(pile, outlook, spaces) - self._weights.sends_home
                heappush(entries, here + cost + FROM[piles.index(pile)] + TO[HOME])
            if not pile.run & accepted:
                continue
            for destination in COLUMNS:
                onto = piles[destination]
                if pile.run & onto.accepts and onto.rank - pile.rank <= longest:
                    head, fits = pile, estimate.fits[onto.lowest]
                    cost = fits[head.rank]
                    while head.rank + 1 < onto.rank:
                        cost += fits[head.rank + 1] - head.cost
                        head = head.below
                    cost += self._lifted(head, outlook, spaces)
                    heappush(entries, here + cost + FROM[piles.index(pile)] + TO[destination])

    def _add_parking(self, number: int) -> None:
        self.parkings += 1
        outlook = self._outlooks[number]
        node = outlook[0]
        here = node.cost - NODE * number
        # Empty cells are all alike, and so are empty columns: the first of each will do.
        if node.piles.count(EMPTY_CELL) > self._cells_unused:
            self._add_moves_to_cell(outlook, here + TO[node.piles.index(EMPTY_CELL)])
        if EMPTY_COLUMN in node.piles:
            self._add_moves_to_empty_column(outlook, here + TO[node.piles.index(EMPTY_COLUMN)])

    def _add_moves_to_cell(self, outlook: Outlook, here: float) -> None:
        node, _, _, spaces = outlook
        cells = self._estimate.cells
        for source in COLUMNS:
            pile = node.piles[source]
            if pile is not EMPTY_COLUMN:
                cost = cells[pile.card].cost + self._lifted(pile, outlook, spaces - 1)
                heappush(self._entries, here + cost + FROM[source])

    def _add_moves_to_empty_column(self, outlook: Outlook, here: float) -> None:
        """Add each free card and each whole run. Part of a run can go a card at a time."""
        node, _, _, spaces = outlook
        base, empty_columns = self._estimate.column_base, node.piles.count(EMPTY_COLUMN)
        longest = run_limit(spaces - empty_columns, empty_columns - 1)
        for source, pile in enumerate(node.piles):
            if not pile.run or pile.below is EMPTY_COLUMN:
                continue
            cost = base[pile.rank] + self._lifted(pile, outlook, spaces - 1)
            heappush(self._entries, here + cost + FROM[source])
            count = pile.run.bit_count()
            if not 1 < count <= longest:
                continue
            head, cost = pile, 0.0
            for _ in range(1, count):
                cost += self._weights.card_out - head.cost
                head = head.below
            if head.below is not EMPTY_COLUMN:
                cost += base[head.rank] + self._lifted(head, outlook, spaces - 1)
                heappush(self._entries, here + cost + FROM[source] + COUNT * count)

    def _lifted(self, head: Pile, outlook: Outlook, spaces_left: int) -> float:
        """Return the change of estimate from taking this card away, with what that promises."""
        rest = head.below
        if not rest.run:
            return self._estimate.cramped[spaces_left + 1] - head.cost
        cost, weights = self._estimate.cramped[spaces_left] - head.cost, self._weights
        node, accepted, movable, _ = outlook
        if rest.bit & node.awaited:
            is_safe = rest.bit & safe_cards(node.awaited)
            return cost - (weights.frees_safe_card if is_safe else weights.frees_awaited_card)
        if rest.below.bit & node.awaited:
            cost -= weights.nears_awaited_card
        # Splitting a run frees nothing that was not free to move already.
        if not head.run & rest.accepts:
            if rest.run & accepted:
                cost -= weights.frees_card_that_fits
            if rest.accepts & movable:
                cost -= weights.frees_card_to_build_on
        return cost
