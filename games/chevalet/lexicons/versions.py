"""Lists change by gaining a version. Games and rounds keep the one that they began with."""

from collections.abc import Callable, Collection
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.shared.refusals import Refusal
from games import compute
from games.chevalet.engine.lexicon import unpack
from games.chevalet.engine.packing import Packed, pack

from .models import Proposal, WordList


def publish(
    name: str,
    build: Callable[[WordList | None], Packed],
    then: Callable[[], object] = lambda: None,
    **settings: Any,
) -> WordList:
    """Store the words that `build` makes from the newest version, and call `then` in that commit.

    Building takes seconds, so no lock is held meanwhile: if a version slips in, it starts again.
    """
    while True:
        previous = WordList.objects.newest().filter(name=name).first()
        words = build(previous)
        with transaction.atomic():
            _lock_lists()
            newest = WordList.objects.newest().filter(name=name).first()
            if newest == previous:
                then()
                return _store(name, words, newest, settings)


def replace_words(name: str, words: Packed, **settings: Any) -> WordList:
    """Give a list all new words. Those that staff accepted for it stay, unless it is official."""

    def build(previous: WordList | None) -> Packed:
        is_official = settings.get("is_official", previous and previous.is_official)
        accepted = () if is_official else Proposal.objects.accepted_words(name)
        return compute.run(pack, unpack(words.content), accepted) if accepted else words

    return publish(name, build, **settings)


@transaction.atomic
def make_default(word_list: WordList) -> WordList:
    _lock_lists()
    newest = word_list.newest_version()
    WordList.objects.filter(is_default=True).update(is_default=False)
    newest.is_default = newest.is_offered = True
    newest.save(update_fields=["is_default", "is_offered"])
    return newest


@transaction.atomic
def set_offered(names: Collection[str], is_offered: bool) -> None:
    _lock_lists()
    versions = WordList.objects.filter(name__in=names)
    if not is_offered and versions.filter(is_default=True).exists():
        raise Refusal("default_list", _("Choisissez d’abord un autre lexique par défaut."))
    versions.update(is_offered=is_offered)


def _store(name: str, words: Packed, newest: WordList | None, settings: dict[str, Any]) -> WordList:
    if newest is None:
        return WordList.objects.store_packed(words, name=name, **settings)
    if newest.digest == WordList.digest_of(words):
        WordList.objects.filter(pk=newest.pk).update(**settings)
        return newest.newest_version()
    kept = {key: getattr(newest, key) for key in _INHERITED}
    WordList.objects.filter(pk=newest.pk).update(is_default=False)
    return WordList.objects.store_packed(
        words, name=name, version=newest.version + 1, **kept | settings
    )


_INHERITED = ("is_default", "is_offered", "is_official", "recipe")


def _lock_lists() -> None:
    # A list's first version is never deleted, so it serves as the row to lock.
    list(WordList.objects.filter(version=1).order_by("pk").select_for_update(no_key=True))
