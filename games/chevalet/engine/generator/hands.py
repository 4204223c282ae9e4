"""What a rack can lay, and what that leaves. A hand is a sorted part of a rack."""

import re
from collections.abc import Iterator

from ..tiles import JOKER


def hand_of(rack: str) -> str:
    if not re.fullmatch(r"[A-Z?]{0,7}", rack):
        raise ValueError(f"A rack is up to seven capitals, with '?' for a joker, not {rack!r}")
    return "".join(sorted(rack))


def parts_of(hand: str) -> list[str]:
    """Return every distinct part of a hand, from none of it to all."""
    parts = [""]
    for tile in hand:
        parts += [part + tile for part in parts]
    return list(dict.fromkeys(parts))


class Remainders(dict[str, dict[str, str]]):
    """By hand, then by tile: what is left after laying it. Filled on first use."""

    def __missing__(self, hand: str) -> dict[str, str]:
        self[hand] = after = {tile: hand.replace(tile, "", 1) for tile in hand}
        return after


def spellings(laid: str, leave: str) -> dict[str, str]:
    """Return every way to share these letters between real tiles and jokers, with its leave.

    `laid` is the way that spends a joker, in lower case, only when the real tiles run out.
    """
    found = {laid: leave}
    if not laid.isupper():
        for at, tile in enumerate(laid):
            if tile.islower() and tile.upper() in laid:
                for spelling in list(found):
                    found.update(dict.fromkeys(_joker_moved(spelling, at), leave))
    for _ in range(leave.count(JOKER)):
        for spelling, left in list(found.items()):
            if JOKER in left:
                found.update(_one_more_joker(spelling, left))
    return found


def _joker_moved(laid: str, joker_at: int) -> Iterator[str]:
    """Swap this joker with each real tile of the same letter, which all come before it."""
    joker = laid[joker_at]
    for at in range(joker_at):
        if laid[at] == joker.upper():
            yield laid[:at] + joker + laid[at + 1 : joker_at] + laid[at] + laid[joker_at + 1 :]


def _one_more_joker(laid: str, leave: str) -> Iterator[tuple[str, str]]:
    for at, tile in enumerate(laid):
        if tile.isupper():
            # A joker sorts first.
            yield laid[:at] + tile.lower() + laid[at + 1 :], "".join(sorted(leave[1:] + tile))
