from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.shared.refusals import Refusal
from games import compute
from games.models import Game, Move, Outcome, Phrase, Seat, Status
from games.protocol import unreadable
from games.referees import NO_SHOW, Json, Referee, Ruling

from . import drawing
from .engine import Ending, IllegalPlay, Match, bots
from .engine.clock import PENALTY, Clock
from .engine.commands import Act, Command, Exchange, Lay, parse_command
from .engine.errors import UnknownWords
from .engine.squares import square_name
from .models import ChevaletGame, state_of
from .ratings.actions import changes_of, rate_game
from .ratings.records import count_game
from .wording import how_it_ended, refusal_for, unknown_words


class ChevaletReferee(Referee[ChevaletGame]):
    model = ChevaletGame
    page_template = "chevalet/game.html"
    update_template = "chevalet/update.html"
    questions = ("hint",)

    def games(self) -> QuerySet[ChevaletGame]:
        return super().games().select_related("word_list").defer("word_list__packed")

    def read(self, text: str) -> str:
        try:
            command = parse_command(text)
        except IllegalPlay as error:
            raise refusal_for(error) from error
        if command is Act.TIMEOUT:
            raise unreadable()
        return str(command)

    def first_state(self, game: ChevaletGame) -> Json:
        return state_of(game.opening)

    def judge(self, game: ChevaletGame, seat: Seat, command: str, now: datetime) -> Ruling:
        before = game.match
        parsed = Act.CALL_OFF if command == NO_SHOW else parse_command(command)
        if parsed is Act.CALL_OFF and game.is_attempt:
            raise Refusal("cannot_call_off", _("Un essai au championnat ne peut pas être annulé."))
        try:
            match = before.apply(seat.index, parsed, game.word_list.lexicon)
        except UnknownWords as error:
            raise unknown_words(error.words, game.word_list) from error
        except IllegalPlay as error:
            raise refusal_for(error) from error
        state, detail = state_of(match), _detail(parsed, match)
        if command == NO_SHOW:
            detail["is_no_show"] = True
        if not match.ending:
            return Ruling(state, Status.PLAYING, match.to_move, detail)
        if not match.has_result:
            return Ruling(state, Status.CALLED_OFF, None, detail)
        results = tuple((score, _outcome(match, index)) for index, score in enumerate(match.scores))
        return Ruling(state, Status.FINISHED, None, detail, results)

    def charge_time(self, game: ChevaletGame, time_used: timedelta | None) -> Json:
        return state_of(game.match.charge(time_used)) if game.game_clock else game.state

    def next_deadline(self, game: ChevaletGame, seat: Seat, now: datetime) -> datetime | None:
        if clock := game.clock:
            return now + clock.time_to_lose(seat.index)
        return super().next_deadline(game, seat, now)

    def on_finish(self, game: ChevaletGame) -> None:
        count_game(game)
        rate_game(game)

    def sight(self, game: ChevaletGame, seat: Seat | None) -> Json:
        match = game.match
        return {
            "rows": list(match.board.rows),
            # Not before the start, or a host could close tables until they liked their tiles.
            "rack": match.racks[seat.index] if seat and game.started_at else "",
            "bag_count": len(match.bag),
            "scores": list(match.scores),
            "points": list(match.points),
            "deductions": list(match.deductions),
            "penalties": list(match.penalties),
            "timeouts": list(match.timeouts),
            "clock": match.clock and _clock(game, match.clock),
            "can_exchange": match.can_exchange,
            "can_call_off": match.can_call_off and not game.is_attempt,
            "ending": match.ending and match.ending.value,
            "forfeited_by": match.forfeited_by,
            "word_list": game.word_list_id,
            "rematch_offered_by": _rematch_offered_by(game),
            "rating_changes": changes_of(game),
            "is_practice": game.is_training and game.two_ended_bag,
        }

    def own_detail(self, move: Move) -> Json:
        is_exchange = move.detail.get("act") == "exchange"
        return {"tiles": move.command.removeprefix("exchange ")} if is_exchange else {}

    def cause_of_end(self, game: Game, seat: Seat | None) -> str:
        if (index := game.state["forfeited_by"]) is None:
            return ""
        is_me = seat is not None and seat.index == index
        ending, name = Ending(game.state["ending"]), str(game.table[index])
        return how_it_ended(ending, name, is_me=is_me, game_clock=game.game_clock)

    def drawing(self, view: Json, shown: Json | None) -> Json:
        return drawing.changed_squares(view, shown)

    def page_context(self, game: ChevaletGame) -> Json:
        return {**drawing.whole_board(game.match.board), "phrases": Phrase.choices}

    def bot_command(self, game: ChevaletGame) -> str:
        level = game.table[game.match.to_move].bot_level or bots.MIDDLING
        return str(_choice(game, level, game.bot_version or bots.VERSION))

    def advice(self, game: ChevaletGame, question: str) -> Json:
        command = _choice(game, bots.EXPERT, bots.VERSION)
        before = game.match
        after = before.apply(before.to_move, command, game.word_list.lexicon)
        return {"command": str(command), **_detail(command, after)}


def _choice(game: ChevaletGame, level: int, version: int) -> Command:
    outlook = bots.Outlook.of(game.match)
    run = compute.run_apart if level == bots.MASTER else compute.run
    return run(bots.choose_command, outlook, game.word_list.lexicon, level, version)


def _clock(game: ChevaletGame, clock: Clock) -> Json:
    untimed = [seat.index for seat in game.table if seat.is_bot]
    return {
        "left_ms": [None if seat in untimed else left for seat, left in enumerate(clock.left_ms)],
        "overtime_ms": clock.overtime_ms,
        "penalty": PENALTY,
    }


def _rematch_offered_by(game: ChevaletGame) -> int | None:
    """Return the seat whose player waits at the next table."""
    rematch = game.rematch
    if rematch is None or rematch.status != Status.WAITING:
        return None
    return next(seat.index for seat in game.table if seat.player_id != rematch.invitee_id)


def _detail(command: Command, after: Match) -> Json:
    match command:
        case Lay() if after.unknown_words:
            assert after.last_play
            # A pass, to a program that knows nothing of strict tables.
            return {
                "act": "pass",
                "taken_back": after.last_play[0].word,
                "unknown_words": list(after.unknown_words),
            }
        case Lay(tiles):
            assert after.last_play
            play, effect = after.last_play
            return {
                "act": "lay",
                "word": play.word,
                "cross_words": effect.words[1:],
                "coordinates": play.coordinates,
                "squares": [square_name(square) for square, _letter in tiles],
                "score": effect.score,
            }
        case Exchange(tiles):
            return {"act": "exchange", "count": len(tiles)}
        case _:
            return {"act": command.value}


def _outcome(match: Match, seat: int) -> Outcome:
    if match.winner is None:
        return Outcome.DRAWN
    return Outcome.WON if match.winner == seat else Outcome.LOST
