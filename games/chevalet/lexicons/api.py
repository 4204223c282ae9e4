"""Lexicons in the API. Like their pages, they are open to visitors."""

from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.fields import BooleanField, CharField, IntegerField, ListField, URLField
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.base import ApiView
from accounts.api.serializers import Input, Output
from accounts.shared.refusals import Refusal
from games.chevalet.engine.spelling import fold, is_playable

from . import models, proposals
from .entries import SHORT_LENGTHS, Entry, words_of_length


class WordListSerializer(Output):
    id = IntegerField(help_text="Names one version, whose words never change.")
    name = CharField(help_text="The same for all its versions.")
    version = IntegerField(help_text="From 1.")
    word_count = IntegerField(help_text="How many words it holds.")
    is_default = BooleanField(help_text="New games use it unless told otherwise.")
    is_official = BooleanField(help_text="No word can be proposed for an official list.")


class ReadingSerializer(Output):
    base = CharField(help_text="A dictionary's entry, with its accents.")
    inflections = ListField(child=CharField(), help_text="Its forms that these tiles spell.")
    url = URLField(help_text="Its page in the Wiktionnaire.")
    definitions = ListField(
        child=CharField(),
        help_text="Up to three, abridged, in French. Empty if the site has none, or none yet.",
    )


class CreditSerializer(Output):
    name = CharField(help_text="Whose contributors wrote the definitions.")
    url = URLField(help_text="Its address.")
    licence = CharField(help_text="The definitions' licence.")
    licence_url = URLField(help_text="Its text.")


class WordSerializer(Output):
    word = CharField(help_text="As tiles spell it: capitals, without accents.")
    is_listed = BooleanField(help_text="Whether it may be played.")
    readings = ReadingSerializer(many=True, help_text="The French words that it may stand for.")
    credit = CreditSerializer(help_text="To be shown with any definition.")


class WordsSerializer(Output):
    words = ListField(child=CharField(), help_text="As tiles spell them.")


class NewProposalSerializer(Input):
    words = ListField(
        child=CharField(max_length=30),
        min_length=1,
        max_length=proposals.MOST_PENDING,
        help_text="The words that the lexicon lacks.",
    )


def list_with(list_id: int) -> models.WordList:
    return get_object_or_404(models.WordList, pk=list_id)


class WordListsView(ApiView):
    has_pages = False
    is_public = True

    @extend_schema("list_word_lists", responses=WordListSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the lexicons that a new game may use, the default one first."""
        return self.only_page(WordListSerializer, models.WordList.objects.offered())


class WordListView(ApiView):
    is_public = True

    @extend_schema("get_word_list", responses=WordListSerializer)
    def get(self, request: Request, list_id: int) -> Response:
        """Read about a lexicon, in any of its versions."""
        return self.answer(WordListSerializer, list_with(list_id))


class WordView(ApiView):
    is_public = True

    @extend_schema("check_word", responses=WordSerializer)
    def get(self, request: Request, list_id: int, word: str) -> Response:
        """Check a word, whatever its case and accents, and read what it means."""
        entry = Entry(fold(word), list_with(list_id))
        if not is_playable(entry.word):
            message = _("Un mot compte de 2 à 15 lettres, sans espace ni tiret.")
            raise Refusal("not_a_word", message)
        return self.answer(WordSerializer, entry)


class ShortWordsView(ApiView):
    is_public = True

    @extend_schema("get_short_words", responses=WordsSerializer)
    def get(self, request: Request, list_id: int) -> Response:
        """Read all the words of two and three letters."""
        word_list = list_with(list_id)
        words = [word for length in SHORT_LENGTHS for word in words_of_length(length, word_list)]
        return self.answer(WordsSerializer, {"words": words})


class ProposalsView(ApiView):
    @extend_schema("propose_words", request=NewProposalSerializer, responses={201: WordsSerializer})
    def post(self, request: Request, list_id: int) -> Response:
        """Propose words to staff. The answer holds those that they will examine."""
        words = proposals.propose(
            self.player, list_with(list_id), self.read(NewProposalSerializer)["words"]
        )
        return self.answer(WordsSerializer, {"words": words}, 201)


urlpatterns = [
    path("", WordListsView.as_view()),
    path("<int:list_id>/", WordListView.as_view()),
    path("<int:list_id>/words/<str:word>/", WordView.as_view()),
    path("<int:list_id>/short-words/", ShortWordsView.as_view()),
    path("<int:list_id>/proposals/", ProposalsView.as_view()),
]
