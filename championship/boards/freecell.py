import re

from accounts.models import Player
from championship.models import Round
from games import compute
from games.freecell.actions import start_on_board
from games.freecell.engine.deals import prove_secret_deal, secret_deal
from games.freecell.engine.progress import LEAST_WIN_POINTS
from games.models import Game

from .base import Board


class FreeCellBoard(Board):
    """A secret shuffle that the solver has won."""

    least_decisions, least_seconds_a_decision = 20, 0.5
    least_winning_score = LEAST_WIN_POINTS

    def qualify(self, seed: str) -> list[str] | None:
        solution = compute.run(prove_secret_deal, seed)
        return list(solution) if solution else None

    def start_game(self, player: Player, round_: Round, *, is_practice: bool) -> Game:
        until = None if is_practice else round_.closes_at
        return start_on_board(player, seed=round_.seed, until=until)

    def layout(self, seed: str) -> list[str]:
        return [" ".join(map(str, column)) for column in secret_deal(seed).columns]

    def decision(self, command: str) -> str | None:
        """Leave out which cell was used, auto-play, and the moves to the foundations."""
        match = re.match(r"([1-8a-d])([1-8a-d])(v.)?\+?$", command)
        return re.sub("[a-d]", "c", match[1] + match[2]) if match else None
