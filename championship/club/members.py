"""Making accounts for a list of members."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.login import cards
from accounts.models import Player
from accounts.models.players import FormerName
from accounts.names import LONGEST, name_key
from accounts.renaming import validate_new_name
from accounts.shared.refusals import Refusal
from accounts.shared.staff_log import log

from .lists import Doubt, Entry
from .models import Club


def members() -> QuerySet[Player]:
    # With a join, SQLite reads every player of the site in the order of their names.
    ids = Club.members.through.objects.values("player")
    return Player.objects.filter(pk__in=ids).order_by("name_key")


@dataclass
class Plan:
    """What importing a list would do."""

    new: list[Entry] = field(default_factory=list)
    existing: list[Player] = field(default_factory=list)
    # Each with the reason. Nothing is done for them.
    ambiguous: list[tuple[Entry, str]] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [*(entry.name for entry in self.new), *map(str, self.existing)]

    @property
    def depends_on_order(self) -> bool:
        is_in_doubt = any(entry.doubt == Doubt.WHICH_ORDER for entry, _why in self.ambiguous)
        return is_in_doubt or any(entry.is_as_written for entry in self.new)


def plan_for(entries: Iterable[Entry]) -> Plan:
    plan, seen = Plan(), dict[str, Entry]()
    for entry in entries:
        first = entry if entry.doubt else seen.setdefault(name_key(entry.name), entry)
        if first is not entry:
            if name_key(" ".join(first.cells)) != name_key(" ".join(entry.cells)):
                reason = _(
                    "La ligne %d porte le même nom. Si ce sont deux personnes, distinguez-les."
                )
                plan.ambiguous.append((entry, reason % first.line))
        elif not entry.doubt and (player := _holder_of(entry.name)):
            plan.existing.append(player)
        elif doubt := _doubt_about(entry):
            plan.ambiguous.append((entry, doubt))
        else:
            plan.new.append(entry)
    return plan


def _holder_of(name: str) -> Player | None:
    """A member who has since changed their name is still that member."""
    formerly = FormerName.objects.filter(name_key=name_key(name), player__clubs__isnull=False)
    renamed = Player.objects.filter(pk__in=formerly.values("player"))
    return Player.objects.named(name).first() or renamed.first()


def _doubt_about(entry: Entry) -> str | None:
    if entry.doubt:
        return {
            Doubt.NOT_A_NAME: _("Cela ne ressemble pas à un nom."),
            Doubt.HALF_A_NAME: _("Il manque le nom ou le prénom."),
            Doubt.WHICH_ORDER: _("Rien ne dit lequel est le prénom."),
            Doubt.WHERE_TO_SPLIT: _("Rien ne dit où commence le prénom."),
        }[entry.doubt]
    if len(entry.name) > LONGEST:
        return _("Un nom a %d caractères au plus : abrégez-le.") % LONGEST
    # Either list may have had the family name first.
    *before, last = first, *after = entry.name.split()
    if other := _holder_of(" ".join([last, *before])) or _holder_of(" ".join([*after, first])):
        return _("« %s » a déjà un compte : est-ce la même personne ?") % other
    try:
        validate_new_name(entry.name)
    except ValidationError as error:
        return error.messages[0]
    return None


def enrol(name: str, *, by: Player | None) -> bool:
    """Make this player a member, and return whether their account had to be created."""
    with transaction.atomic():
        # Locking the club makes two imports take turns.
        club, _is_new = Club.objects.select_for_update().get_or_create(
            pk=Club.singleton_instance_id
        )
        existing = _holder_of(name)
        player = existing or _new_account(name)
        if not club.members.contains(player):
            club.members.add(player)
            if by:
                log(
                    by, player, _("Inscription au club") if existing else _("Compte de membre créé")
                )
    return existing is None


def _new_account(name: str) -> Player:
    try:
        validate_new_name(name)
    except ValidationError as error:
        raise Refusal("invalid", f"{name[:60]} : {error.messages[0]}") from None
    # Not as if they were on the site.
    seen = timezone.now() - timedelta(days=1)
    return Player.objects.create(username=name, password=make_password(None), last_seen_at=seen)


def strike_off(player: Player, *, by: Player) -> None:
    """The account stays, with its marks. Only its player can delete it."""
    if members().contains(player):
        Club.get_solo().members.remove(player)
        log(by, player, _("Retrait du club"))
    cards.revoke_codes(player, by=by)
