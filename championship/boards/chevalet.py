from datetime import timedelta

from accounts.models import Player
from championship.models import Round
from games.chevalet.actions import start_on_board
from games.chevalet.engine import bots
from games.chevalet.engine.bag import Bag
from games.chevalet.lexicons.models import WordList
from games.models import Game

from .base import Board


class ChevaletBoard(Board):
    """A secret bag, drawn from one end by the player and from the other by a bot."""

    least_decisions, least_seconds_a_decision = 6, 2.5

    def qualify(self, seed: str) -> list[str] | None:
        return [] if Bag.full(seed, two_ended=True).has_a_joker_near_each_end else None

    def round_fields(self) -> dict[str, object]:
        return {"word_list": WordList.objects.default(), "bot_version": bots.VERSION}

    def start_game(self, player: Player, round_: Round, *, is_practice: bool) -> Game:
        assert round_.word_list is not None
        assert round_.bot_version is not None
        return start_on_board(
            player,
            seed=round_.seed,
            until=None if is_practice else round_.closes_at,
            turn_time=None if is_practice else timedelta(minutes=round_.turn_minutes),
            word_list=round_.word_list,
            bot_version=round_.bot_version,
        )

    def layout(self, seed: str) -> list[str]:
        return [Bag.full(seed).tiles]

    def decision(self, command: str) -> str | None:
        return command if command.startswith("lay") else None
