"""Mail is saved before it is sent, so that a mail server that is busy or away gets it later."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from league.config.workers import Task
from league.models import Club, OutgoingMail, Signup, User
from league.services.enqueue import enqueue
from league.services.input_checks import one_line
from league.services.secrets import digest_of
from league.services.site import mail_is_set_up
from league.services.throttling import count_in_window

logger = logging.getLogger(__name__)

SHORTEST_PAUSE = timedelta(minutes=2)
# What is mailed is soon out of date.
GIVEN_UP_AFTER = timedelta(hours=6)
TO_ONE_ADDRESS_AN_HOUR = 20  # where a stranger typed it


def post_mail(club: Club, users: Iterable[User], subject: str, body: str) -> None:
    """One message for each. It waits for the mail server, so it is for tasks only."""
    if mail_is_set_up():
        OutgoingMail.objects.bulk_create(
            OutgoingMail(club=club, user=user, subject=subject, body=body, due_at=timezone.now())
            for user in users
            if user.is_active
        )
        send_due_mail()


def queue_mail(signup: Signup, subject: str, body: str) -> None:
    """It is saved with the caller's transaction and sent by a task, so a request never waits."""
    if not mail_is_set_up():
        return
    count, _wait = count_in_window(f"mail:{digest_of(signup.email)}", 3600)
    if count <= TO_ONE_ADDRESS_AN_HOUR:
        club_id, now = signup.tournament.club_id, timezone.now()
        OutgoingMail.objects.create(
            club_id=club_id, signup=signup, subject=subject, body=body, due_at=now
        )
        enqueue(Task.SEND_MAIL)


def send_due_mail() -> None:
    _drop_old_mail()
    if not mail_is_set_up():
        return
    server, claims = get_connection(), _claim_due_mail()
    try:
        for mail in claims:
            server.open()
            _send(mail, server)
    except OSError as failure:
        logger.warning("The mail server can't be used, so mail waits: %s", _cause(failure))
        list(claims)  # or each in turn would wait for the same server
    finally:
        _hang_up(server)


def _drop_old_mail() -> None:
    old = OutgoingMail.objects.filter(created_at__lt=timezone.now() - GIVEN_UP_AFTER)
    if old.exists():  # or every look would take SQLite's write lock
        old.delete()
        logger.warning("Mail is dropped, because it could not be sent in time.")


def _claim_due_mail() -> Iterator[OutgoingMail]:
    """Sets the next try before this one is made, so that two workers never send the same one."""
    due = OutgoingMail.objects.filter(due_at__lte=timezone.now())
    for mail in due.select_related("user", "signup").order_by("pk"):
        now = timezone.now()
        pause = max(now - mail.created_at, SHORTEST_PAUSE)
        if due.filter(pk=mail.pk).update(due_at=now + pause):
            yield mail


def _send(mail: OutgoingMail, server: BaseEmailBackend) -> None:
    try:
        message = EmailMessage(one_line(mail.subject), mail.body, to=[mail.address])
        server.send_messages([message])
    except (OSError, ValueError) as failure:
        _hang_up(server)  # the next mail starts afresh
        if not _is_final(failure):
            logger.warning("A mail will be tried again: %s", _cause(failure))
            return
        reader = f"account {mail.user_id}" if mail.user_id else f"sign-up {mail.signup_id}"
        logger.warning("A mail to %s was refused: %s", reader, _cause(failure))
    mail.delete()


def _is_final(failure: Exception) -> bool:
    """Whether it is this address or message that will never do. A refused sender can be mended."""
    if isinstance(failure, SMTPRecipientsRefused | SMTPDataError):
        return (_reply_code(failure) or 0) >= 500
    return not isinstance(failure, OSError)


def _reply_code(failure: Exception) -> int | None:
    if isinstance(failure, SMTPRecipientsRefused):
        return min(code for code, _words in failure.recipients.values())
    return getattr(failure, "smtp_code", None)


def _cause(failure: Exception) -> str:
    """Without the server's own words, which repeat the address."""
    detail = _reply_code(failure) or getattr(failure, "strerror", None) or ""
    return f"{type(failure).__name__} {detail}".strip()


def _hang_up(server: BaseEmailBackend) -> None:
    with suppress(OSError):
        server.close()
