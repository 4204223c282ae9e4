"""What staff read beside a proposal, and the inflections that they write there."""

import re
from collections.abc import Iterable
from functools import cached_property

from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.shared.refusals import Refusal
from games.chevalet.engine.definitions.meanings import relatives
from games.chevalet.engine.manners import offensive_words
from games.chevalet.engine.spelling import fold, is_playable

from . import definitions
from .entries import Credit, Reading, readings_of, search_url
from .models import Proposal, Verdict, WordList

# A verb has about forty forms, and tiles may spell two verbs.
MOST_INFLECTIONS = 150


class Review:
    credit = Credit

    def __init__(self, proposal: Proposal) -> None:
        self.proposal, self.word = proposal, proposal.word
        self.field_name = _field_of(proposal)
        self.search_url = search_url(proposal.word)
        self.is_offensive = proposal.word in offensive_words()

    @cached_property
    def readings(self) -> list[Reading]:
        return [reading for reading in readings_of(self.word) if reading.definitions]

    @cached_property
    def suggested(self) -> list[str]:
        """The word's other forms that the list lacks, and that staff have not turned down."""
        name = self.proposal.list_name
        forms = relatives(self.word, definitions.path())
        if not forms or not (word_list := WordList.objects.named(name)):
            return []
        rejected = Proposal.objects.filter(list_name=name, word__in=map(fold, forms))
        unwanted = rejected.rejected_words()
        return [
            it for it in forms if fold(it) not in word_list.lexicon and fold(it) not in unwanted
        ]


def written_inflections(
    posted: QueryDict, proposals: Iterable[Proposal], verdict: Verdict
) -> dict[int, set[str]]:
    """Return by proposal the words in its field. Nothing that staff have not seen is accepted."""
    if verdict != Verdict.ACCEPTED:
        return {}
    return {it.pk: _read(posted.get(_field_of(it), ""), it.word) for it in proposals}


def _field_of(proposal: Proposal) -> str:
    return f"inflections-{proposal.pk}"


def _read(text: str, word: str) -> set[str]:
    forms = [it for it in re.split(r"[\s,;]+", text.strip(), maxsplit=MOST_INFLECTIONS) if it]
    if len(forms) > MOST_INFLECTIONS:
        message = _("%(word)s : on accepte %(most)d formes au plus avec un mot.")
        raise Refusal("not_a_word", message % {"word": word, "most": MOST_INFLECTIONS})
    for form in forms:
        if not is_playable(fold(form)):
            message = _("%(word)s : « %(form)s » n’est pas un mot de 2 à 15 lettres, sans tiret.")
            raise Refusal("not_a_word", message % {"word": word, "form": Truncator(form).chars(30)})
    return set(map(fold, forms))
