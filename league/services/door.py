"""The door: ticking off who is here and has paid, and drawing among those who came."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.errors import Conflict, InvalidInput
from league.models import Entry, Role, Round, Signup, Tournament
from league.queries.access import Actor
from league.queries.door import (
    SIGN_REPLACED,
    FieldChange,
    door_lines,
    expects_arrivals,
    field_change,
    holder_of,
    left_out_of,
    line_id,
    section_with,
)
from league.queries.sections import whole_field
from league.services.audit import audit
from league.services.changes import changing
from league.services.draws import draw_round
from league.services.entries import check_entering
from league.services.events import EntriesChanged, emit
from league.services.locks import lock_club, lock_tournaments
from league.services.permissions import require_role
from league.services.signups.waiting_list import admit
from league.services.typed_names import TypedPlayers, enter_by_name
from league.services.withdrawals import reinstate

MARKS = ("has_arrived", "has_paid")


def mark(tournament: Tournament, line: str, *, by: Actor, **marks: bool) -> None:
    """Sets these marks and no others, so two volunteers never undo each other's work."""
    require_role(by, tournament.club_id, Role.SCORER)
    if unknown := set(marks).difference(MARKS):
        raise InvalidInput(_("This can't be changed."), min(unknown))
    with transaction.atomic():
        _lock_quietly(tournament)
        _write_marks(_listed(tournament, line), marks, by)


def check_sign(tournament: Tournament) -> None:
    if not any(map(expects_arrivals, whole_field(tournament))):
        raise _sign_closed()


def replace_sign(tournament: Tournament, *, by: Actor) -> None:
    """The old one stops working. The ticks that it made stay."""
    require_role(by, tournament.club_id, Role.ORGANISER)
    check_sign(tournament)
    audit(by, SIGN_REPLACED, whole_field(tournament)[0])


@transaction.atomic
def arrive(tournament: Tournament, line: str) -> None:
    """For a caller who has the sign's secret. It takes no tick away, and says nothing of money."""
    lock_club(tournament.club_id)  # so that the line stays in its section
    section = section_with(tournament, line)
    _lock_quietly(section)
    if not expects_arrivals(section):
        raise _sign_closed()
    holder = _listed(section, line)
    if line_id(holder) not in {each.id for each in door_lines(section) if each.is_behind_sign}:
        raise _not_listed()
    _write_marks(holder, {"has_arrived": True}, AnonymousUser())


def add_walk_in(
    tournament: Tournament, name: str, *, has_paid: bool = False, by: Actor
) -> tuple[Entry, TypedPlayers]:
    """`name` is a player's, or a pair's two. The limit on sign-ups doesn't bind an organiser."""
    with changing(tournament, by=by, with_club=True):
        (entry,), named = enter_by_name(tournament, [name], by=by)
        _write_marks(entry, {"has_arrived": True, "has_paid": has_paid}, by)
    return entry, named


def let_in(tournament: Tournament, line: str, *, by: Actor) -> Entry:
    """Gives a place to someone who stands at the door: left out, withdrawn or still waiting."""
    with changing(tournament, by=by, with_club=True):
        check_entering(tournament)
        holder = _listed(tournament, line)
        _write_marks(holder, {"has_arrived": True}, by)
        return _give_place(holder, by)


def bring_back_left_out(tournament: Tournament, *, by: Actor) -> list[Entry]:
    """For a draw that left them out by mistake. Their marks stay as they are."""
    with changing(tournament, by=by):
        check_entering(tournament)
        return [_give_place(entry, by) for entry in left_out_of(tournament)]


def draw_those_present(
    tournament: Tournament, *, by: Actor, **how: Any
) -> tuple[Round, FieldChange]:
    """Leaves out the absent, fills the free places and draws, or else does none of it.

    Unlike other draws it thinks inside its transaction, since the field exists only there.
    """
    with changing(tournament, by=by, with_club=True):
        change = field_change(tournament)
        _leave_out(tournament, change.left_out, by)
        for holder in change.let_in:
            _give_place(holder, by)
        return draw_round(tournament, by=by, **how), change


def _leave_out(tournament: Tournament, absent: Sequence[Entry], by: Actor) -> None:
    """A withdrawal, for many at once: before the first round there is nothing to forfeit."""
    if ids := [entry.pk for entry in absent]:
        Entry.objects.filter(pk__in=ids).update(status=Entry.Status.WITHDRAWN, is_left_out=True)
        emit(EntriesChanged(tournament))
        audit(by, "entries.left_out", tournament, entries=ids)


def _give_place(holder: Entry | Signup, by: Actor) -> Entry:
    if isinstance(holder, Entry):
        if holder.status == Entry.Status.DISQUALIFIED:
            message = ngettext(
                "%(entry)s is disqualified.", "%(entry)s are disqualified.", holder.people_named
            )
            raise Conflict("entry_has_left", message % {"entry": holder})
        return reinstate(holder, by=by).entry
    entry = admit(holder, by=by)
    if entry is None:
        raise Conflict("needs_partner", _("%(name)s has no partner yet.") % {"name": holder})
    return entry


def _lock_quietly(tournament: Tournament) -> None:
    """Not through `changing`: a new version would wake every open page, and overtake a draw."""
    lock_tournaments(Tournament.objects.filter(pk=tournament.pk))
    tournament.refresh_from_db(fields=["status"])


def _listed(tournament: Tournament, line: str) -> Entry | Signup:
    holder = holder_of(tournament, line)
    if holder is None:
        raise _not_listed()
    return holder


def _sign_closed() -> Conflict:
    message = _("The sign works until play begins. Please see the person at the door.")
    return Conflict("sign_closed", message)


def _not_listed() -> Conflict:
    return Conflict("not_listed", _("That name is no longer on the list."))


def _write_marks(holder: Entry | Signup, marks: dict[str, bool], by: Actor) -> None:
    changed = {name: value for name, value in marks.items() if getattr(holder, name) != value}
    if changed:
        for name, value in changed.items():
            setattr(holder, name, value)
        holder.save(update_fields=list(changed))
        audit(by, "door.marked", holder, **changed)
