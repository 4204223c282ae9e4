"""Dealing a rack, and judging what the player finds in it. Drills use the default list."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games.chevalet.engine.finder import read_word
from games.chevalet.engine.likelihood import rack_of
from games.chevalet.lexicons.models import WordList

from .access import admit
from .decks import Deck, answers_to, racks_of
from .models import Card
from .schedule import grade
from .wording import read_or_refuse


class Verdict(StrEnum):
    FOUND = "found"
    REPEATED = "repeated"
    NOT_ASKED = "not_asked"
    UNKNOWN = "unknown"


class Progress(NamedTuple):
    deck: Deck
    seen: int
    due: int


@dataclass(slots=True)
class Drill:
    """A try at a rack."""

    card: Card
    word_list: WordList
    # Its place in the deck, from 1.
    rank: int
    answers: list[str]
    # The word just sent, if it was judged.
    word: str = ""
    verdict: Verdict | None = None

    @property
    def found(self) -> list[str]:
        return [word for word in self.answers if word in self.card.found]

    @property
    def missed(self) -> list[str] | None:
        """A secret until the try is graded."""
        is_over = self.card.is_graded
        return [word for word in self.answers if word not in self.card.found] if is_over else None

    @property
    def left(self) -> int:
        return len(self.answers) - len(self.found)

    @property
    def is_solved(self) -> bool:
        return not self.left


def progress_in(deck: Deck, player: Player) -> Progress:
    cards = player.study_cards.filter(deck=deck).exclude(graded_at=None)
    if due := set(_due(cards).values_list("rack", flat=True)):
        due &= set(racks_of(deck, WordList.objects.default().lexicon))
    return Progress(deck, cards.count(), len(due))


def deal(player: Player, deck: Deck) -> Drill | None:
    """Return the rack begun, or the longest due, or the likeliest new one. Store nothing."""
    admit(player)
    word_list, cards = WordList.objects.default(), player.study_cards.filter(deck=deck)
    racks = racks_of(deck, word_list.lexicon)
    # A card whose words have all left the list waits for them to return.
    due = _due(cards).order_by("is_graded", "due_at", "pk").values_list("rack", flat=True)
    rack = next(filter(set(racks).__contains__, due), None)
    if rack is None:
        seen = set(cards.values_list("rack", flat=True))
        rack = next((rack for rack in racks if rack not in seen), None)
    if rack is None:
        return None
    card = _card(player, deck, rack)
    if card.is_graded:
        card.begin_try()
    return Drill(card, word_list, racks.index(rack) + 1, answers_to(rack, word_list.lexicon))


def guess(player: Player, deck: Deck, *, rack: str, number: int, word: str) -> Drill:
    """Judge a word. The last of a rack's words ends the try."""
    with _locked_try(player, deck, rack, number) as drill:
        word = read_or_refuse(read_word, word, "word")
        if rack_of(word) != rack:
            message = _("%s n’est pas formé de toutes les lettres du tirage, et d’elles seules.")
            raise Refusal("not_on_rack", message % word)
        if not drill.card.is_graded:
            drill.word, drill.verdict = word, _judge(drill, word)
            if drill.is_solved:
                grade(drill.card, is_solved=True, now=timezone.now())
    return drill


def give_up(player: Player, deck: Deck, *, rack: str, number: int) -> Drill:
    with _locked_try(player, deck, rack, number) as drill:
        if not drill.card.is_graded:
            grade(drill.card, is_solved=drill.is_solved, now=timezone.now())
    return drill


def _judge(drill: Drill, word: str) -> Verdict:
    if word in drill.card.found:
        return Verdict.REPEATED
    if word in drill.answers:
        drill.card.found.append(word)
        return Verdict.FOUND
    if word in drill.word_list.lexicon:
        return Verdict.NOT_ASKED
    drill.card.has_slipped = True
    return Verdict.UNKNOWN


@contextmanager
def _locked_try(player: Player, deck: Deck, rack: str, number: int) -> Iterator[Drill]:
    """A try has a number, so a double tap or a second tab finds it graded and changes nothing."""
    admit(player)
    word_list = WordList.objects.default()
    racks = racks_of(deck, word_list.lexicon)
    if rack not in racks:
        raise Refusal("not_found", _("Ce tirage n’est pas dans cet exercice, ou plus."))
    rank, answers = racks.index(rack) + 1, answers_to(rack, word_list.lexicon)
    with transaction.atomic():
        # The card may not exist yet, so its player is locked, as a deletion locks them.
        if not Player.objects.filter(pk=player.pk, deleted_at=None).select_for_update(no_key=True):
            raise Refusal("no_such_player", _("Ce compte a été supprimé."))
        card = _card(player, deck, rack)
        if card.is_graded and number == card.number + 1:
            card.begin_try()
        elif number != card.number or not card.pk:
            raise Refusal("stale", _("Vous avez déjà répondu à ce tirage ailleurs."))
        yield Drill(card, word_list, rank, answers)
        card.save()


def _card(player: Player, deck: Deck, rack: str) -> Card:
    stored = player.study_cards.filter(deck=deck, rack=rack).first()
    return stored or Card(player=player, deck=deck, rack=rack, due_at=timezone.now())


def _due(cards: QuerySet[Card]) -> QuerySet[Card]:
    return cards.filter(Q(is_graded=False) | Q(due_at__lte=timezone.now()))
