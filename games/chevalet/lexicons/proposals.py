"""Players propose the words that they miss, and staff decide."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.shared.refusals import Refusal
from games import compute, news
from games.chevalet.engine.packing import Packed, pack
from games.chevalet.engine.spelling import fold, is_playable

from . import versions
from .models import Proposal, Verdict, WordList

MOST_PENDING = 30


@transaction.atomic
def propose(player: Player, word_list: WordList, texts: Iterable[str]) -> list[str]:
    """Put before staff those of the words that can still be added, and return them."""
    words = list(dict.fromkeys(fold(text.strip()) for text in texts))
    if not words or not all(map(is_playable, words)):
        raise Refusal("not_a_word", _("Un mot compte de 2 à 15 lettres, sans espace ni tiret."))
    # Two clicks at once must not both slip under the cap.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    words = _open_to_proposal(words, word_list.newest_version())
    waiting = set(player.proposals.pending().values_list("list_name", "word"))
    if len(waiting | {(word_list.name, word) for word in words}) > MOST_PENDING:
        message = _("Vous pouvez avoir %d mots en attente au plus : laissez-nous les examiner.")
        raise Refusal("too_many_proposals", message % MOST_PENDING)
    for word in sorted(words):
        Proposal.objects.get_or_create(list_name=word_list.name, word=word)[0].players.add(player)
    news.tell(player.pk)
    return words


def decide(staff: Player, proposals: Iterable[Proposal], verdict: Verdict) -> list[WordList]:
    """Accept or reject words, even against an earlier verdict. Return the new versions."""
    by_list: dict[str, list[Proposal]] = defaultdict(list)
    for proposal in proposals:
        if proposal.verdict != verdict:
            by_list[proposal.list_name].append(proposal)
    word_lists = list(WordList.objects.newest().filter(name__in=by_list))
    if verdict == Verdict.ACCEPTED:
        for word_list in word_lists:
            _check_is_open(word_list)
    results = [_decide(staff, it, by_list[it.name], verdict) for it in word_lists]
    return [word_list for word_list in results if word_list not in word_lists]


def _decide(
    staff: Player, word_list: WordList, proposals: list[Proposal], verdict: Verdict
) -> WordList:
    added = {it.word for it in proposals if verdict == Verdict.ACCEPTED}
    removed = {it.word for it in proposals if it.verdict == Verdict.ACCEPTED}

    def build(previous: WordList | None) -> Packed:
        assert previous
        return compute.run(pack, previous.lexicon, added, removed)

    def record() -> None:
        decided = Proposal.objects.filter(pk__in=[it.pk for it in proposals])
        decided.update(verdict=verdict, decided_by=staff)
        _tell_proposers(proposals)

    if (added or removed) and not word_list.is_official:
        return versions.publish(word_list.name, build, then=record)
    with transaction.atomic():
        record()
    return word_list


def _tell_proposers(proposals: list[Proposal]) -> None:
    for player in Player.objects.filter(proposals__in=proposals).distinct():
        player.untold_proposals.add(*player.proposals.filter(pk__in=[it.pk for it in proposals]))
        news.tell(player.pk)


def _check_is_open(word_list: WordList) -> None:
    if word_list.is_official:
        raise Refusal("official_list", _("On n’ajoute pas de mot à la liste officielle."))


def _open_to_proposal(words: list[str], word_list: WordList) -> list[str]:
    _check_is_open(word_list)
    missing = [word for word in words if word not in word_list.lexicon]
    if not missing:
        message = ngettext(
            "%s figure déjà dans le lexique des nouvelles parties.",
            "%s figurent déjà dans le lexique des nouvelles parties.",
            len(words),
        )
        raise Refusal("already_listed", message % ", ".join(words))
    rejections = Proposal.objects.filter(list_name=word_list.name, verdict=Verdict.REJECTED)
    rejected = set(rejections.values_list("word", flat=True))
    if rejected.issuperset(missing):
        message = ngettext(
            "%s a déjà été examiné et n’a pas été retenu.",
            "%s ont déjà été examinés et n’ont pas été retenus.",
            len(missing),
        )
        raise Refusal("already_rejected", message % ", ".join(missing))
    return [word for word in missing if word not in rejected]
