"""What a kind of game gives the shared actions, pages and sockets."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Generic, cast

from django.db import connection
from django.db.models import QuerySet

from accounts.shared.prepared import Select

from .models import GAME_ID, G, Game, Move, Outcome, Seat, Status

Json = dict[str, Any]


@dataclass(frozen=True)
class Ruling:
    """What an accepted command leads to."""

    state: Json
    status: Status
    to_move: int | None
    detail: Json = field(default_factory=dict)
    # Each seat's score and outcome, once the game is finished.
    results: tuple[tuple[int, Outcome], ...] = ()


class Referee(ABC, Generic[G]):
    model: type[G]
    page_template: str
    # What a socket sends, for htmx to swap into the page.
    update_template: str
    # With no opponent, no page tells its player that it is their turn.
    is_solo = False
    # What the player of a training game may ask.
    questions: tuple[str, ...] = ()

    def games(self) -> QuerySet[G]:
        """Return the games of this kind, with whatever else a move needs from other tables."""
        return QuerySet(self.model)

    @abstractmethod
    def read(self, text: str) -> str:
        """Return a player's command in its one stored spelling, or raise Refusal."""

    @abstractmethod
    def first_state(self, game: G) -> Json:
        """Return the state before any move, from the seed alone."""

    @abstractmethod
    def judge(self, game: G, seat: Seat, command: str, now: datetime) -> Ruling:
        """Apply the rules without saving anything, or raise Refusal."""

    @abstractmethod
    def sight(self, game: G, seat: Seat | None) -> Json:
        """Return what a seat, or a spectator, may see. Nothing else of the position is sent."""

    def next_deadline(self, game: G, seat: Seat, now: datetime) -> datetime | None:
        """Return when a person loses the turn that begins now. The last move is already stored."""
        return now + game.turn_time if game.turn_time else None

    def charge_time(self, game: G, time_used: timedelta | None) -> Json:
        """Return the state once the mover's `game_clock` has run, and before the move is judged."""
        state: Json = game.state
        return state

    def on_finish(self, game: G) -> None:
        """Update the players' records. `games.finishing` gives the order of locks."""

    def own_detail(self, move: Move) -> Json:
        """Return what only the player who made a move may see of it."""
        return {}

    def cause_of_end(self, game: Game, seat: Seat | None) -> str:
        """Tell a seat or a spectator why a game ended, if its score does not."""
        return ""

    def abridged(self, view: Json) -> Json:
        """Return the view after a move, less what would grow with the game's length."""
        return view

    def completed(self, view: Json, shown: Json) -> Json:
        """Undo `abridged`, from the view before the move."""
        return view

    def drawing(self, view: Json, shown: Json | None) -> Json:
        """Return the template's context for a view, less what is already shown."""
        return {}

    def page_context(self, game: G) -> Json:
        """Return what the page needs once, besides the view."""
        return {}

    def advice(self, game: G, question: str) -> Json:
        """Answer the player of a training game. This runs in a worker."""
        raise NotImplementedError(f"{game} gives no advice")

    def bot_command(self, game: G) -> str:
        raise NotImplementedError(f"{game} has no bot")


# The command that the site plays for a seat whose time has run out.
TIMEOUT = "timeout"
# The one that it plays for a seat whose player never opened the game, which calls it off.
NO_SHOW = "no-show"

_referees: dict[str, Referee[Any]] = {}
_readers: dict[str, Select[Game]] = {}


def register(kind: str, referee: Referee[Any]) -> None:
    _referees[kind] = referee
    _readers[kind] = Select(lambda: referee.games().filter(pk=GAME_ID))


def registered_kinds() -> list[str]:
    return list(_referees)


def is_solo(kind: str) -> bool:
    return _referees[kind].is_solo


def referee_of(game: Game) -> Referee[Game]:
    return _referees[game.kind]


def reloaded(game: Game) -> Game:
    """Return the game as it is now, as its own subclass."""
    for found in _readers[game.kind](id=game.pk):
        return found
    raise Game.DoesNotExist


def locked(game: G) -> G:
    """Return the game as it is now, as its own subclass, and lock it."""
    assert connection.in_atomic_block
    # On SQLite, the transaction has locked everything already.
    if connection.features.has_select_for_update:
        _lock(id=game.pk)
    return cast(G, reloaded(game))


@Select
def _lock() -> QuerySet[Game]:
    # The shared row alone, as whoever locks games in bulk takes only that one. It is read apart,
    # or PostgreSQL would return the subclass's row as it was before the wait.
    return Game.objects.select_for_update(no_key=True).only("pk").filter(pk=GAME_ID)
