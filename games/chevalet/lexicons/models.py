import hashlib
from functools import lru_cache
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.chevalet.engine import Lexicon
from games.chevalet.engine.lexicon import unpack


class WordListManager(models.Manager["WordList"]):
    def get_queryset(self) -> models.QuerySet["WordList"]:
        return super().get_queryset().defer("packed")

    def default(self) -> "WordList":
        return self.get(is_default=True)

    def store(self, lexicon: Lexicon, **fields: Any) -> "WordList":
        digest = hashlib.sha256(lexicon.packed).hexdigest()
        return self.create(packed=lexicon.packed, digest=digest, word_count=len(lexicon), **fields)


class WordList(models.Model):
    """A stored lexicon. It never changes, so a game keeps the words that it began with."""

    name = models.CharField(_("nom"), max_length=60)
    version = models.PositiveIntegerField(_("version"), default=1)
    is_default = models.BooleanField(_("par défaut"), default=False)
    word_count = models.PositiveIntegerField(_("mots"))
    packed = models.BinaryField()
    digest = models.CharField(max_length=64, db_index=True, editable=False)
    created_at = models.DateTimeField(_("création"), default=timezone.now)

    objects = WordListManager()

    class Meta:
        verbose_name = _("lexique")
        verbose_name_plural = _("lexiques")
        base_manager_name = "objects"
        constraints = (
            models.UniqueConstraint("name", "version", name="one_list_a_version"),
            models.UniqueConstraint(
                "is_default", condition=Q(is_default=True), name="one_default_list"
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def lexicon(self) -> Lexicon:
        return _lexicon_with(self.digest)


@lru_cache(maxsize=3)
def _lexicon_with(digest: str) -> Lexicon:
    return unpack(bytes(WordList.objects.filter(digest=digest).values_list("packed", flat=True)[0]))
