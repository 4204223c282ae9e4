from dataclasses import dataclass, replace
from typing import Self

from games.chance import shuffled

from .tiles import FRENCH, JOKER

JOKER_REACH = 35


@dataclass(frozen=True, slots=True)
class Bag:
    """The tiles still to draw, in an order that follows from the seed.

    In a two-ended bag, seat 0 draws from the front and seat 1 from the back, and exchanged
    tiles wait in a reserve until the ends meet. So a seat's nth tile depends on no one's play.
    """

    seed: str
    tiles: str
    two_ended: bool = False
    reserve: str = ""
    exchanges: int = 0

    @classmethod
    def full(cls, seed: str, *, two_ended: bool = False) -> Self:
        return cls(seed, "".join(shuffled(FRENCH.tiles, seed, "bag")), two_ended)

    def __len__(self) -> int:
        return len(self.tiles) + len(self.reserve)

    @property
    def has_a_joker_near_each_end(self) -> bool:
        return JOKER in self.tiles[:JOKER_REACH] and JOKER in self.tiles[-JOKER_REACH:]

    def draw(self, count: int, *, seat: int) -> tuple[str, Self]:
        """Return up to `count` tiles, and the bag without them."""
        step = -1 if self.two_ended and seat == 1 else 1
        tiles = self.tiles[::step]
        from_reserve = max(0, count - len(tiles))
        drawn = tiles[:count] + self.reserve[:from_reserve]
        return drawn, replace(
            self, tiles=tiles[count:][::step], reserve=self.reserve[from_reserve:]
        )

    def put_back(self, tiles: str) -> Self:
        bag = replace(self, exchanges=self.exchanges + 1)
        if self.two_ended:
            return replace(bag, reserve=bag._mixed(self.reserve + tiles))
        return replace(bag, tiles=bag._mixed(self.tiles + tiles))

    def _mixed(self, tiles: str) -> str:
        return "".join(shuffled(sorted(tiles), self.seed, f"exchange:{self.exchanges}"))
