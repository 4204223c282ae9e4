from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateField,
    DateTimeField,
    IntegerField,
    ListField,
    SerializerMethodField,
)

from accounts.api.serializers import Input, Output, PlayerName
from championship import models
from championship.boards import BOARDS
from games.models import Kind


class ContestSerializer(Output):
    id = IntegerField(help_text="Greater for a later one.")
    closes_at = DateTimeField(help_text="What ends at this moment or later does not count.")
    closed_at = DateTimeField(allow_null=True, help_text="When the ranking became final.")
    prizes = ListField(child=IntegerField(), help_text="Tokens for the first, second and third.")


class RoundSerializer(ContestSerializer):
    kind = ChoiceField(list(BOARDS), help_text="Which game's championship it is part of.")
    quest = IntegerField(source="quest_id", help_text="The id of the quest that it counts towards.")
    opened_at = DateTimeField(help_text="When it opened.")
    is_closing_soon = BooleanField(help_text="From 45 minutes before `closes_at`.")
    is_void = BooleanField(help_text="Staff have cancelled and refunded it.")
    entry_fee = IntegerField(help_text="Tokens for one attempt.")
    attempts_allowed = IntegerField(help_text="For each player.")
    turn_seconds = SerializerMethodField(help_text="The time for a turn. Null in FreeCell.")
    word_list = IntegerField(
        source="word_list_id", allow_null=True, help_text="The lexicon's id. Null in FreeCell."
    )
    seed_hash = CharField(help_text="The SHA-256 of the seed, from which the board follows.")
    seed = CharField(source="public_seed", allow_null=True, help_text="Null until it has closed.")

    def get_turn_seconds(self, round_: models.Round) -> int | None:
        return 60 * round_.turn_minutes if round_.kind == Kind.CHEVALET else None


class AttemptSerializer(Output):
    number = IntegerField(help_text="From 1, for each player and round.")
    game = CharField(source="game.code", help_text="The code of its game.")
    score = IntegerField(allow_null=True, help_text="Null while it runs.")
    ended_at = DateTimeField(allow_null=True, help_text="Null while it runs.")
    counts = BooleanField(help_text="Whether it has ended, and in time.")


class StandingSerializer(Output):
    rank = IntegerField(help_text="From 1. Ties go to the score reached first.")
    name = CharField(source="player", help_text="The player's name.")
    score = IntegerField(help_text="That of their best attempt.")
    prize = IntegerField(help_text="Tokens won. 0 while the round is open.")
    quest_points = IntegerField(help_text="Points for the quest. 0 while the round is open.")


class QuestSerializer(ContestSerializer):
    month = DateField(help_text="The month's first day.")


class QuestStandingSerializer(Output):
    rank = IntegerField(help_text="From 1.")
    name = PlayerName(source="player__username", help_text="The player's name.")
    points = IntegerField(source="total", help_text="Summed over the month's closed rounds.")


class TrophySerializer(Output):
    quest = IntegerField(source="quest.id", help_text="The id of the quest.")
    month = DateField(source="quest.month", help_text="The month's first day.")
    rank = IntegerField(allow_null=True, help_text="Null if I may not see the quest's ranking.")


class CareerSerializer(Output):
    kind = ChoiceField(list(BOARDS), help_text="Which game's championship.")
    rounds = IntegerField(help_text="Closed rounds in which they were ranked.")
    firsts = IntegerField(help_text="First places.")
    seconds = IntegerField(help_text="Second places.")
    thirds = IntegerField(help_text="Third places.")
    best_rank = IntegerField(help_text="From 1.")
    best_score = IntegerField(help_text="Their highest in a closed round.")


class HonoursSerializer(Output):
    trophies = TrophySerializer(source="cups", many=True, help_text="Won in the monthly quests.")
    careers = CareerSerializer(
        many=True, help_text="One for each championship that they were ranked in."
    )
    hidden_kinds = ListField(
        child=ChoiceField(list(BOARDS)),
        help_text="The championships left out, as I have finished no game in them.",
    )


class RoundFilterSerializer(Input):
    kind = ChoiceField(list(BOARDS), required=False, help_text="Only this game's rounds.")
    is_open = BooleanField(required=False, help_text="Only the open rounds, or only the others.")


class NewAttemptSerializer(Input):
    accepts_lateness = BooleanField(
        default=False,
        help_text="Needed if the round `is_closing_soon`: a late attempt is not refunded.",
    )
