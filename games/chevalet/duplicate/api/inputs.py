"""What the API takes to start a game of duplicate, and to run it."""

from rest_framework.fields import BooleanField, CharField, ChoiceField, DateField, IntegerField

from accounts.api.serializers import Input
from games.chevalet.api.serializers import TurnTimeInput, WordListInput
from games.protocol import LAST_NUMBER

from ..clocks import TURN_TIMES
from ..models import Variant

SECONDS = [int(time.total_seconds()) for time in TURN_TIMES]
SHEET = "A game from elsewhere: a turn a line, with its rack, its word and its square."


class NewDuplicateSerializer(TurnTimeInput):
    variant = ChoiceField(
        Variant.values, default=Variant.NORMAL.value, help_text="A sheet has its own."
    )
    is_strict = BooleanField(default=False, help_text="Hold an unknown word, and score it 0.")
    sheet = CharField(required=False, trim_whitespace=False, help_text=SHEET)


class NewRoomSerializer(NewDuplicateSerializer):
    turn_seconds = ChoiceField(SECONDS, source="turn_time", help_text="The time for a turn.")
    is_private = BooleanField(default=True, help_text="Only for whoever is given its code.")
    runs_by_itself = BooleanField(default=False, help_text="Start each turn but the first unasked.")
    host_plays = BooleanField(default=True, help_text="Put me in the ranking.")


class NewGameAloneSerializer(NewDuplicateSerializer):
    turn_seconds = ChoiceField(
        SECONDS, source="turn_time", allow_null=True, default=None, help_text="Null for no limit."
    )
    is_topping = BooleanField(default=False, help_text="Look for each top, against the clock.")
    replays_room = CharField(required=False, max_length=10, help_text="A finished room's code.")
    replays_day = DateField(required=False, help_text="The date of a day that has closed.")


class RoomFilterSerializer(Input):
    mine = BooleanField(required=False, help_text="List my own games, finished or not, instead.")


class RoomMoveSerializer(Input):
    number = IntegerField(min_value=1, max_value=LAST_NUMBER, help_text="The turn that it is for.")
    command = CharField(max_length=100, help_text="docs/developing/formats.md lists them.")


class NewPaperPlayerSerializer(Input):
    name = CharField(max_length=150, help_text="A guest's, or that of a player in the room.")


class NewSlipSerializer(Input):
    number = IntegerField(min_value=1, max_value=LAST_NUMBER, help_text="A turn that has ended.")
    slip = CharField(
        source="text", allow_blank=True, help_text="`H4 FABLE`, `28`, or empty to wipe."
    )


class NewSheetSerializer(WordListInput):
    sheet = CharField(trim_whitespace=False, help_text=SHEET)
