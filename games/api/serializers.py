"""Games, as requests and sockets alike send them. Each kind of game adds its own fields."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework.fields import BooleanField, CharField, ChoiceField, DateTimeField, IntegerField

from accounts.api.serializers import Input, Output
from games import models
from games.events import is_awaiting, summary_of, with_names
from games.models import BotLevel, Kind, Outcome, Phrase, Status
from games.protocol import LAST_NUMBER
from games.referees import Json

# Each game's app adds its serializers here: for its games by kind, and for its advice by question.
game_serializers: dict[str, Any] = {}
advice_serializers: dict[str, Any] = {}


class ChoiceOrNull(ChoiceField):
    """For a column in which an empty text means that there is none."""

    def __init__(self, choices: list[str], *, help_text: str) -> None:
        super().__init__(choices, allow_null=True, help_text=help_text)

    def to_representation(self, value: Any) -> Any:
        return value or None


class SeatSerializer(Output):
    name = CharField(help_text="What to call the occupant. A bot's name is translated.")
    player = CharField(
        allow_null=True, help_text="The player's name. Null for a bot or a deleted account."
    )
    bot_level = ChoiceField(
        BotLevel.values, allow_null=True, help_text="From 1, a beginner, to 5. Null for a person."
    )
    score = IntegerField(allow_null=True, help_text="The final score, once the game is finished.")
    outcome = ChoiceOrNull(Outcome.values, help_text="Null until the game is finished.")
    phrase = ChoiceOrNull(Phrase.values, help_text="What they have just said.")
    is_awaited = BooleanField(
        help_text="Has not opened the game, so no clock runs. Once it is called off, that is why."
    )


def clock_of(view: Json) -> Json:
    """A clock that waits shows a whole turn: a program can count on that long, and no longer."""
    if not is_awaiting(view):
        return {"open_by": None}
    if not view["turn_ms"]:
        return {"open_by": view["deadline"]}
    deadline = timezone.now() + timedelta(milliseconds=view["turn_ms"])
    return {
        "open_by": view["deadline"],
        "deadline": deadline.isoformat(),
        "remaining_ms": view["turn_ms"],
    }


class GameSummarySerializer(Output):
    code = CharField(help_text="Names the game. Its page is /games/{code}/.")
    kind = ChoiceField(Kind.values, help_text="Which game it is.")
    status = ChoiceField(Status.values, help_text="`waiting` is for an opponent.")
    move_count = IntegerField(source="number", help_text="Moves played. The next is one more.")
    seats = SeatSerializer(
        many=True, help_text="Who plays. A seat's number is its index in this list."
    )
    my_seat = IntegerField(source="seat", allow_null=True, help_text="Null for a spectator.")
    to_move = IntegerField(allow_null=True, help_text="The seat whose turn it is, while playing.")
    invitee = CharField(allow_null=True, help_text="Whom the empty seat is kept for.")
    turn_seconds = IntegerField(allow_null=True, help_text="The time for a turn, if limited.")
    game_clock = CharField(
        allow_null=True, help_text="Or the minutes for the game, plus seconds a turn: `10+5`."
    )
    deadline = DateTimeField(
        allow_null=True,
        help_text=(
            "When the running turn is lost, or with a `game_clock`, the game. While a seat is "
            "awaited, a whole turn from now, or with a `game_clock`, `open_by`."
        ),
    )
    remaining_ms = IntegerField(allow_null=True, help_text="Until then, by the server's clock.")
    open_by = DateTimeField(
        allow_null=True, help_text="While a seat is awaited: when the game will be called off."
    )
    is_private = BooleanField(help_text="Neither listed nor open to spectators.")
    is_training = BooleanField(help_text="Advice is allowed, and the result counts for nothing.")
    is_rated = BooleanField(help_text="The result changes the players' ratings.")
    is_strict = BooleanField(help_text="An unknown word is not refused, but costs the turn.")
    is_attempt = BooleanField(help_text="An attempt in the championship.")
    started_at = DateTimeField(allow_null=True, help_text="Null until all seats are taken.")
    ended_at = DateTimeField(allow_null=True, help_text="Null until the game is over.")

    def to_representation(self, instance: models.Game | Json) -> Json:
        view = instance if isinstance(instance, dict) else self.summary(instance)
        turn_seconds = view["turn_ms"] and view["turn_ms"] // 1000
        terms = {"turn_seconds": turn_seconds, "game_clock": view["game_clock"] or None}
        return super().to_representation({**view, **clock_of(view), **terms})

    def summary(self, game: models.Game) -> Json:
        # Lists come `with_seats()`, and must make no query for each game.
        game.table = list(game.seats.all())
        return with_names(summary_of(game, game.seat_of(self.context["request"].user)))


class AdviceSerializer(Output):
    question = CharField(help_text="What was asked.")
    move_count = IntegerField(source="number", help_text="Moves played when it was asked.")


GameSerializer = PolymorphicProxySerializer("Game", lambda: game_serializers, "kind", many=False)
AnyAdviceSerializer = PolymorphicProxySerializer(
    "Advice", lambda: advice_serializers, "question", many=False
)


def game_data(view: Json) -> Json:
    return dict(game_serializers[view["kind"]](view).data)


def advice_data(advice: Json) -> Json:
    return dict(advice_serializers[advice["question"]](advice).data)


class GameFilterSerializer(Input):
    kind = ChoiceField(Kind.values, required=False, help_text="Only the games of this kind.")
    status = ChoiceField(Status.values, required=False, help_text="Only those in this state.")


class HistoryFilterSerializer(Input):
    kind = ChoiceField(Kind.values, required=False, help_text="Only the games of this kind.")
    is_shared = BooleanField(required=False, help_text="Only those against me.")


class NewMoveSerializer(Input):
    number = IntegerField(
        min_value=1, max_value=LAST_NUMBER, help_text="One more than the game's `move_count`."
    )
    command = CharField(
        max_length=100,
        help_text=(
            "Chevalet: `lay H8=O H9=u` (rows A to O, columns 1 to 15, a joker in lower case), "
            "`exchange ?KW`, `pass`, `resign` or `call-off`. FreeCell: a source and a destination "
            "(`1` to `8`, `a` to `d`, `h`) as in `7a`; `72v3` for three cards into an empty "
            "column; a final `+` for auto-play; `quit`; and in training, `goto 12`."
        ),
    )


class NewPhraseSerializer(Input):
    phrase = ChoiceField(Phrase.values, help_text="What to say.")


class NewQuestionSerializer(Input):
    question = CharField(
        max_length=20, help_text="`hint` in Chevalet; `solution` or `mistake` in FreeCell."
    )
