from rest_framework.fields import BooleanField, CharField, ChoiceField, IntegerField, ListField

from accounts.api.serializers import Input, Output, PlayerName
from games.api.serializers import (
    AdviceSerializer,
    GameSummarySerializer,
    advice_serializers,
    game_serializers,
)
from games.freecell import engine
from games.freecell.engine.deals import LAST_NUMBER
from games.freecell.engine.grades import Grade
from games.models import Kind
from games.referees import Json

GRADES = list(map(str, Grade))


class PositionSerializer(Output):
    """A card is its rank (A, 2 to 9, T, J, Q, K) and its suit (C, D, H, S), as in `7D`."""

    columns = ListField(
        child=ListField(child=CharField()),
        help_text="Columns 1 to 8, each with its free card last.",
    )
    cells = ListField(child=CharField(allow_null=True), help_text="Cells a to d. Null is empty.")
    foundations = ListField(
        child=IntegerField(), help_text="The cards home in clubs, diamonds, hearts and spades."
    )

    def to_representation(self, instance: str) -> Json:
        return super().to_representation(engine.Position.parse(instance))


class FreeCellGameSerializer(GameSummarySerializer):
    deal_number = IntegerField(allow_null=True, help_text="Null for a championship's deal.")
    position = PositionSerializer(help_text="Where the cards lie.")
    counted_moves = IntegerField(help_text="The moves that cost points.")
    seconds = IntegerField(help_text="Since the deal, and at the end, the time that was charged.")
    score = IntegerField(help_text="What the game is worth as it stands.")
    opening = PositionSerializer(
        allow_null=True,
        help_text="The deal. Null until the game, and its round if any, is over, save in training.",
    )
    line = ListField(
        child=CharField(),
        allow_null=True,
        help_text="The moves from `opening`, when that is given.",
    )
    cursor = IntegerField(
        allow_null=True, help_text="How many of them lead to `position`. The others were undone."
    )


class SolutionSerializer(AdviceSerializer):
    """Whether the position can be won, and how."""

    verdict = ChoiceField(["winnable", "lost", "unsure"], help_text="`unsure`: time ran out.")
    moves = ListField(child=CharField(), help_text="Commands that win, if it is `winnable`.")


class MistakeSerializer(AdviceSerializer):
    """Where the game went wrong."""

    cursor = IntegerField(help_text="`goto` this leads to the last position proved winnable.")
    is_certain = BooleanField(help_text="False if the solver could not tell about the next one.")


class DealScoreSerializer(Output):
    rank = IntegerField(help_text="From 1.")
    name = PlayerName(source="player__username", help_text="The player's name.")
    score = IntegerField(source="best", help_text="Their best on this deal.")
    tries = IntegerField(help_text="How many times they have finished it.")


class DealSerializer(Output):
    number = IntegerField(help_text="As in Microsoft's FreeCell.")
    grade = ChoiceField(GRADES, allow_null=True, help_text="Null if it has not been graded.")
    scores = DealScoreSerializer(
        many=True, help_text="The best players' scores, then mine if it is lower."
    )


class BestSerializer(Output):
    game = CharField(source="code", allow_null=True, help_text="Its code. Null if it is not mine.")
    score = IntegerField(help_text="What the game was worth.")
    counted_moves = IntegerField(source="moves", help_text="The moves that cost points.")
    seconds = IntegerField(help_text="The time that was charged.")


class FreeCellRecordsSerializer(Output):
    played = IntegerField(help_text="Games finished, training aside.")
    won = IntegerField(help_text="Games won.")
    streak = IntegerField(help_text="Games won since the last that was not.")
    longest_streak = IntegerField(help_text="The most games won in a row.")
    best_score = BestSerializer(allow_null=True, help_text="The game with the highest score.")
    quickest = BestSerializer(allow_null=True, help_text="The win in the least time.")
    shortest = BestSerializer(allow_null=True, help_text="The win in the fewest moves.")


class NewFreeCellGameSerializer(Input):
    deal_number = IntegerField(
        source="number",
        required=False,
        min_value=1,
        max_value=LAST_NUMBER,
        help_text="Without it, a deal that can be won is drawn.",
    )
    grade = ChoiceField(GRADES, required=False, help_text="How hard a drawn deal should be.")
    is_training = BooleanField(default=False, help_text="Allow `goto` and advice.")


game_serializers[Kind.FREECELL.value] = FreeCellGameSerializer
advice_serializers.update(solution=SolutionSerializer, mistake=MistakeSerializer)
