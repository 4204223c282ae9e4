import hashlib
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.chevalet.engine import Lexicon, base_forms
from games.chevalet.engine.lexicon import unpack
from games.chevalet.engine.packing import Packed

BUILT_IN_NAME = "Grammalecte"
LONGEST_NAME = 60


class WordListManager(models.Manager["WordList"]):
    def get_queryset(self) -> models.QuerySet["WordList"]:
        return super().get_queryset().defer("packed")

    def default(self) -> "WordList":
        return self.get(is_default=True)

    def newest(self) -> models.QuerySet["WordList"]:
        """The newest version of each list, the default one first."""
        newer = self.filter(name=OuterRef("name"), version__gt=OuterRef("version"))
        return self.exclude(Exists(newer)).order_by("-is_default", "name")

    def offered(self) -> models.QuerySet["WordList"]:
        """The lists that a new game may use."""
        return self.newest().filter(is_offered=True)

    def named(self, name: str) -> "WordList | None":
        """The newest version of a list, whatever the case of its name."""
        return next((it for it in self.newest() if it.name.casefold() == name.casefold()), None)

    def store(self, lexicon: Lexicon, **fields: Any) -> "WordList":
        return self.store_packed(Packed(lexicon.packed, len(lexicon)), **fields)

    def store_packed(self, words: Packed, **fields: Any) -> "WordList":
        digest = WordList.digest_of(words)
        return self.create(
            packed=words.content, digest=digest, word_count=words.word_count, **fields
        )


class WordList(models.Model):
    """One version of a list. Its words never change, so a game keeps those that it began with."""

    name = models.CharField(_("nom"), max_length=LONGEST_NAME)
    version = models.PositiveIntegerField(_("version"), default=1)
    is_default = models.BooleanField(_("par défaut"), default=False)
    is_offered = models.BooleanField(_("disponible pour les joueurs"), default=True)
    is_official = models.BooleanField(_("liste officielle"), default=False)
    word_count = models.PositiveIntegerField(_("mots"))
    packed = models.BinaryField()
    digest = models.CharField(max_length=64, db_index=True, editable=False)
    # For the built-in list: tells whether this release would still build the same words.
    recipe = models.CharField(max_length=64, blank=True, editable=False)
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

    @staticmethod
    def digest_of(words: Packed) -> str:
        return hashlib.sha256(words.content).hexdigest()

    @property
    def lexicon(self) -> Lexicon:
        return _lexicon_with(self.digest)

    def newest_version(self) -> "WordList":
        return WordList.objects.newest().get(name=self.name)


@lru_cache(maxsize=3)
def _lexicon_with(digest: str) -> Lexicon:
    return unpack(bytes(WordList.objects.filter(digest=digest).values_list("packed", flat=True)[0]))


class BaseFormManager(models.Manager["BaseFormPage"]):
    def look_up(self, word: str) -> list[base_forms.Form]:
        page = self.filter(key=base_forms.page_of(word)).first()
        return base_forms.look_up(word, bytes(page.content)) if page else []

    @transaction.atomic
    def replace(self, pages: dict[str, bytes]) -> None:
        self.all().delete()
        self.bulk_create(BaseFormPage(key=key, content=page) for key, page in pages.items())


class BaseFormPage(models.Model):
    """The base forms of the words that begin alike. They are French's, so all lists share them."""

    key = models.CharField(max_length=3, primary_key=True)
    content = models.BinaryField()

    objects = BaseFormManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


class Verdict(models.TextChoices):
    PENDING = "pending", _("en attente")
    ACCEPTED = "accepted", _("accepté")
    REJECTED = "rejected", _("refusé")


class ProposalQuerySet(models.QuerySet["Proposal"]):
    def pending(self) -> "ProposalQuerySet":
        return self.filter(verdict=Verdict.PENDING)

    def accepted_words(self, list_name: str) -> set[str]:
        """With their inflections, but for any that was since taken back by itself."""
        proposals = self.filter(list_name=list_name)
        words = {word for it in proposals.filter(verdict=Verdict.ACCEPTED) for word in it.words}
        return words - proposals.rejected_words()

    def rejected_words(self) -> set[str]:
        return set(self.filter(verdict=Verdict.REJECTED).values_list("word", flat=True))


class Proposal(models.Model):
    """A word that players miss. It belongs to a list, and outlives each of its versions."""

    list_name = models.CharField(_("lexique"), max_length=LONGEST_NAME)
    word = models.CharField(_("mot"), max_length=15)
    players = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="proposals", verbose_name=_("proposé par")
    )
    # Those of them who have yet to read the verdict.
    untold = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="untold_proposals", editable=False
    )
    base_form = models.CharField(
        _("forme de base"),
        max_length=40,
        blank=True,
        help_text=_("Avec ses accents, comme dans le Wiktionnaire : « écrire » pour ECRIVONS."),
    )
    # As tiles spell them, between spaces: those that joined the list with this word.
    inflections = models.TextField(_("autres formes"), blank=True, db_default="", default="")
    verdict = models.CharField(
        _("décision"), max_length=10, choices=Verdict, default=Verdict.PENDING
    )
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("décidé par"),
    )
    created_at = models.DateTimeField(_("première demande"), default=timezone.now)

    objects = ProposalQuerySet.as_manager()

    class Meta:
        verbose_name = _("mot proposé")
        verbose_name_plural = _("mots proposés")
        constraints = (models.UniqueConstraint("list_name", "word", name="one_proposal_a_word"),)

    def __str__(self) -> str:
        return self.word

    @property
    def words(self) -> set[str]:
        return {self.word, *self.inflections.split()}
