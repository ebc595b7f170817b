"""Ending a sign-up: by its own link, by an organiser's word, or because its entry is removed."""

from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Entry, Player, Signup, Tournament
from league.queries.access import SYSTEM, Actor
from league.services.audit import audit
from league.services.changes import changing
from league.services.entries import check_removal, remove_entry
from league.services.events import EntryRemoved
from league.services.signups.guests import drop_idle_guests, release_guests
from league.services.signups.letters import mail_status
from league.services.signups.waiting_list import reload

Status = Signup.Status


def check_cancelling(signup: Signup) -> None:
    if signup.entry_id and signup.tournament.status != Tournament.Status.OPEN:
        raise Conflict("entries_closed", _("Play has begun. Ask an organiser to withdraw you."))


def cancel_signup(signup: Signup, *, by: Actor = SYSTEM) -> None:
    """For whoever holds its link. Cancelling again changes nothing."""
    with changing(signup.tournament, by=SYSTEM, with_club=True):
        reload(signup)
        has_begun = signup.tournament.status != Tournament.Status.OPEN
        status = signup.current_status if has_begun else signup.status  # one who withdrew is out
        if status != Status.CANCELLED:
            check_cancelling(signup)
            _end(signup)
            audit(by, "signup.cancelled", signup)


def check_declining(signup: Signup) -> None:
    if signup.entry and signup.tournament.status != Tournament.Status.OPEN:
        check_removal(signup.entry)


def decline(signup: Signup, *, by: Actor) -> None:
    with changing(signup.tournament, by=by, with_club=True):
        reload(signup)
        if signup.status != Status.CANCELLED:
            _end(signup)
            audit(by, "signup.declined", signup)
            mail_status(signup)


def cancel_with_entry(event: EntryRemoved) -> None:
    """The entry's row is still there, but not its players."""
    for signup in event.entry.signups.all():
        _mark_cancelled(signup)
        release_guests(signup)
        mail_status(signup)
    drop_idle_guests(Player.objects.filter(pk__in=event.players, is_from_signup=True))


def _end(signup: Signup) -> None:
    entry = signup.entry
    _mark_cancelled(signup)
    if entry and _falls_with(entry, signup):
        partners = list(entry.signups.all())
        entry.signups.update(entry=None)
        remove_entry(entry, by=SYSTEM)
        for partner in partners:
            _look_again(partner, entry)
    release_guests(signup)


def _falls_with(entry: Entry, signup: Signup) -> bool:
    """Not if substitutes have taken it over, or if the same people signed up twice."""
    others = Signup.objects.filter(entry=entry).values("links__player")
    theirs = entry.members.filter(player__in=signup.links.values("player"))
    return theirs.exclude(player__in=others.exclude(links=None)).exists()


def _look_again(partner: Signup, entry: Entry) -> None:
    """They keep their place, and what was ticked off for the pair."""
    partner.entry = None
    if not partner.needs_partner or not entry.is_active:
        partner.status = Status.CANCELLED
    partner.has_arrived |= entry.has_arrived
    partner.has_paid |= entry.has_paid
    partner.save()
    release_guests(partner)
    mail_status(partner)


def _mark_cancelled(signup: Signup) -> None:
    if signup.entry:  # the organiser may owe them their fee
        signup.has_paid |= signup.entry.has_paid
    signup.status, signup.entry = Status.CANCELLED, None
    signup.save(update_fields=["status", "entry", "has_paid"])
