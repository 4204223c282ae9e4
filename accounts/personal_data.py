from typing import ClassVar

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet

from .models import Entry, Invitation, OutgoingEmail, Player
from .outbox.sending import is_relevant
from .privacy import registry
from .privacy.mentions import ERASED, Mentions

# One is a secret, and the other only repeats the name.
NOT_EXPORTED = ("password", "name_key")


@registry.register
class Account(registry.Chapter):
    covers: ClassVar = {
        "accounts.FormerName.player": "Exported. Deleted.",
        "accounts.Player.blocked": "Whom they block is exported, not who blocks them. Both go.",
        "accounts.Player.followed": "Whom they follow is exported. Both directions go.",
        "accounts.Player.groups": "Exported. Deleted.",
        "accounts.Player.user_permissions": "Exported. Deleted.",
        "accounts.SignInCode.player": "Exported without its digest. Deleted.",
        "account.EmailAddress.user": "Exported. Deleted.",
        "mfa.Authenticator.user": "Exported without its secret. Deleted.",
    }

    def export(self, player: Player) -> registry.Sections:
        fields = [it.name for it in Player._meta.fields if it.name not in NOT_EXPORTED]
        authenticators = Authenticator.objects.filter(user=player)
        return {
            "account": Player.objects.values(*fields).get(pk=player.pk),
            "former_names": player.former_names.values("name", "left_at").iterator(),
            "addresses": EmailAddress.objects.filter(user=player)
            .values("email", "verified")
            .iterator(),
            "two_factor": authenticators.values("type", "created_at", "last_used_at").iterator(),
            "cards": player.sign_in_codes.values(
                "created_at", "expires_at", "revoked_at"
            ).iterator(),
            "groups": [group.name for group in player.groups.all()],
            "permissions": [permission.codename for permission in player.user_permissions.all()],
            "blocked": map(str, player.blocked.all()),
            "followed": map(str, player.followed.all()),
        }

    def erase(self, player: Player, mentions: Mentions) -> None:
        player.former_names.all().delete()
        player.sign_in_codes.all().delete()
        EmailAddress.objects.filter(user=player).delete()
        Authenticator.objects.filter(user=player).delete()
        for ties in (player.blocked, player.blocked_by, player.followed, player.followers):
            ties.clear()
        player.groups.clear()
        player.user_permissions.clear()
        mentions.flag_in(Invitation.objects.all(), "note")


@registry.register
class Emails(registry.Chapter):
    covers: ClassVar = {
        "accounts.OutgoingEmail.player": "Exported without their text and its links. Deleted."
    }

    def export(self, player: Player) -> registry.Sections:
        emails = player.emails.order_by("pk")
        return {"emails": emails.values("created_at", "address", "kind", "status").iterator()}

    def erase(self, player: Player, mentions: Mentions) -> None:
        player.emails.all().delete()
        OutgoingEmail.objects.filter(player=None, address__iexact=player.email).delete()
        # Those that call an opponent to a game which has just ended with their leaving.
        turns = OutgoingEmail.objects.unsent().filter(kind=OutgoingEmail.Kind.TURN)
        for email in turns:
            text = bytes(email.content).decode(errors="replace")
            if mentions.without(text) != text and not is_relevant(email):
                turns.filter(pk=email.pk).finish(OutgoingEmail.Status.OBSOLETE)


@registry.register
class Tokens(registry.Chapter):
    covers: ClassVar = {
        "accounts.Wallet.player": "Exported. Every amount stays; staff's notes on theirs go."
    }

    def export(self, player: Player) -> registry.Sections:
        entries = Entry.objects.filter(wallet__player=player).order_by("pk")
        fields = ("created_at", "reason", "note", "amount", "balance_after")
        return {"tokens": entries.values(*fields).iterator()}

    def search_ahead(self, mentions: Mentions) -> None:
        mentions.search_ahead(_adjustments(), "note")

    def erase(self, player: Player, mentions: Mentions) -> None:
        # Only a note may change in the ledger. Other notes are the site's, and name a round.
        _adjustments().filter(wallet__player=player).update(note="")
        mentions.flag_in(_adjustments(), "note")


@registry.register
class StaffLog(registry.Chapter):
    covers: ClassVar = {
        "admin.LogEntry.user": (
            "What they did as staff, and what staff did to their account, is exported without "
            "the reasons, which may concern others. Entries stay, without their name."
        )
    }

    def export(self, player: Player) -> registry.Sections:
        return {
            "done_as_staff": map(_deed, LogEntry.objects.filter(user=player).iterator()),
            "done_by_staff": map(_deed, _about(player).iterator()),
        }

    def search_ahead(self, mentions: Mentions) -> None:
        mentions.search_ahead(LogEntry.objects.all(), "object_repr")
        mentions.search_ahead(_with_typed_reason(), "change_message")

    def erase(self, player: Player, mentions: Mentions) -> None:
        for entry in _about(player):
            if not entry.change_message.startswith("["):
                entry.change_message = _title(entry)
            entry.object_repr = ERASED
            entry.save()
        mentions.erase_from(LogEntry.objects.all(), "object_repr")
        mentions.flag_in(_with_typed_reason(), "change_message")


def _adjustments() -> QuerySet[Entry]:
    return Entry._base_manager.filter(reason=Entry.Reason.ADJUSTMENT)


def _with_typed_reason() -> QuerySet[LogEntry]:
    # Django's own messages are JSON lists of field names.
    return LogEntry.objects.exclude(change_message__startswith="[")


def _about(player: Player) -> QuerySet[LogEntry]:
    kind = ContentType.objects.get_for_model(Player)
    return LogEntry.objects.filter(content_type=kind, object_id=str(player.pk))


def _deed(entry: LogEntry) -> dict[str, object]:
    return {"at": entry.action_time, "action": _title(entry)}


def _title(entry: LogEntry) -> str:
    return entry.get_change_message().partition(". ")[0]
