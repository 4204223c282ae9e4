"""Portraits, bravos and a few words on the last evening's wall."""

from contextlib import suppress

from accounts.chat.models import WallPhrase
from accounts.collection import shop
from accounts.collection.awards import award_due
from accounts.collection.things import THINGS, Slot
from accounts.models import Player
from accounts.shared.refusals import Refusal
from championship import bravos, wall
from championship.models import Round


def add_company(players: list[Player]) -> None:
    portraits = [thing for thing in THINGS.values() if thing.slot == Slot.PORTRAIT]
    last = Round.objects.closed()[0]
    winner = last.standings.first()
    for player, portrait, phrase in zip(players[1:], portraits, WallPhrase.values, strict=False):
        # Someone may be short of tokens, or be the winner.
        with suppress(Refusal):
            shop.buy(player, portrait)
        with suppress(Refusal):
            wall.write(player, last.evening, phrase=phrase)
            if winner:
                bravos.say_bravo(player, last, winner.player)
    while award_due():
        pass
