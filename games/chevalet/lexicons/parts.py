from collections.abc import Hashable, Mapping
from typing import NamedTuple

from games.live import Part, Viewers, register
from games.news import MINE
from games.referees import Json

from .entries import Entry
from .models import Proposal, Verdict, WordList


@register
class CheckedWord(Part):
    """The subject is a list's id and a word, as in "3-ZOU"."""

    name, template, topics = "word", "lexicons/checker.html#verdict", (MINE,)
    subjects = r"[0-9]{1,9}-[A-Z]{2,15}"

    class State(NamedTuple):
        # The version that new games use.
        newest: int
        is_official: bool
        is_rejected: bool
        is_mine: bool

    def __init__(self, subject: str) -> None:
        super().__init__(subject)
        self.list_id, _, self.word = subject.partition("-")

    def states(self, viewers: Viewers) -> Mapping[int, Hashable]:
        if not (word_list := WordList.objects.filter(pk=self.list_id).first()):
            return {}
        newest = word_list.newest_version()
        proposal = Proposal.objects.filter(list_name=word_list.name, word=self.word)
        is_rejected = proposal.filter(verdict=Verdict.REJECTED).exists()
        proposers = set(proposal.filter(verdict=Verdict.PENDING).values_list("players", flat=True))
        return {
            each: self.State(newest.pk, newest.is_official, is_rejected, each in proposers)
            for each in viewers.ids
        }

    def context(self, state: State, viewers: Viewers) -> Json:
        entry = Entry(self.word, WordList.objects.get(pk=self.list_id))
        return {**state._asdict(), "entry": entry, "is_signed_in": True}
