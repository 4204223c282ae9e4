"""What the API says of a room. `sight` decides what may be seen."""

from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateField,
    DateTimeField,
    FloatField,
    IntegerField,
    ListField,
    SerializerMethodField,
)

from accounts.api.serializers import Output, PlayerName

from ..models import Mode, Phase, Room, Variant
from ..results import Line

NAME = "Null for a deleted account."
RACK = "As clubs write it: `EEL+IJXA` is kept then drawn, and `-RLUIAOT` a rack drawn afresh."


class DuplicatePlaySerializer(Output):
    word = CharField(help_text="The main word, jokers in lower case. Empty on a bare slip.")
    coordinates = CharField(help_text="Where it begins: `H8` if across, `8H` if down.")
    score = IntegerField(help_text="What its tiles add up to.")


class HeldAnswerSerializer(DuplicatePlaySerializer):
    command = CharField(help_text="The `lay` command that makes it.")


class ScoredAnswerSerializer(HeldAnswerSerializer):
    points = IntegerField(help_text="What it earned: 0 for an unknown word in a strict game.")
    is_top = BooleanField(help_text="Whether that is as much as the top.")
    is_solo = BooleanField(help_text="Whether it earned the bonus for a solo.")


class SoloSerializer(Output):
    name = CharField(allow_null=True, help_text=NAME)
    points = IntegerField(help_text="The best score of the turn, before the bonus.")


class TopSerializer(DuplicatePlaySerializer):
    number = IntegerField(help_text="Its turn.")
    written_rack = CharField(help_text=RACK)
    squares = ListField(child=CharField(), help_text="Where its tiles lie.")
    found_by = IntegerField(help_text="How many players scored as much.")
    slips_awaited = IntegerField(
        help_text="Until they are typed, `found_by` and `solo` may change."
    )
    solo = SoloSerializer(allow_null=True, help_text="Who had the turn's solo.")


class LeaderSerializer(Output):
    id = IntegerField(help_text="The participant's.")
    rank = IntegerField(help_text="Equal totals share one.")
    name = CharField(allow_null=True, help_text=NAME)
    total = IntegerField(help_text="Over the turns that have ended.")
    points = IntegerField(allow_null=True, help_text="On the last of them.")


class CluesSerializer(Output):
    score = IntegerField(allow_null=True, help_text="The top's, from `clue 1`.")
    length = IntegerField(allow_null=True, help_text="That of its word, from `clue 2`.")
    coordinates = CharField(allow_null=True, help_text="From `clue 3`.")
    word = CharField(allow_null=True, help_text="From `clue 4`.")


class ToppingSerializer(Output):
    time_ms = IntegerField(help_text="Taken on the turns that have ended, clues included.")
    penalty_ms = IntegerField(help_text="What this turn's clues add.")
    clues = CluesSerializer(help_text="What they tell.")
    next_clue_seconds = IntegerField(allow_null=True, help_text="What one more would add.")


class OwnPlaceSerializer(Output):
    id = IntegerField(help_text="The participant's.")
    rank = IntegerField(help_text="Equal totals share one.")
    total = IntegerField(help_text="Over the turns that have ended.")
    first_turn = IntegerField(help_text="The first that I could play.")
    has_left = BooleanField(help_text="Whether turns have stopped waiting for me.")
    is_done = BooleanField(help_text="Whether I have sent `done` on this turn.")
    held = HeldAnswerSerializer(allow_null=True, help_text="My play for the turn under way.")
    last = ScoredAnswerSerializer(allow_null=True, help_text="That of the last turn to end.")
    topping = ToppingSerializer(allow_null=True, help_text="Null in other modes.")


class AttendanceSerializer(Output):
    players = IntegerField(help_text="In the ranking.")
    present = IntegerField(help_text="Those of them who have not left.")
    done = IntegerField(help_text="Those who are done with this turn.")
    is_host_here = BooleanField(help_text="If not, any player may send `let-run`.")


class RoomTermsSerializer(Output):
    code = CharField(help_text="Whoever has it may join, unless the game is played alone.")
    mode = ChoiceField(Mode.values, help_text="In a room, alone, or alone against the clock.")
    is_private = BooleanField(help_text="Whether it is left out of the list of open rooms.")
    is_strict = BooleanField(help_text="Whether an unknown word is held, and scores 0.")
    evening = DateField(allow_null=True, help_text="Set for my game of that day.")
    phase = ChoiceField(Phase.values, help_text="`showing` is between two turns.")
    number = IntegerField(help_text="The turn being played or shown, from 1.")


class RoomSummarySerializer(RoomTermsSerializer):
    host = PlayerName(source="host.username", help_text="Who runs it.")
    variant = ChoiceField(Variant.values, source="draw.variant", help_text="With a joker or not.")
    turn_seconds = SerializerMethodField(help_text="Null if there is no limit.")
    created_at = DateTimeField(help_text="When it was opened.")

    def get_turn_seconds(self, room: Room) -> int | None:
        return int(room.turn_time.total_seconds()) if room.turn_time else None


class RoomSerializer(RoomTermsSerializer):
    host = CharField(allow_null=True, help_text=f"Who runs it. {NAME}")
    is_host = BooleanField(help_text="Whether I do.")
    variant = ChoiceField(Variant.values, help_text="With a joker in each rack, or not.")
    word_list = IntegerField(help_text="The id of its lexicon.")
    runs_by_itself = BooleanField(help_text="Whether each turn starts without the host.")
    is_drawn = BooleanField(help_text="Until then, a moment after it opens, it cannot start.")
    is_paused = BooleanField(help_text="Whether its clock is stopped.")
    turn_ms = IntegerField(allow_null=True, help_text="The time for a turn.")
    remaining_ms = IntegerField(allow_null=True, help_text="In this turn, or until the next.")
    board = ListField(source="rows", child=CharField(), help_text="With the tops so far.")
    rack = CharField(help_text="This turn's tiles, `?` for a joker.")
    written_rack = CharField(help_text=RACK)
    top = TopSerializer(allow_null=True, help_text="That of the last turn to end.")
    tops_total = IntegerField(help_text="The sum of the tops so far.")
    standings = LeaderSerializer(many=True, help_text="The first 10, or 40 for the host.")
    attendance = AttendanceSerializer(help_text="A socket is not told when only this changes.")
    me = OwnPlaceSerializer(allow_null=True, help_text="Null unless I have joined.")


class ResultLineSerializer(Output):
    id = IntegerField(help_text="The participant's.")
    room = CharField(help_text="The code under which to ask for their answers.")
    rank = IntegerField(help_text="Equal totals share one.")
    name = CharField(help_text="A player's, or a guest's.")
    is_on_paper = BooleanField(help_text="Whether the host types their slips.")
    total = IntegerField(help_text="With the bonuses for solos.")
    negative = IntegerField(help_text="The total, less the sum of the tops.")
    percentage = FloatField(help_text="Of the sum of the tops.")
    tops_found = IntegerField(help_text="Turns on which they scored as much as the top.")
    solos = IntegerField(help_text="Turns on which they alone had the best score.")
    time_ms = SerializerMethodField(help_text="In topping, the time taken. Otherwise 0.")

    def get_time_ms(self, line: Line) -> int:
        return round(line.time_used.total_seconds() * 1000)


class EndedTurnSerializer(Output):
    number = IntegerField(help_text="From 1.")
    written_rack = CharField(source="turn.rack", help_text=RACK)
    top = DuplicatePlaySerializer(source="turn.top", help_text="The play that was laid.")
    found_by = IntegerField(help_text="How many players scored as much.")


class SlipCorrectionSerializer(Output):
    participant = IntegerField(source="participant_id", help_text="Whose slip it is.")
    number = IntegerField(help_text="Its turn.")
    before = CharField(help_text="As in `H4 FABLE 28`. Empty if there was none.")
    after = CharField(help_text="Empty if it was wiped.")
    made_at = DateTimeField(help_text="When it was changed.")


class DuplicateResultsSerializer(Output):
    tops_total = IntegerField(help_text="The sum of the tops of `turns`.")
    turns = EndedTurnSerializer(many=True, help_text="Those that have ended.")
    ranking = ResultLineSerializer(source="lines", many=True, help_text="Everyone, the best first.")
    corrections = SlipCorrectionSerializer(many=True, help_text="Slips that the host has changed.")


class NumberedAnswerSerializer(ScoredAnswerSerializer):
    number = IntegerField(help_text="Its turn.")


class PaperPlayerSerializer(Output):
    id = IntegerField(help_text="The participant's.")
    name = CharField(source="__str__", help_text="As the ranking shows it.")


class ReceiptSerializer(Output):
    answer = NumberedAnswerSerializer(allow_null=True, help_text="Null if the slip was wiped.")
    miscounted_as = IntegerField(allow_null=True, help_text="The slip's score, if it was wrong.")


class SheetTurnSerializer(Output):
    written_rack = CharField(source="rack", help_text=RACK)
    top = DuplicatePlaySerializer(help_text="The sheet's play.")
    better = DuplicatePlaySerializer(allow_null=True, help_text="Our list's top, if it is higher.")
    unknown_words = ListField(child=CharField(), help_text="Words of the play that our list lacks.")


class SheetGameSerializer(Output):
    variant = ChoiceField(Variant.values, help_text="As the sheet shows.")
    turns = SheetTurnSerializer(many=True, help_text="In order.")


class DaySerializer(Output):
    evening = DateField(help_text="The date on which it closes.")
    closes_at = DateTimeField(help_text="A game must end before then to be ranked.")
    word_list = IntegerField(source="word_list_id", help_text="The id of its lexicon.")
    seed_hash = CharField(help_text="The SHA-256 of its seed.")
    seed = CharField(source="public_seed", allow_null=True, help_text="Null until it closes.")
