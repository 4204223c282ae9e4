"""Reviewing the texts that a deletion has flagged."""

from django.db import models, transaction

from accounts.models import FlaggedText, Player

from .mentions import Mentions


@transaction.atomic
def erase_word(flag: FlaggedText) -> bool:
    """Take the word out of its text. Return whether the flag was still to be reviewed."""
    if not keep_word(flag):
        return False
    longer = Player.objects.filter(name_key__contains=flag.word).exclude(name_key=flag.word)
    mentions = Mentions([flag.word], sparing=longer.values_list("name_key", flat=True))
    mentions.erase_from(flag.record.select_for_update(no_key=True), flag.field)
    return True


def keep_word(flag: FlaggedText) -> bool:
    """Return whether the flag was still to be reviewed."""
    count, _by_model = FlaggedText.objects.filter(pk=flag.pk).delete()
    return bool(count)


def clear_outdated(record: models.Model | None = None) -> None:
    """Forget the flags, on one record or on all, of texts since rewritten or deleted."""
    flags = FlaggedText.objects.all()
    for flag in flags.filter(model=record._meta.label, record_id=record.pk) if record else flags:
        if not Mentions([flag.word]).found_in(flag.text):
            keep_word(flag)
