from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from accounts.models import Player
from championship.attempts import start_attempt
from championship.models import Round
from games import actions
from games.chevalet.engine import bots
from games.chevalet.models import ChevaletGame
from games.freecell.engine import IllegalMove, Move, Position, secret_deal
from games.models import Game, Kind
from games.referees import reloaded

# No name that a visitor can choose has brackets.
NAMES = [
    f"{name} (démo)" for name in ("Margot", "Honoré", "Léonie", "Anselme", "Suzon", "Célestin")
]


@dataclass
class Performer:
    """Plays attempts through the site's own actions. `wait` lets that many seconds pass."""

    player: Player
    chance: Random
    wait: Callable[[float], None]

    def attempt(self, round_: Round, *, share: float) -> None:
        """Play about this share of a whole game, then give up."""
        game = start_attempt(self.player, round_, accepts_lateness=True).game
        if round_.kind == Kind.FREECELL:
            self.play_freecell(game, round_, share)
        else:
            self.play_chevalet(game, share)

    def play_freecell(self, game: Game, round_: Round, share: float) -> None:
        commands = self.freecell_line(round_)
        if share < 1:
            commands = [*commands[: int(len(commands) * share)], "quit"]
        pace = self.chance.uniform(2, 9)
        for number, command in enumerate(commands, start=1):
            self.wait(pace * self.chance.uniform(0.3, 1.7))
            actions.submit(self.player, game, number=number, command=command)

    def freecell_line(self, round_: Round) -> list[str]:
        """Follow the round's solution, with detours of this player's own."""
        position = shown = secret_deal(round_.seed)
        line = []
        for move in map(Move.parse, round_.solution):
            card = position.cards_moved(move)[0]
            position = position.play(move)
            if shown.home_rank(card.suit) >= card.rank:
                continue
            if self.chance.random() < 0.15:
                line += self.detour(shown)
            line.append(f"{move}+")
            shown, _ = shown.play(move).send_home(only_safe=True)
        return line

    def detour(self, position: Position) -> list[str]:
        for move in position.legal_moves():
            back = Move(move.destination, move.source, move.count)
            with suppress(IllegalMove):
                if position.play(move).play(back) == position:
                    return [str(move), str(back)]
        return []

    def play_chevalet(self, game: Game, share: float) -> None:
        level = self.chance.choice(bots.LEVELS[:3])
        while not (game := reloaded(game)).is_over:
            assert isinstance(game, ChevaletGame)
            self.take_turn(game, level, resigns=share < 1 and game.match.turns >= 24 * share)
            actions.play_owed_bot_move(game)

    def take_turn(self, game: ChevaletGame, level: int, *, resigns: bool) -> None:
        if resigns:
            command = "resign"
        else:
            outlook = replace(bots.Outlook.of(game.match), whim=f"{self.chance.random()}")
            command = str(bots.choose_command(outlook, game.word_list.lexicon, level))
        self.wait(self.chance.uniform(15, 70))
        actions.submit(self.player, game, number=game.move_count + 1, command=command)

    @property
    def level(self) -> int:
        """How well they play against each other, so that their ratings part."""
        return 3 if self.player.username in NAMES[:3] else 2
