"""Shortcuts for playing through the real actions."""

from dataclasses import replace
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress

from accounts import ledger
from accounts.models import Player, Wallet
from accounts.shared.refusals import Refusal
from games import actions
from games.chevalet import actions as chevalet
from games.chevalet.models import state_of
from games.referees import reloaded

PASSWORD = "au coin du feu"


def new_player(name, **fields):
    player = Player.objects.create_user(name, password=PASSWORD, **fields)
    ledger.top_up(player)
    return player


def with_address(player, address):
    """Give the player a confirmed address."""
    EmailAddress.objects.create(user=player, email=address, verified=True).set_as_primary()
    return player


def balance(player):
    return Wallet.objects.get(player=player).balance


def send(player, game, *commands):
    for command in commands:
        actions.submit(player, game, number=reloaded(game).move_count + 1, command=command)
    return reloaded(game)


def refusal_of(action, *args, **kwargs):
    with pytest.raises(Refusal) as caught:
        action(*args, **kwargs)
    return caught.value


def table(host, guest, *, turn_time=timedelta(minutes=3), **match):
    """Start a game of Chevalet that both have opened, in which the host moves first."""
    terms = {
        name: match.pop(name) for name in match.keys() & {"is_private", "game_clock", "is_strict"}
    }
    game = joined(host, guest, turn_time=None if "game_clock" in terms else turn_time, **terms)
    return rig(opened(game, host, guest), **match)


def joined(host, guest, *, turn_time=timedelta(minutes=3), **terms):
    """Start one that neither has opened yet."""
    game = chevalet.open_table(host, turn_time=turn_time, **terms)
    game.first_seat, game.state["to_move"] = 0, 0
    game.save()
    chevalet.join_table(guest, game)
    return reloaded(game)


def opened(game, *players):
    """Have these players open the game."""
    game = reloaded(game)
    for player in players:
        game = actions.note_opened(game, game.seat_of(player))
    return game


def rig(game, *, bag=None, **fields):
    """Set a game of Chevalet's racks, board or points."""
    game = reloaded(game)
    match = replace(game.match, **fields)
    if bag is not None:
        match = replace(match, bag=replace(match.bag, tiles=bag))
    game.state = state_of(match)
    game.save(update_fields=["state"])
    return game


def stored(game):
    """Everything that a command could change."""
    game = reloaded(game)
    return game.state, game.status, game.deadline, game.move_count, game.moves.count()
