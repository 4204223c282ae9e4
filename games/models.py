from datetime import datetime, timedelta
from functools import cached_property
from typing import TypeVar

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.shared.prepared import Blank, Select

G = TypeVar("G", bound="Game")
GAME_ID = Blank("id", models.BigIntegerField())


def new_code() -> str:
    return get_random_string(10)


class Kind(models.TextChoices):
    FREECELL = "freecell", "FreeCell"
    CHEVALET = "chevalet", "Chevalet"


class Source(models.TextChoices):
    """What a game is played for."""

    FREE = "free", _("partie libre")
    ATTEMPT = "attempt", _("essai au championnat")
    MEETING = "meeting", _("séance du club")


class Status(models.TextChoices):
    WAITING = "waiting", _("en attente d’un adversaire")
    PLAYING = "playing", _("en cours")
    FINISHED = "finished", _("terminée")
    CALLED_OFF = "called-off", _("annulée")


class Outcome(models.TextChoices):
    WON = "won", _("gagnée")
    LOST = "lost", _("perdue")
    DRAWN = "drawn", _("nulle")


class BotLevel(models.IntegerChoices):
    BEGINNER = 1, _("Robot débutant")
    AMATEUR = 2, _("Robot amateur")
    SEASONED = 3, _("Robot confirmé")
    EXPERT = 4, _("Robot expert")
    MASTER = 5, _("Robot maître")


class Phrase(models.TextChoices):
    """What players can say at any table, since it needs no moderation."""

    HELLO = "hello", _("Bonjour !")
    GOOD_EVENING = "good-evening", _("Bonsoir !")
    GOOD_LUCK = "good-luck", _("Bonne partie !")
    WELL_PLAYED = "well-played", _("Bien joué !")
    THANKS = "thanks", _("Merci !")
    OUCH = "ouch", _("Quel tirage !")
    ONE_MOMENT = "one-moment", _("Un instant…")
    GOODBYE = "goodbye", _("À bientôt !")


DAY = timedelta(days=1)
# How long clocks of minutes wait for two people to open their game.
TIME_TO_OPEN = timedelta(minutes=2)
# How long a table waits for an opponent: short if it is in the lobby with turns of minutes.
SHORT_WAIT, LONG_WAIT = DAY, 14 * DAY
# And how long if « Jouer » opened it, while its host plays a bot.
QUICK_WAIT = timedelta(minutes=30)
UNFINISHED = (Status.WAITING, Status.PLAYING)


class GameQuerySet(models.QuerySet[G]):
    def unfinished(self) -> "GameQuerySet[G]":
        return self.filter(status__in=UNFINISHED)

    def unfinished_of(self, player: Player | int) -> "GameQuerySet[G]":
        # From the seats' own index, which leaves out a long history and everyone else's games.
        seats = Seat.objects.filter(player=player, has_seen_the_end=False)
        over = Q(status__in=(Status.FINISHED, Status.CALLED_OFF))
        return self.filter(~over, pk__in=seats.values("game"))

    def unfinished_for(self, player: Player) -> "GameQuerySet[G]":
        """Return a player's games: first those that await their move, the most urgent on top."""
        to_move = Seat.objects.filter(game=OuterRef("pk"), player=player, index=OuterRef("to_move"))
        games: GameQuerySet[G] = self.unfinished_of(player).annotate(awaits_me=Exists(to_move))
        return games.with_seats().order_by("-awaits_me", F("deadline").asc(nulls_last=True), "-pk")

    def awaiting(self, player: Player | int) -> "GameQuerySet[G]":
        """Return the games that are called off at their `deadline` unless the player opens them."""
        seats = Seat.objects.filter(player=player, has_seen_the_end=False, is_awaited=True)
        return self.filter(pk__in=seats.values("game"), ended_at=None)

    def challenges_to(self, player: Player) -> "GameQuerySet[G]":
        """Return the tables at which a seat is kept for a player, the newest first."""
        tables = self.filter(invitee=player, status=Status.WAITING).with_seats()
        return tables.exclude(seats__player__in=player.avoided()).order_by("-pk")

    def with_seats(self) -> "GameQuerySet[G]":
        return self.select_related("invitee").prefetch_related("seats__player")


class Game(models.Model):
    """A game is its seed and its moves. Each kind adds its own fields in a subclass."""

    code = models.CharField(_("code"), max_length=10, unique=True, default=new_code)
    kind = models.CharField(_("jeu"), max_length=10, choices=Kind)
    source = models.CharField(_("origine"), max_length=10, choices=Source, default=Source.FREE)
    status = models.CharField(_("état"), max_length=10, choices=Status, default=Status.WAITING)
    seed = models.CharField(max_length=64, blank=True)
    # What the moves lead to, kept so that a turn need not replay them.
    state = models.JSONField()
    move_count = models.PositiveIntegerField(_("coups"), default=0)
    # Until then the board is a secret from all but the game's own player, whatever its source.
    sealed_until = models.DateTimeField(_("sous scellés jusqu’au"), null=True, blank=True)
    # Staff have ruled that it no longer counts for its source. It can still be played.
    is_struck_off = models.BooleanField(default=False)
    is_private = models.BooleanField(_("privée"), default=True)
    is_training = models.BooleanField(_("entraînement"), default=False)
    is_rated = models.BooleanField(_("classée"), default=False)
    # A play with an unknown word costs the turn.
    is_strict = models.BooleanField(_("stricte"), default=False)
    # The table was opened by « Jouer ».
    is_quick = models.BooleanField(default=False)
    # The only player who may take the empty seat of a challenge.
    invitee = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="challenges",
        verbose_name=_("joueur défié"),
    )

    to_move = models.PositiveSmallIntegerField(null=True, blank=True)
    turn_time = models.DurationField(_("temps par tour"), null=True, blank=True)
    # Instead of `turn_time`: minutes for the whole game, plus seconds a turn, as in "10+5".
    game_clock = models.CharField(_("temps pour la partie"), max_length=5, blank=True)
    # When the turn is lost or, while a seat is awaited, when the game is called off.
    deadline = models.DateTimeField(null=True, blank=True)
    # How far off the deadline was when it was set. An outage moves the deadline, but not this.
    time_allowed = models.DurationField(null=True, blank=True)
    # Set while a bot owes a move: when a sweep should ask for it again.
    bot_due_at = models.DateTimeField(null=True, blank=True)
    # Set while the player to move has yet to be told by e-mail.
    mail_due_at = models.DateTimeField(null=True, blank=True)

    created_at = models.DateTimeField(_("ouverture"), default=timezone.now)
    started_at = models.DateTimeField(_("début"), null=True, blank=True, db_index=True)
    # A person's last action or missed deadline. A game ends then, however long a bot takes.
    # No later move is dated before it.
    acted_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(_("fin"), null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("partie")
        verbose_name_plural = _("parties")
        indexes = (
            models.Index("deadline", condition=Q(deadline__isnull=False), name="game_deadline"),
            models.Index("bot_due_at", condition=Q(bot_due_at__isnull=False), name="game_bot_due"),
            models.Index("mail_due_at", condition=Q(mail_due_at__isnull=False), name="game_mail"),
            models.Index(fields=["status", "id"], name="game_status"),
            models.Index(
                fields=["status", "created_at"], condition=Q(is_private=False), name="game_public"
            ),
        )

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("games:game", args=[self.code])

    @property
    def is_over(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def is_attempt(self) -> bool:
        return self.source == Source.ATTEMPT

    @property
    def is_sealed(self) -> bool:
        """Its board is still a secret."""
        return self.sealed_until is not None and timezone.now() < self.sealed_until

    @property
    def no_longer_counts(self) -> bool:
        """For an attempt that goes on."""
        return self.is_attempt and (self.is_struck_off or not self.is_sealed)

    @property
    def is_day_long(self) -> bool:
        return self.turn_time is not None and self.turn_time >= DAY

    @property
    def has_clock(self) -> bool:
        return bool(self.turn_time or self.game_clock)

    @property
    def has_clock_of_minutes(self) -> bool:
        return self.has_clock and not self.is_day_long

    @property
    def waits_until(self) -> datetime:
        if self.is_quick and self.has_clock_of_minutes:
            return self.created_at + QUICK_WAIT
        is_for_now = self.has_clock_of_minutes and not (self.is_private or self.invitee_id)
        return self.created_at + (SHORT_WAIT if is_for_now else LONG_WAIT)

    @property
    def has_expired(self) -> bool:
        """The table was closed because nobody came."""
        return not self.started_at and bool(self.ended_at and self.ended_at >= self.waits_until)

    @property
    def awaited_seats(self) -> list["Seat"]:
        return [seat for seat in self.table if seat.is_awaited]

    @cached_property
    def table(self) -> list["Seat"]:
        """The seats in order, read once."""
        # They do not point back at the game: each move would leave a cycle to collect.
        return _seats(id=self.pk)

    def forget_table(self) -> None:
        vars(self).pop("table", None)

    def seat_of(self, player: Player) -> "Seat | None":
        return next((seat for seat in self.table if seat.player_id == player.pk), None)

    def opponent_of(self, seat: "Seat") -> "Seat | None":
        return next((other for other in self.table if other.index != seat.index), None)


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    index = models.PositiveSmallIntegerField(_("place"))
    player = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="seats",
        verbose_name=_("joueur"),
    )
    bot_level = models.PositiveSmallIntegerField(
        _("niveau du robot"), choices=BotLevel, null=True, blank=True
    )
    score = models.IntegerField(_("score final"), null=True, blank=True)
    outcome = models.CharField(_("issue"), max_length=5, choices=Outcome, blank=True)
    # No clock runs until this player opens the game. It stays set if that called the game off.
    is_awaited = models.BooleanField(_("n’a pas ouvert la partie"), default=False)
    has_seen_the_end = models.BooleanField(default=False)
    # The last thing said, and the game's move count then.
    phrase = models.CharField(max_length=12, choices=Phrase, blank=True)
    phrase_after = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = _("place")
        verbose_name_plural = _("places")
        ordering = ("index",)
        indexes = (models.Index("player", condition=Q(has_seen_the_end=False), name="seat_untold"),)
        constraints = (
            models.UniqueConstraint("game", "index", name="one_occupant_a_seat"),
            models.UniqueConstraint("player", "game", name="one_seat_a_player"),
            models.CheckConstraint(
                condition=Q(player__isnull=True) ^ Q(bot_level__isnull=True),
                name="seat_holds_player_or_bot",
            ),
        )

    def __str__(self) -> str:
        return str(self.player or self.get_bot_level_display())

    @property
    def is_bot(self) -> bool:
        return self.bot_level is not None


@Select
def _seats() -> models.QuerySet[Seat]:
    return Seat.objects.select_related("player").filter(game=GAME_ID)


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField(_("numéro"))
    seat = models.PositiveSmallIntegerField(_("place"))
    command = models.CharField(_("coup"), max_length=100)
    # What else a replay or the list of moves needs. Both players may see it.
    detail = models.JSONField(default=dict, blank=True)
    played_at = models.DateTimeField(_("heure"))
    # What the turn took on its player's clock, outages deducted. Empty if no clock ran.
    time_used = models.DurationField(null=True, blank=True)

    class Meta:
        verbose_name = _("coup")
        verbose_name_plural = _("coups")
        ordering = ("number",)
        constraints = (models.UniqueConstraint("game", "number", name="one_move_a_number"),)

    def __str__(self) -> str:
        return f"{self.number}. {self.command}"


class Result(models.Model):
    """A line of a player's history. It repeats what pages filter by, so that an index has it."""

    seat = models.OneToOneField(Seat, models.CASCADE)
    player = models.ForeignKey(Player, models.PROTECT, related_name="results", db_index=False)
    opponent = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    kind = models.CharField(max_length=10, choices=Kind)
    is_public = models.BooleanField()

    class Meta:
        indexes = (
            models.Index(fields=["player", "kind", "-id"], name="result_own"),
            models.Index(
                fields=["player", "kind", "-id"], condition=Q(is_public=True), name="result_public"
            ),
            models.Index(fields=["opponent", "player", "kind", "-id"], name="result_shared"),
        )

    def __str__(self) -> str:
        return f"{self.seat}: {self.seat.game}"


class Heartbeat(models.Model):
    """The last moment at which a part of the site was known to be up."""

    WEB, SWEEP = "web", "sweep"

    part = models.CharField(max_length=10, primary_key=True)
    at = models.DateTimeField()
    # In a web process's own row: it has handled every command that reached it before then.
    handled_until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.part}: {self.at.isoformat()}"
