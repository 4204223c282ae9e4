"""Players propose the words that they miss."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.refusals import Refusal
from games.chevalet.engine.spelling import fold, is_playable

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
        message = _("Vous pouvez avoir %d mots en attente au plus : laissez-nous les examiner.")
        raise Refusal("too_many_proposals", message % MOST_PENDING)
    for word in sorted(words):
        Proposal.objects.get_or_create(list_name=word_list.name, word=word)[0].players.add(player)
    return words


def _open_to_proposal(words: list[str], word_list: WordList) -> list[str]:
    if word_list.is_official:
        raise Refusal("official_list", _("On n’ajoute pas de mot à la liste officielle."))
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
