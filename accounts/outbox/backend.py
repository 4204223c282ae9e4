"""The site's EMAIL_BACKEND. It writes to the database, and never to the network."""

from collections.abc import Sequence
from copy import copy
from email.utils import make_msgid, parseaddr
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from accounts.models import OutgoingEmail, Player


class PlayerEmail(EmailMessage):
    """A message that says whose it is and what it is about, for its row in the outbox."""

    def __init__(
        self, *args: Any, player: Player, kind: str, reference: str = "", **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.about = {"player_id": player.pk, "kind": kind, "reference": reference}


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        """Store them in the caller's transaction, so that a rollback sends nothing."""
        rows = [_rows_for(message) for message in email_messages if message.recipients()]
        OutgoingEmail.objects.bulk_create(row for group in rows for row in group)
        return len(rows)


def _rows_for(message: EmailMessage) -> list[OutgoingEmail]:
    about = message.about if isinstance(message, PlayerEmail) else {}
    content = _with_id(message).message().as_bytes()
    return [
        OutgoingEmail(sender=message.from_email, address=address, content=content, **about)
        for address in message.recipients()
    ]


def _with_id(message: EmailMessage) -> EmailMessage:
    # Django would make one from this machine's name, which takes a DNS query.
    domain = parseaddr(message.from_email)[1].rpartition("@")[2].encode("idna").decode()
    message = copy(message)
    if "message-id" not in map(str.lower, message.extra_headers):
        message.extra_headers = {**message.extra_headers, "Message-ID": make_msgid(domain=domain)}
    return message
