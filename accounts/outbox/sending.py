"""Sending what is due, trying again, and giving up."""

import logging
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta

from django.conf import settings
from django.db.models import F, Min, Q
from django.utils import timezone
from django.utils.module_loading import import_string

from accounts.models import OutgoingEmail
from accounts.models.emails import OutgoingEmailQuerySet

from .server import Deferred, MailServer, NotSent, Rejected, Unavailable

logger = logging.getLogger(__name__)

Status = OutgoingEmail.Status

FIRST_WAIT = timedelta(minutes=1)
LONGEST_WAIT = timedelta(minutes=30)
# Well over a conversation in which every answer takes all of EMAIL_TIMEOUT.
LEASE = timedelta(minutes=15)
# As long as the links in them work.
TRIED_FOR = timedelta(days=3)
LISTED_FOR = timedelta(days=7)


def send_due() -> None:
    if not settings.SENDS_MAIL or not OutgoingEmail.objects.due_at(timezone.now()).exists():
        return
    with closing(MailServer()) as server:
        for email in _claimed():
            try:
                _send(server, email)
            except Unavailable as error:
                # They share this failure, or each would wait out the same time-out in turn.
                waiting = OutgoingEmail.objects.filter(Q(status=Status.WAITING) | _claim_on(email))
                _postpone(waiting.unsent(), error)
                return
            except Exception as error:
                logger.exception("E-mail %d could not be handled", email.pk)
                _postpone(OutgoingEmail.objects.filter(_claim_on(email)), NotSent(error))


def is_relevant(email: OutgoingEmail) -> bool:
    check = settings.EMAIL_RELEVANCE_CHECKS.get(email.kind)
    return check is None or bool(import_string(check)(email))


def clear_old() -> None:
    now = timezone.now()
    # Those that `send_due` never reaches, on a site that no longer has a mail server.
    OutgoingEmail.objects.due_at(now).filter(created_at__lte=now - TRIED_FOR).finish(Status.FAILED)
    OutgoingEmail.objects.filter(created_at__lte=now - LISTED_FOR).delete()


def _claimed() -> Iterator[OutgoingEmail]:
    """Yield the e-mails that are due, each leased first so that no other worker takes it."""
    while True:
        now = timezone.now()
        due = OutgoingEmail.objects.due_at(now)
        # The longest untried first, so that one which hangs the server cannot block the rest.
        email = due.order_by(F("tried_at").asc(nulls_first=True), "pk").first()
        if email is None:
            return
        email.tried_at = now
        lease = {"status": Status.SENDING, "tried_at": now, "next_try_at": now + LEASE}
        if due.filter(pk=email.pk).update(**lease):
            yield email


def _claim_on(email: OutgoingEmail) -> Q:
    """Match its row, unless the lease ran out and another worker took it."""
    return Q(pk=email.pk, status=Status.SENDING, tried_at=email.tried_at)


def _send(server: MailServer, email: OutgoingEmail) -> None:
    row = OutgoingEmail.objects.filter(_claim_on(email))
    if email.created_at + TRIED_FOR <= timezone.now():
        logger.error("Gave up on e-mail %d, which is too old: %s", email.pk, email.error)
        row.finish(Status.FAILED)
        return
    if not is_relevant(email):
        row.finish(Status.OBSOLETE)
        return
    try:
        server.send(email)
    except Rejected as error:
        logger.error("The mail server refused e-mail %d: %s", email.pk, error)
        row.finish(Status.FAILED, failures=F("failures") + 1, error=str(error))
    except Deferred as error:
        _postpone(row, error)
    else:
        OutgoingEmail.objects.filter(pk=email.pk).finish(Status.SENT, error="")


def _postpone(emails: OutgoingEmailQuerySet, error: NotSent) -> None:
    failures = emails.aggregate(fewest=Min("failures", default=0))["fewest"]
    wait = min(FIRST_WAIT * 2 ** min(failures, 10), LONGEST_WAIT)
    count = emails.update(
        status=Status.WAITING,
        next_try_at=timezone.now() + wait,
        failures=F("failures") + 1,
        error=str(error),
    )
    logger.warning("%d e-mail(s) will be tried again in %s: %s", count, wait, error)
