"""A finished game beside its analysis, as pages and the API show it."""

from dataclasses import dataclass
from itertools import zip_longest

from accounts.models import Player
from games.chevalet.engine import Match
from games.chevalet.engine.review import Choice, Findings, Turn
from games.chevalet.models import ChevaletGame
from games.models import Seat

from .access import check_may_review
from .models import ready_findings
from .turns import turns_of

MISSES_SHOWN = 3


@dataclass(frozen=True)
class ReviewedTurn:
    number: int
    seat: int
    name: str
    rack: str
    # The board before the turn.
    rows: tuple[str, ...]
    # Each seat's points after it.
    points: tuple[int, int]
    played: Choice
    # The rest is empty until the analysis is ready.
    best: list[Choice]
    expert: Choice | None

    @property
    def total(self) -> int:
        return self.points[self.seat]

    @property
    def best_score(self) -> int:
        return max(choice.score for choice in (self.played, *self.best))

    @property
    def missed(self) -> int:
        return self.best_score - self.played.score

    @property
    def answers(self) -> list[Choice]:
        """The best words, then the expert's choice if it is none of them."""
        is_apart = self.expert not in self.best
        return [*self.best, self.expert] if self.expert and self.best and is_apart else self.best


@dataclass(frozen=True)
class Summary:
    seat: int
    name: str
    # After the rack's deduction, and any penalty for time.
    score: int
    turns: list[ReviewedTurn]

    @property
    def points(self) -> int:
        return sum(turn.played.score for turn in self.turns)

    @property
    def possible(self) -> int:
        return sum(turn.best_score for turn in self.turns)

    @property
    def share(self) -> int | None:
        """A percentage, rounded down so that 100 means no point missed."""
        return 100 * self.points // self.possible if self.possible else None

    @property
    def best_found(self) -> int:
        return sum(1 for turn in self.turns if turn.played.word and not turn.missed)

    @property
    def biggest_misses(self) -> list[ReviewedTurn]:
        misses = [turn for turn in self.turns if turn.missed]
        return sorted(misses, key=lambda turn: -turn.missed)[:MISSES_SHOWN]


@dataclass(frozen=True)
class Review:
    # The seat of whoever is looking, if they played.
    seat: int | None
    is_ready: bool
    turns: list[ReviewedTurn]
    # By seat. Until the analysis is ready, only names, scores and points mean anything.
    summaries: list[Summary]
    end: Match


def review_of(player: Player, game: ChevaletGame) -> Review:
    """Return the game at once, with its analysis if `ask_for_analysis` has led to one."""
    seat = check_may_review(player, game)
    history, end = turns_of(game)
    findings = ready_findings(game, history)
    turns = [_reviewed(game, *pair) for pair in zip_longest(history, findings or [])]
    summaries = [_summary(each, turns, end) for each in game.table]
    return Review(seat.index if seat else None, findings is not None, turns, summaries, end)


def _reviewed(game: ChevaletGame, turn: Turn, findings: Findings | None) -> ReviewedTurn:
    return ReviewedTurn(
        number=turn.number,
        seat=turn.seat,
        name=str(game.table[turn.seat]),
        rack=turn.rack,
        rows=turn.before.board.rows,
        points=turn.after.points,
        played=turn.played,
        best=findings.best if findings else [],
        expert=findings.expert if findings else None,
    )


def _summary(seat: Seat, turns: list[ReviewedTurn], end: Match) -> Summary:
    own = [turn for turn in turns if turn.seat == seat.index]
    return Summary(seat.index, str(seat), end.scores[seat.index], own)
