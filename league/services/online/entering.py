"""Members enter an open tournament themselves, and take that back."""

from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import Entry, Player, Role, Tournament
from league.queries.access import SYSTEM, Actor
from league.queries.online.lobby import is_open_to_members, own_entry
from league.services.audit import audit
from league.services.changes import changing
from league.services.clubs import ensure_own_player
from league.services.entries import EntryDetails, enter, remove_entry


def enter_myself(tournament: Tournament, *, by: Actor, partner: Player | None = None) -> Entry:
    """A pair needs a `partner`. Entering again returns the same entry."""
    with changing(tournament, by=by, role=Role.MEMBER, with_club=True):
        me = ensure_own_player(by, tournament.club)
        if entry := own_entry(tournament, by):
            return entry
        if not is_open_to_members(tournament):
            raise Conflict("entries_closed", _("Ask an organiser to enter you."))
        try:
            (entry,) = enter(
                tournament, [EntryDetails([me.pk, *([partner.pk] if partner else [])])]
            )
        except InvalidInput as invalid:
            raise InvalidInput(invalid.problems[0].message, "partner") from None
        audit(by, "entries.added", tournament, entries=[entry.pk])
    return entry


def leave_tournament(tournament: Tournament, *, by: Actor) -> None:
    """Only before it has begun. After that an organiser withdraws the entry."""
    with changing(tournament, by=by, role=Role.MEMBER):
        entry = own_entry(tournament, by)
        if entry is None:
            return
        if not is_open_to_members(tournament):
            raise Conflict("entries_closed", _("Ask an organiser to withdraw you."))
        audit(by, "entry.left", entry)
        remove_entry(entry, by=SYSTEM)
