"""Giving places: to a new sign-up, to those who wait, or to whom an organiser chooses."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import Entry, EntryPlayer, Signup, Tournament
from league.queries.access import SYSTEM, Actor
from league.queries.games import players_per_entry
from league.queries.sections import sections_of
from league.queries.signups import is_door_open, places_of, without_entry
from league.services.audit import audit
from league.services.changes import changing
from league.services.entries import EntryDetails, check_entering, enter
from league.services.events import TournamentChanged
from league.services.signups.guests import players_for
from league.services.signups.letters import mail_status

Status = Signup.Status


def admit(signup: Signup, *, by: Actor) -> Entry | None:
    """A place out of turn, even beyond the limit. Who still needs a partner gets no entry yet."""
    with changing(signup.tournament, by=by):
        reload(signup)
        require_not_cancelled(signup)
        if signup.status != Status.ACCEPTED:
            _give_place(signup)
            audit(by, "signup.admitted", signup)
            mail_status(signup)
    return signup.entry


def reload(signup: Signup) -> None:
    """Once the tournament is locked, since someone else may have got to it first."""
    tournament = signup.tournament
    try:
        signup.refresh_from_db()
    except Signup.DoesNotExist:
        raise Conflict("stale_version", _("This sign-up has just been erased.")) from None
    signup.tournament = tournament


def require_not_cancelled(signup: Signup) -> None:
    if signup.status == Status.CANCELLED:
        raise Conflict("signup_cancelled", _("This sign-up has been cancelled."))


def place_or_queue(signup: Signup) -> None:
    """While the list is held for the door, a free place is not for a newcomer either."""
    tournament = signup.tournament
    places = places_of(tournament)
    is_held = places.waiting > 0 and not moves_by_itself(tournament)
    if places.has_room(needs_partner=signup.needs_partner) and not is_held:
        _give_place(signup)
    else:
        signup.status = Status.WAITING
        signup.save(update_fields=["status"])


def moves_by_itself(tournament: Tournament) -> bool:
    """Not in a field that is split, where the organiser has to choose a section."""
    is_open = tournament.status == Tournament.Status.OPEN
    return is_open and not is_door_open(tournament) and not sections_of(tournament)


def move_up(event: TournamentChanged) -> None:
    """It looks at the places as they are, so it holds for every way in which one comes free."""
    tournament = event.tournament
    if tournament.status != Tournament.Status.OPEN:
        return
    in_line = without_entry(tournament)
    if not in_line.exists():
        return
    for signup in in_line.filter(links__player__entered__tournament=tournament).distinct():
        _take_existing_entry(signup)
    waiting = in_line.filter(status=Status.WAITING)
    if not waiting.exists() or not moves_by_itself(tournament):
        return
    places = places_of(tournament)
    for signup in waiting if places.has_room(needs_partner=True) else ():
        if places.has_room(needs_partner=signup.needs_partner):
            # One that no longer fits, say a pair in what is now for singles, holds nobody up.
            with suppress(InvalidInput, Conflict), transaction.atomic():
                _give_place(signup)
                audit(SYSTEM, "signup.moved_up", signup)
                mail_status(signup)
            places = places_of(tournament)


def enter_together(signups: Sequence[Signup]) -> Entry:
    """One entry for all their players. It has arrived or paid only if all of them have."""
    size = players_per_entry(signups[0].tournament)
    if sum(len(each.names) for each in signups) != size:  # or `enter` might reshape the tournament
        message = _("Players in each entry of this tournament: there must be %(n)s.")
        raise InvalidInput(message % {"n": size})
    details = EntryDetails(
        [player.pk for each in signups for player in players_for(each)],
        categories=list(dict.fromkeys(each.category for each in signups if each.category)),
        has_arrived=all(each.has_arrived for each in signups),
        has_paid=all(each.has_paid for each in signups),
    )
    try:
        (entry,) = enter(signups[0].tournament, [details])
    except InvalidInput as invalid:
        raise InvalidInput(invalid.problems[0].message) from None
    for each in signups:
        _accept(each, entry)
    return entry


def _give_place(signup: Signup) -> None:
    if _take_existing_entry(signup):
        return
    if signup.needs_partner and players_per_entry(signup.tournament) > 1:
        check_entering(signup.tournament)
        _accept(signup, None)
    else:
        enter_together([signup])


def _take_existing_entry(signup: Signup) -> bool:
    """An organiser may have entered the same known players by hand."""
    entered = EntryPlayer.objects.filter(
        tournament=signup.tournament, player__in=signup.links.values("player")
    )
    entries = [each.entry for each in entered.select_related("entry")]
    if is_entered := len(entries) == len(signup.names) and len(set(entries)) == 1:
        _accept(signup, entries[0])
    return is_entered


def _accept(signup: Signup, entry: Entry | None) -> None:
    signup.status, signup.entry = Status.ACCEPTED, entry
    signup.save(update_fields=["status", "entry"])
