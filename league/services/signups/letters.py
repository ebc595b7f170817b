"""Mail to whoever signed up. It repeats nothing that they typed, so it is of no use for spam."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import override

from league.models import Signup
from league.queries.signups import position_of, token_of
from league.services.mail import queue_mail


def status_in_words(signup: Signup) -> str:
    match signup.current_status:
        case Signup.Status.PENDING:
            return _("The organiser has still to approve your sign-up.")
        case Signup.Status.WAITING:
            return _("You are number %(n)s on the waiting list.") % {"n": position_of(signup)}
        case Signup.Status.CANCELLED if signup.entry and signup.entry.is_left_out:
            return _("You weren't there for the draw.")
        case Signup.Status.CANCELLED:
            return _("Your sign-up is cancelled.")
    if signup.entry_id is None:
        return _("You have a place. The organiser will look for a partner for you.")
    return _("You have a place and a partner.") if signup.needs_partner else _("You have a place.")


def mail_status(signup: Signup, *, site: str = "") -> None:
    """`site` is where they reached us, for a site that has no public address."""
    if not signup.email:
        return
    site = settings.PUBLIC_URL or site
    with override(signup.language or settings.LANGUAGE_CODE):
        paragraphs = [f"{signup.tournament} · {signup.tournament.club}", status_in_words(signup)]
        if site and signup.status != Signup.Status.CANCELLED:
            link = site.rstrip("/") + reverse("signup-status", args=[token_of(signup)])
            words = _("This private link shows how your sign-up stands, and lets you cancel it:")
            paragraphs.append(f"{words}\n{link}")
        subject = f"{signup.tournament}: {signup.current_status.label}"
        queue_mail(signup, subject, "\n\n".join(paragraphs))
