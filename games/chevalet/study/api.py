"""Searches and drills in the API. Both need a key, since they close during some games."""

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    IntegerField,
    ListField,
    SerializerMethodField,
)
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.pagination import Pages
from accounts.api.serializers import Input, Output
from accounts.shared.refusals import Refusal
from games.chevalet.engine.spelling import LONGEST_WORD
from games.chevalet.lexicons.api import list_with

from . import drills
from .decks import Deck, deck_named
from .searches import Search, search

DECK = OpenApiParameter("deck", location="path", enum=Deck.values, description="A deck's `id`.")


def question(help_text: str) -> CharField:
    return CharField(required=False, allow_blank=True, help_text=help_text)


class SearchSerializer(Input):
    letters = question("Words that use all these tiles. `?` is a joker.")
    pattern = question("Words that match: `?` stands for one letter, and `*` for any number.")
    shorter = question("Words that use only some of these tiles, the longest first.")
    plus_one = question("Words that use all these tiles and one more letter.")
    front_hooks = question("Words made of one letter and then this word.")
    back_hooks = question("Words made of this word and then one letter.")
    benjamins = question("Words made of three letters and then this word.")
    length = IntegerField(
        required=False, min_value=2, max_value=LONGEST_WORD, help_text="Only words this long."
    )


class FoundWordSerializer(Output):
    word = CharField(help_text="As tiles spell it: capitals, without accents.")


class DeckSerializer(Output):
    id = ChoiceField(Deck.values, source="deck.value", help_text="For its addresses.")
    name = CharField(source="deck.label", help_text="In the player's language.")
    seen = IntegerField(help_text="The racks that I have tried.")
    due = IntegerField(help_text="Those of them that it is time to try again.")


class DrillSerializer(Output):
    rack = CharField(source="card.rack", help_text="Its letters, sorted.")
    number = IntegerField(source="card.number", help_text="Which try at this rack, from 1.")
    rank = IntegerField(help_text="Its place in the deck: 1 is the likeliest to be drawn.")
    word_list = IntegerField(source="word_list.pk", help_text="The lexicon that judges.")
    word_count = SerializerMethodField(help_text="How many words there are to find.")
    found = ListField(child=CharField(), help_text="Those found in this try.")
    is_graded = BooleanField(source="card.is_graded", help_text="This try is over.")
    missed = ListField(child=CharField(), allow_null=True, help_text="Null until it is over.")
    due_at = DateTimeField(source="card.due_at", help_text="Once it is over, when it comes back.")
    verdict = ChoiceField(
        [verdict.value for verdict in drills.Verdict],
        allow_null=True,
        help_text="On the word just sent. `not_asked` is for an offensive or doubtful word.",
    )

    def get_word_count(self, drill: drills.Drill) -> int:
        return len(drill.answers)


class DrillTrySerializer(Input):
    rack = CharField(max_length=LONGEST_WORD, help_text="As it was dealt.")
    number = IntegerField(min_value=1, help_text="As it was dealt, so that a repeat is harmless.")


class GuessSerializer(DrillTrySerializer):
    word = CharField(help_text="An anagram of the rack, whatever its case and accents.")


class SearchView(ApiView):
    @extend_schema(
        "search_words", parameters=[SearchSerializer], responses=FoundWordSerializer(many=True)
    )
    def get(self, request: Request, list_id: int) -> Response:
        """Search a lexicon.

        Ask one question, in any case and with any accents or spaces: up to 15 letters and jokers,
        in up to 100 characters. Words come by length, then alphabetically. For `plus_one` without
        a joker, they come by added letter.
        """
        word_list, asked = list_with(list_id), self.read(SearchSerializer)
        length = asked.pop("length", None)
        if len(asked) != 1:
            message = _("Donnez un seul de ces champs : %s.") % ", ".join(Search.values)
            fields = {name: [message] for name in asked or Search.values}
            raise Refusal("invalid", message, fields=fields)
        ((kind, typed),) = asked.items()
        found = search(self.player, word_list, Search(kind), typed)
        if length:
            found = found.of_length(length)
        start = max(0, Pages().key_asked(request) or 0)
        stop = start + (Pages().get_page_size(request) or 0)
        rows = [{"word": word} for word in found[start:stop]]
        return self.page_before(stop if stop < len(found) else None, FoundWordSerializer, rows)


class DecksView(ApiView):
    has_pages = False

    @extend_schema("list_drills", responses=DeckSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the decks of racks, with my progress in each."""
        return self.only_page(DeckSerializer, [drills.progress_in(it, self.player) for it in Deck])


class NextRackView(ApiView):
    @extend_schema("deal_drill", parameters=[DECK], responses={200: DrillSerializer, 204: None})
    def get(self, request: Request, deck: str) -> Response:
        """Read the rack to solve now. There is none if all have been tried and none is due."""
        drill = drills.deal(self.player, deck_named(deck))
        return self.answer(DrillSerializer, drill) if drill else Response(status=204)


class GuessesView(ApiView):
    @extend_schema("guess_word", [DECK], request=GuessSerializer, responses=DrillSerializer)
    def post(self, request: Request, deck: str) -> Response:
        """Give one of a rack's words. The last one ends the try."""
        drill = drills.guess(self.player, deck_named(deck), **self.read(GuessSerializer))
        return self.answer(DrillSerializer, drill)


class GiveUpView(ApiView):
    @extend_schema("give_up_drill", [DECK], request=DrillTrySerializer, responses=DrillSerializer)
    def post(self, request: Request, deck: str) -> Response:
        """End a try, and read the words missed."""
        drill = drills.give_up(self.player, deck_named(deck), **self.read(DrillTrySerializer))
        return self.answer(DrillSerializer, drill)


urlpatterns = [
    path("word-lists/<int:list_id>/search/", SearchView.as_view()),
    path("drills/", DecksView.as_view()),
    path("drills/<slug:deck>/next/", NextRackView.as_view()),
    path("drills/<slug:deck>/guesses/", GuessesView.as_view()),
    path("drills/<slug:deck>/give-up/", GiveUpView.as_view()),
]
