"""An organiser's own hand in a draft fixture list. Its compromises follow each change."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import Entry, Fixture, League, Seat
from league.queries.access import Actor
from league.queries.leagues.drafts import bookings_of, draft_fixtures
from league.services.audit import audit
from league.services.input_checks import check_fields
from league.services.leagues.compromises import note_compromises
from league.services.leagues.drafting import changing_league
from league.services.seating import host_at_home


def swap_home(league: League, fixture: int, *, by: Actor) -> list[int]:
    """Its return fixture is turned round too, so that each still visits the other.

    Returns the fixtures that changed.
    """
    with _changing_draft(league, by=by) as drafts:
        _require_one(drafts, fixture)
        seats = Seat.objects.filter(side__match=fixture).order_by("side__index")
        home, away = seats.values_list("entry", flat=True)
        returns = [x for x in bookings_of(league) if (x.home, x.away) == (away, home)]
        changed = [fixture, *(each.id for each in returns[:1])]
        for seat in Seat.objects.filter(side__match__in=changed):
            seat.entry_id = home if seat.entry_id == away else away
            seat.save(update_fields=["entry"])
        host_at_home(drafts.filter(pk__in=changed))
        audit(by, "league.draft_changed", league, swapped=changed)
    return changed


def move_fixture(league: League, fixture: int, to: date, *, by: Actor) -> None:
    with _changing_draft(league, by=by) as drafts:
        _require_one(drafts, fixture)
        _move(league, drafts.filter(pk=fixture), to)
        audit(by, "league.draft_changed", league, moved=fixture, to=to.isoformat())


def move_night(league: League, night: date, to: date, *, by: Actor) -> None:
    """Every draft fixture of that date, in all divisions."""
    with _changing_draft(league, by=by) as drafts:
        if not drafts.filter(date=night).exists():
            message = _("The draft has no fixtures on %(date)s.") % {"date": date_format(night)}
            raise InvalidInput(message, "night")
        _move(league, drafts.filter(date=night), to)
        audit(by, "league.draft_changed", league, night=night.isoformat(), to=to.isoformat())


@contextmanager
def _changing_draft(league: League, *, by: Actor) -> Iterator[QuerySet[Fixture]]:
    with changing_league(league, by=by) as divisions:
        yield draft_fixtures(league)
        note_compromises(divisions[0])


def _require_one(drafts: QuerySet[Fixture], fixture: int) -> None:
    if not drafts.filter(pk=fixture).exists():
        message = _(
            "That fixture is not in the draft. It may have been published or drafted again."
        )
        raise Conflict("stale_version", message)


def _move(league: League, fixtures: QuerySet[Fixture], to: date) -> None:
    check_fields(Fixture(date=to))
    moving = set(fixtures.values_list("pk", flat=True))
    staying = [each for each in bookings_of(league) if each.date == to and each.id not in moving]
    busy = {entry for each in staying for entry in (each.home, each.away)}
    if entry := Entry.objects.filter(pk__in=busy, seats__side__match__in=moving).first():
        message = _("%(team)s already plays on %(date)s.") % {
            "team": entry,
            "date": date_format(to),
        }
        raise InvalidInput(message, "date")
    Fixture.objects.filter(pk__in=moving).update(date=to)
