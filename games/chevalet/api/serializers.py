from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.fields import BooleanField, CharField, ChoiceField, IntegerField, ListField

from accounts.api.serializers import Input, Output
from games.api.serializers import (
    AdviceSerializer,
    GameSummarySerializer,
    advice_serializers,
    game_serializers,
)
from games.chevalet.clocks import TURN_TIMES
from games.chevalet.engine import Ending
from games.chevalet.engine.clock import GAME_CLOCKS
from games.chevalet.engine.commands import Act
from games.chevalet.lexicons.models import WordList
from games.models import BotLevel, Kind
from games.referees import Json

ACTS = ["lay", "exchange", *map(str, Act)]
TURN_SECONDS = [int(time.total_seconds()) for time in TURN_TIMES]


def by_seat(help_text: str) -> ListField:
    return ListField(child=IntegerField(), help_text=f"By seat. {help_text}")


class TurnSerializer(Output):
    act = ChoiceField(ACTS, help_text="What is done.")
    word = CharField(allow_null=True, help_text="The main word laid, jokers in lower case.")
    coordinates = CharField(
        allow_null=True, help_text="Where that word begins: `H8` if across, `8H` if down."
    )
    cross_words = ListField(child=CharField(), allow_null=True, help_text="The other words made.")
    squares = ListField(child=CharField(), allow_null=True, help_text="Where the new tiles lie.")
    score = IntegerField(allow_null=True, help_text="What the tiles laid earn.")
    exchanged = IntegerField(source="count", allow_null=True, help_text="How many tiles go back.")


class ChevaletMoveSerializer(TurnSerializer):
    number = IntegerField(help_text="From 1.")
    seat = IntegerField(help_text="Who played it.")
    exchanged_tiles = CharField(
        source="tiles", allow_null=True, help_text="Which tiles go back, in my own exchanges."
    )
    taken_back = CharField(
        allow_null=True,
        help_text="At a strict table, the main word of a play that became a `pass`.",
    )
    unknown_words = ListField(
        child=CharField(), allow_null=True, help_text="The words for which it was taken back."
    )


class HintSerializer(TurnSerializer, AdviceSerializer):
    """What the expert bot would do."""

    command = CharField(help_text="The move to send.")


class ClockSerializer(Output):
    left_ms = ListField(
        child=IntegerField(allow_null=True),
        help_text="By seat, when this turn began. Below zero in overtime, and null for a bot.",
    )
    overtime_ms = IntegerField(help_text="How far below zero the game is lost.")
    penalty = IntegerField(help_text="The points that each minute begun below zero costs.")


class ChevaletGameSerializer(GameSummarySerializer):
    word_list = IntegerField(help_text="The id of the game's lexicon.")
    board = ListField(
        source="rows",
        child=CharField(),
        help_text="Rows A to O, of 15 squares each. `.` is empty, and lower case is a joker.",
    )
    rack = CharField(help_text="My tiles, `?` for a joker. Empty for a spectator, or if waiting.")
    bag_count = IntegerField(help_text="Tiles left in the bag.")
    scores = by_seat("The score so far, less penalties, and at the end less the deduction.")
    deductions = by_seat("The value of the tiles left on the rack, once the game has ended.")
    penalties = by_seat("The points lost in overtime.")
    timeouts = by_seat("Turns lost to the clock. The second, or a `game_clock`'s first, loses.")
    clock = ClockSerializer(allow_null=True, help_text="Null without a `game_clock`.")
    can_exchange = BooleanField(help_text="Whether the bag holds enough tiles for an exchange.")
    can_call_off = BooleanField(help_text="Whether `call-off` would still be accepted.")
    ending = ChoiceField(list(map(str, Ending)), allow_null=True, help_text="How it ended.")
    forfeited_by = IntegerField(allow_null=True, help_text="The seat that gave up or timed out.")
    rematch_offered_by = IntegerField(allow_null=True, help_text="The seat that offers a rematch.")
    moves = ChevaletMoveSerializer(many=True, help_text="Every move so far.")


class TableSerializer(GameSummarySerializer):
    word_list = IntegerField(help_text="The id of the game's lexicon.")

    def summary(self, game: Any) -> Json:
        return {**super().summary(game), "word_list": game.word_list_id}


class WordListInput(Input):
    word_list = IntegerField(
        required=False, help_text="A lexicon's id: its newest version is used. Else the default."
    )

    def validate_word_list(self, list_id: int) -> WordList:
        names = WordList.objects.filter(pk=list_id).values("name")
        if word_list := WordList.objects.offered().filter(name__in=names).first():
            return word_list
        raise ValidationError(_("Ce lexique n’est plus proposé."))


class TurnTimeInput(WordListInput):
    def validate_turn_seconds(self, seconds: int | None) -> timedelta | None:
        return timedelta(seconds=seconds) if seconds else None


class TermsSerializer(TurnTimeInput):
    turn_seconds = ChoiceField(
        TURN_SECONDS,
        source="turn_time",
        allow_null=True,
        required=False,
        help_text=(
            "The time for a turn, required without a `game_clock`. Null, for no clock, is refused "
            "at a public table."
        ),
    )
    game_clock = ChoiceField(
        list(GAME_CLOCKS), required=False, help_text="Minutes for the game, plus seconds a turn."
    )
    is_strict = BooleanField(default=False, help_text="An unknown word costs the turn.")

    def validate(self, attrs: Json) -> Json:
        if not attrs.keys() & {"turn_time", "game_clock"}:
            missing = self.fields["turn_seconds"].error_messages["required"]
            raise ValidationError({"turn_seconds": missing}, "required")
        return {"turn_time": None, **attrs}


class TableFilterSerializer(Input):
    all_terms = BooleanField(
        required=False, help_text="Also list the strict tables, and those with a `game_clock`."
    )


class NewTableSerializer(TermsSerializer):
    is_private = BooleanField(default=False, help_text="Only for whoever is given its code.")
    is_rated = BooleanField(default=False, help_text="Needs a key that may compete.")
    invitee = CharField(required=False, max_length=150, help_text="Challenge this player.")


class BotSerializer(Input):
    bot_level = ChoiceField(
        BotLevel.values,
        source="level",
        default=BotLevel.AMATEUR.value,
        help_text="From 1, a beginner, to 5.",
    )


class NewBotGameSerializer(TermsSerializer, BotSerializer):
    is_training = BooleanField(default=False, help_text="Allow hints.")


class SearchSerializer(TermsSerializer, BotSerializer):
    turn_seconds = ChoiceField(
        TURN_SECONDS, source="turn_time", required=False, help_text="Or else a `game_clock`."
    )
    is_rated = BooleanField(default=False, help_text="Needs a key that may compete.")


game_serializers[Kind.CHEVALET.value] = ChevaletGameSerializer
advice_serializers["hint"] = HintSerializer
