"""Putting a line-up right, when two entries sat in each other's seats."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import Bye, Entry, Match, Role, Seat, Side
from league.queries.access import Actor, account_of
from league.queries.draw_input import taken_cuts
from league.queries.matches import fresh_match
from league.queries.results.lineups import Place, has_lineup_to_correct, places_around
from league.services.audit import audit
from league.services.changes import changing_match
from league.services.events import LineupCorrected, emit
from league.services.permissions import require_role
from league.services.results.recording import require_consent, require_version
from league.services.results.scoresheets import carry_sheet_over
from league.services.seating import EntryLineups


@dataclass(frozen=True)
class LineupChange:
    matches: list[Match]  # the one or two that the entries sit at, as they now are
    rerouted: list[Match]  # later ones, each as it was
    voided: list[Match]


def check_lineup_correction(match: Match) -> None:
    if not has_lineup_to_correct(match):
        raise Conflict("lineup_fixed", _("The line-up of this match can't be corrected."))


def correct_lineup(
    match: Match, listed: int, actual: int, *, version: int, by: Actor, void_played: bool = False
) -> LineupChange:
    """The entry `actual` sat where this match has `listed`, so the two change places in the round.

    What was written down stays with the seat. `void_played` is consent to undoing later matches.
    """
    require_role(by, match.club_id, Role.ORGANISER)
    with changing_match(match) as current:
        check_lineup_correction(current)
        require_version(current, version)
        here, there = _places(current, listed, actual)
        assert current.round is not None
        stage = current.round.stage
        cuts = taken_cuts(stage)
        before = {place.match.pk: place.match.entry_ids for place in (here, there) if place.match}
        _change_places(here, there)
        matches = [fresh_match(pk) for pk in before]
        for each in matches:
            carry_sheet_over(each, before[each.pk], author=account_of(by))
        event = LineupCorrected(matches=matches, by=by, stage=stage, cuts_before=cuts)
        emit(event)
        require_consent(event.later, given=void_played, by=by, club_id=match.club_id)
        voided = event.later.voided
        audit(by, "match.lineup_corrected", current, entries=[listed, actual], voided=list(voided))
    return LineupChange(
        [fresh_match(pk) for pk in before], [*event.later.rerouted.values()], [*voided.values()]
    )


def _places(match: Match, listed: int, actual: int) -> tuple[Place, Place]:
    places = places_around(match)
    here, there = places.get(listed), places.get(actual)
    if here is None or here.match != match:
        raise InvalidInput(_("Choose someone who is listed at this table."), "listed")
    if there is None:
        message = _("Choose someone from the same round, and the same group or bracket.")
        raise InvalidInput(message, "actual")
    if there.side == here.side:
        raise InvalidInput(_("Choose someone who is not on that side already."), "actual")
    for field, entry in (("listed", here.entry), ("actual", there.entry)):
        if not entry.is_active and not (_is_played_out(here) and _is_played_out(there)):
            message = _("%(name)s has left the tournament. Bring them back first.")
            raise InvalidInput(message % {"name": entry}, field)
    return here, there


def _is_played_out(place: Place) -> bool:
    side = place.side
    return side is None or (side.match.status == Match.Status.FINISHED and not side.forfeited)


def _change_places(here: Place, there: Place) -> None:
    assert here.side is not None
    leaving = _seats_of(here.entry, here.side)
    if there.side is None:
        round_ = here.side.match.round
        Bye.objects.filter(round=round_, entry=there.entry).update(entry=here.entry)
        lineups = EntryLineups(there.entry.tournament, [there.entry.pk])
        is_fixture = here.side.match.is_fixture
        _occupy(leaving, lineups.seats(here.side, [there.entry.pk], fixture=is_fixture))
        return
    coming = _seats_of(there.entry, there.side)
    _occupy(leaving, coming)
    _occupy(coming, leaving)
    # Each keeps its way here, so that a correction further back finds its seat.
    _exchange_links(here.side, there.side)
    # If both won, or both lost, each also keeps its way on, and later matches stand.
    one, other = _onward_side(here), _onward_side(there)
    if one and other and one.match.section == other.match.section:
        _exchange_links(one, other)


def _onward_side(place: Place) -> Side | None:
    return Side.objects.filter(source=place.match, seats__entry=place.entry).first()


def _exchange_links(first: Side, second: Side) -> None:
    for side, other in ((first, second), (second, first)):
        link = {"source": other.source_id, "source_place": other.source_place}
        Side.objects.filter(pk=side.pk).update(**link)


def _seats_of(entry: Entry, side: Side) -> list[Seat]:
    return [seat for seat in side.seats.all() if seat.entry_id == entry.pk]


def _occupy(seats: list[Seat], occupants: list[Seat]) -> None:
    for seat, new in zip(seats, occupants, strict=True):
        Seat.objects.filter(pk=seat.pk).update(
            entry=new.entry_id, player=new.player_id, bot=new.bot
        )
