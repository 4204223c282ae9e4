"""Talking to the mail server that EMAIL_URL names."""

import smtplib
from contextlib import suppress
from email.message import Message
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import connection, transaction

from accounts.models import OutgoingEmail

SERVER_CLOSING = 421
LONGEST_ERROR = 300


class NotSent(Exception):
    def __init__(self, cause: Exception) -> None:
        super().__init__(repr(cause)[:LONGEST_ERROR])


class Rejected(NotSent):
    """This e-mail will never be taken."""


class Deferred(NotSent):
    """This e-mail may be taken later, and others now."""


class Unavailable(NotSent):
    """No e-mail would be taken now."""


class MailServer:
    """One connection, opened by the first e-mail."""

    def __init__(self) -> None:
        self.backend = get_connection(settings.EMAIL_DELIVERY_BACKEND)

    def send(self, email: OutgoingEmail) -> None:
        _release_database()
        try:
            self.backend.open()
        except (OSError, ValueError) as error:
            # Even a 5xx, such as a wrong password: the server has not seen the e-mail yet.
            raise Unavailable(error) from error
        try:
            self.backend.send_messages([_StoredMessage(email)])
        except smtplib.SMTPRecipientsRefused as error:
            [(code, _text)] = error.recipients.values()
            raise _failure_for(code)(error) from error
        except smtplib.SMTPResponseException as error:
            raise _failure_for(error.smtp_code)(error) from error
        except OSError as error:
            raise Unavailable(error) from error
        except ValueError as error:
            # An address that cannot be encoded.
            raise Rejected(error) from error

    def close(self) -> None:
        _release_database()
        # What the server has taken is sent, whatever it answers to QUIT.
        with suppress(OSError):
            self.backend.close()


def _failure_for(code: int) -> type[NotSent]:
    if code >= 500:
        return Rejected
    return Deferred if code >= 400 and code != SERVER_CLOSING else Unavailable


def _release_database() -> None:
    """Give the connection back to the pool, since the mail server may keep us waiting."""
    if connection.connection is not None and transaction.get_autocommit():
        connection.close()


class _StoredMessage(EmailMessage):
    """Hands Django's backends the stored bytes, so that every try sends the same message."""

    def __init__(self, email: OutgoingEmail) -> None:
        super().__init__(from_email=email.sender, to=[email.address])
        self.content = bytes(email.content)

    def message(self) -> Any:
        return _Bytes(self.content)


class _Bytes(Message):
    def __init__(self, content: bytes) -> None:
        super().__init__()
        self.content = content

    def as_bytes(self, *args: Any, linesep: str = "\n", **kwargs: Any) -> bytes:
        return self.content.replace(b"\n", linesep.encode())
