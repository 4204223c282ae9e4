from datetime import datetime

from django.utils import timezone

from games.models import Outcome, Seat, Status
from games.referees import Json, Referee, Ruling

from . import drawing
from .engine import IllegalMove, Move, Progress
from .engine.cards import SUITS
from .engine.moves import CELLS, COLUMNS
from .models import FreeCellGame, state_of
from .wording import refusal_for

QUIT = "quit"


class FreeCellReferee(Referee[FreeCellGame]):
    model = FreeCellGame
    page_template = "freecell/game.html"
    update_template = "freecell/game.html#update"

    def read(self, text: str) -> str:
        try:
            return text if text == QUIT else str(Move.parse(text))
        except IllegalMove as error:
            raise refusal_for(error) from error

    def judge(self, game: FreeCellGame, seat: Seat, command: str, now: datetime) -> Ruling:
        detail = {
            "elapsed": _seconds_since_deal(game, now),
            "auto_play": bool(seat.player and seat.player.auto_play),
        }
        try:
            progress = advance(game.progress, command, detail)
        except IllegalMove as error:
            raise refusal_for(error) from error
        if not progress.is_over:
            return Ruling(state_of(progress), Status.PLAYING, seat.index, detail)
        outcome = Outcome.WON if progress.position.is_won else Outcome.LOST
        return Ruling(
            state_of(progress), Status.FINISHED, None, detail, ((progress.score, outcome),)
        )

    def sight(self, game: FreeCellGame, seat: Seat | None) -> Json:
        progress = game.progress
        position = progress.position
        running = not progress.is_over
        return {
            "piles": {name: list(map(str, position.pile(name))) for name in CELLS + COLUMNS},
            "foundations": dict(zip(SUITS, position.foundations, strict=True)),
            "counted_moves": progress.moves,
            "seconds": _seconds_since_deal(game, timezone.now()) if running else progress.seconds,
            "score": progress.score,
            "cards_home": position.cards_home,
            "is_won": position.is_won,
            "is_stuck": running and position.is_stuck,
        }

    def drawing(self, view: Json, shown: Json | None) -> Json:
        return drawing.changed_piles(view, shown)


def advance(progress: Progress, command: str, detail: Json) -> Progress:
    """Apply a stored command, for a turn or for a replay."""
    if command == QUIT:
        return progress.quit()
    return progress.play(
        Move.parse(command), elapsed=detail["elapsed"], auto_play=detail["auto_play"]
    )


def _seconds_since_deal(game: FreeCellGame, now: datetime) -> int:
    return max(0, int((now - (game.started_at or now)).total_seconds()))
