from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.shared.refusals import Refusal
from games import compute
from games.models import Outcome, Seat, Status
from games.referees import Json, Referee, Ruling

from . import drawing
from .engine import IllegalMove, solve
from .engine.coach import find_turning_point
from .engine.record import GoTo, parse_command
from .models import FreeCellGame, state_of
from .records import count_game
from .wording import refusal_for

SECONDS_FOR_A_VERDICT = 2
# A turning point takes up to a dozen searches.
SECONDS_FOR_A_PROBE = 0.8


class FreeCellReferee(Referee[FreeCellGame]):
    model = FreeCellGame
    page_template = "freecell/game.html"
    update_template = "freecell/game.html#update"
    is_solo = True
    questions = ("solution", "mistake")

    def read(self, text: str) -> str:
        try:
            return str(parse_command(text))
        except IllegalMove as error:
            raise refusal_for(error) from error

    def first_state(self, game: FreeCellGame) -> Json:
        return state_of(game.opening, may_undo=game.is_training)

    def judge(self, game: FreeCellGame, seat: Seat, command: str, now: datetime) -> Ruling:
        parsed, elapsed = parse_command(command), _seconds_since_deal(game, now)
        if isinstance(parsed, GoTo) and not game.is_training:
            raise Refusal("not_training", _("On ne revient en arrière qu’à l’entraînement."))
        try:
            record = game.record.apply(parsed, elapsed=elapsed)
        except IllegalMove as error:
            raise refusal_for(error) from error
        state = state_of(record, may_undo=game.is_training)
        progress, detail = record.progress, {"elapsed": elapsed}
        if not progress.is_over:
            return Ruling(state, Status.PLAYING, seat.index, detail)
        outcome = Outcome.WON if progress.position.is_won else Outcome.LOST
        return Ruling(state, Status.FINISHED, None, detail, ((progress.score, outcome),))

    def on_finish(self, game: FreeCellGame) -> None:
        count_game(game)

    def sight(self, game: FreeCellGame, seat: Seat | None) -> Json:
        progress, state = game.progress, game.state
        may_go_back = game.is_training or (game.is_over and not game.is_sealed)
        return {
            "deal_number": game.deal_number,
            "is_practice": game.is_training and game.deal_number is None,
            "position": state["position"],
            "counted_moves": progress.moves,
            "elapsed": progress.elapsed,
            "has_quit": progress.has_quit,
            "seconds": (
                progress.seconds if game.is_over else _seconds_since_deal(game, timezone.now())
            ),
            "score": progress.score,
            "cards_home": progress.position.cards_home,
            "is_won": progress.position.is_won,
            **{
                name: state[name] if may_go_back else None for name in ("opening", "line", "cursor")
            },
        }

    def abridged(self, view: Json) -> Json:
        # A move changes at most the line's last turn. An ending may be the first to show it.
        if view["is_over"] or not view["line"]:
            return view
        rest = {name: value for name, value in view.items() if name != "line"}
        return {**rest, "line_end": {"kept": len(view["line"]) - 1, "last": view["line"][-1]}}

    def completed(self, view: Json, shown: Json) -> Json:
        if (end := view.get("line_end")) is None:
            return view
        rest = {name: value for name, value in view.items() if name != "line_end"}
        return {**rest, "line": [*shown["line"][: end["kept"]], end["last"]]}

    def page_context(self, game: FreeCellGame) -> Json:
        return drawing.piles_of(game.progress.position)

    def advice(self, game: FreeCellGame, question: str) -> Json:
        record = game.record
        position = record.progress.position
        if question == "mistake":
            positions = [progress.position for progress in record.history(record.cursor)]
            point = compute.run(find_turning_point, positions, seconds=SECONDS_FOR_A_PROBE)
            return {"position": str(position), **point._asdict()}
        result = compute.run(solve, position, seconds=SECONDS_FOR_A_VERDICT)
        moves = list(map(str, result.moves))
        return {"position": str(position), "verdict": result.verdict, "moves": moves}


def _seconds_since_deal(game: FreeCellGame, now: datetime) -> int:
    return max(0, int((now - (game.started_at or now)).total_seconds()))
