"""Players propose the words that they miss, and staff decide."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from django.db import transaction
from django.db.models import QuerySet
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


def decide(
    staff: Player,
    proposals: Iterable[Proposal],
    verdict: Verdict,
    inflections: Mapping[int, Collection[str]] | None = None,
) -> list[WordList]:
    """Accept or reject words, even against an earlier verdict. Return the new versions.

    `inflections` holds, by proposal, the words to accept with it, as tiles spell them.
    """
    by_list: dict[str, list[Proposal]] = defaultdict(list)
    for proposal in proposals:
        if proposal.verdict != verdict:
            by_list[proposal.list_name].append(proposal)
    word_lists = list(WordList.objects.newest().filter(name__in=by_list))
    if verdict == Verdict.ACCEPTED:
        for word_list in word_lists:
            _check_is_open(word_list)
        results = [_accept(staff, it, by_list[it.name], inflections or {}) for it in word_lists]
    else:
        results = [_reject(staff, it, by_list[it.name]) for it in word_lists]
    return [word_list for word_list in results if word_list not in word_lists]


def _accept(
    staff: Player,
    word_list: WordList,
    proposals: list[Proposal],
    inflections: Mapping[int, Collection[str]],
) -> WordList:
    # Only what the list lacks is noted, so that taking a word back removes no older one.
    missing = {
        it.pk: sorted({w for w in inflections.get(it.pk, ()) if w not in word_list.lexicon})
        for it in proposals
    }
    added = {it.word for it in proposals}.union(*missing.values())

    def record() -> None:
        waiting = _of(word_list).exclude(verdict=Verdict.ACCEPTED)
        for proposal in waiting.filter(word__in=added):
            words = [word for word in missing.get(proposal.pk, ()) if word != proposal.word]
            waiting.filter(pk=proposal.pk).update(inflections=" ".join(words))
        _record(staff, waiting.filter(word__in=added), Verdict.ACCEPTED)

    return _publish(word_list, record, added=added)


def _reject(staff: Player, word_list: WordList, proposals: list[Proposal]) -> WordList:
    taken_back = [it for it in proposals if it.verdict == Verdict.ACCEPTED]
    # Other players may have asked for its inflections, and been told that they were accepted.
    words = {it.word for it in proposals}.union(*(it.words for it in taken_back))
    rejected = _of(word_list).filter(word__in=words).exclude(verdict=Verdict.REJECTED)
    kept = Proposal.objects.exclude(word__in=words).accepted_words(word_list.name)
    kept -= {it.word for it in rejected}
    removed = Proposal.objects.accepted_words(word_list.name) - kept

    def record() -> None:
        _record(staff, rejected, Verdict.REJECTED)

    if removed and not word_list.is_official:
        return _publish(word_list, record, removed=removed)
    with transaction.atomic():
        record()
    return word_list


def _of(word_list: WordList) -> QuerySet[Proposal]:
    return Proposal.objects.filter(list_name=word_list.name)


def _publish(
    word_list: WordList,
    record: Callable[[], None],
    added: Collection[str] = (),
    removed: Collection[str] = (),
) -> WordList:
    def build(previous: WordList | None) -> Packed:
        assert previous
        return compute.run(pack, previous.lexicon, added, removed)

    return versions.publish(word_list.name, build, then=record)


def _record(staff: Player, decided: QuerySet[Proposal], verdict: Verdict) -> None:
    proposals = list(decided)
    decided.update(verdict=verdict, decided_by=staff)
    _tell_proposers(proposals)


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
    rejected = Proposal.objects.filter(list_name=word_list.name).rejected_words()
    if rejected.issuperset(missing):
        message = ngettext(
            "%s a déjà été examiné et n’a pas été retenu.",
            "%s ont déjà été examinés et n’ont pas été retenus.",
            len(missing),
        )
        raise Refusal("already_rejected", message % ", ".join(missing))
    return [word for word in missing if word not in rejected]
