"""An organiser's own hand in a draft: seating tables, and swapping seats."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _

from league.engine.formats.base import Draw, DrawInput, Table
from league.engine.formats.compromises import compromises, left_out
from league.errors import InvalidInput
from league.models import Bye, Fixture, Match, Round, Seat, Side, Stage
from league.queries.access import Actor
from league.queries.draw_input import draw_input_of
from league.queries.leagues.drafts import drafts_whole_list
from league.queries.matches import seated_entries
from league.services.audit import audit
from league.services.changes import changing
from league.services.drafts import require_current_draft
from league.services.leagues.compromises import note_compromises
from league.services.seating import EntryLineups, host_at_home, seat_tables, table_numbers


def set_tables(round_: Round, tables: Sequence[Table], byes: Sequence[int], *, by: Actor) -> None:
    """Seats the whole draft anew. Whoever is at no table and has no bye misses the round."""
    with changing(round_.tournament, by=by):
        require_current_draft(round_)
        if round_.stage.is_bracket:
            raise InvalidInput(_("In a bracket, swap seats instead."), "tables")
        refuse_seating_a_division(round_.stage)
        _rewrite(round_, tables, byes)
        audit(by, "round.seated", round_)


def swap_seats(round_: Round, first: int, second: int, *, by: Actor) -> None:
    """Two entries change places in a draft. Either may be sitting out."""
    with changing(round_.tournament, by=by):
        require_current_draft(round_)
        drafts = round_.tournament.matches.filter(round__published_at=None)
        tables = seated_entries(drafts)
        byes = list(round_.byes.filter(is_awarded=False).values_list("entry_id", flat=True))
        drawn = {entry for table in tables.values() for side in table for entry in side}
        if first == second or not {first, second} <= {*drawn, *byes}:
            raise InvalidInput(_("Choose two different entries from this draw."), "entries")
        other = {first: second, second: first}

        def swapped(entries: Sequence[int]) -> tuple[int, ...]:
            return tuple(other.get(entry, entry) for entry in entries)

        if round_.stage.is_bracket:
            _swap_in_bracket(round_.stage, other)
        elif drafts_whole_list(round_.stage):
            _swap_throughout(round_.stage, other)
            note_compromises(round_.tournament)
        else:
            _rewrite(round_, [tuple(map(swapped, t)) for t in tables.values()], swapped(byes))
        audit(by, "round.seats_swapped", round_, entries=[first, second])


def refuse_seating_a_division(stage: Stage) -> None:
    if drafts_whole_list(stage):
        message = _("A division's fixtures are drafted all at once. Change them in that draft.")
        raise InvalidInput(message, "tables")


def checked_draw(
    stage: Stage, field: DrawInput, tables: Sequence[Table], byes: Sequence[int]
) -> Draw:
    settings = stage.config
    per_side = settings.entries_per_side(field.rules.seats_per_side)
    groups = {each.id: each.group for each in field.entrants}
    seated = [entry for table in tables for side in table for entry in side]
    times = Counter([*seated, *byes, *field.excused])
    if not tables:
        raise InvalidInput(_("Seat at least one table."), "tables")
    for index, table in enumerate(tables):
        entries = [entry for side in table for entry in side]
        if len(table) not in field.rules.sides:
            limits = {"least": field.rules.sides[0], "most": field.rules.sides[-1]}
            message = _("This game takes from %(least)s to %(most)s sides at a table.") % limits
        elif refusal := settings.why_not_scored(len(table)):
            message = refusal
        elif any(len(side) != per_side for side in table):
            message = _("Entries on each side: there must be %(n)s.") % {"n": per_side}
        elif any(entry not in groups for entry in entries):
            message = _("Someone at this table is not in this stage.")
        elif any(times[entry] > 1 for entry in entries):
            message = _("Someone at this table is seated twice, or has a bye.")
        elif len({groups[entry] for entry in entries}) > 1:
            message = _("Entries of different groups can't share a table.")
        else:
            continue
        raise InvalidInput(message, "tables", index)
    if any(entry not in groups or times[entry] > 1 for entry in byes):
        raise InvalidInput(_("Give each bye once, to an entry of this stage."), "byes")
    return Draw(tuple(tables), tuple(byes))


def write_draw(round_: Round, field: DrawInput, draw: Draw, *, by_hand: bool) -> None:
    """Fills an empty draft."""
    stage = round_.stage
    seat_tables(round_, draw.tables)
    Bye.objects.bulk_create(Bye(round=round_, entry_id=entry) for entry in draw.byes)
    Bye.objects.filter(round=None, entry__in=field.excused).update(round=round_)
    found = compromises(stage.engine, stage.config, field, draw)
    found = (*left_out(field, draw), *found) if by_hand else found
    round_.compromises = [asdict(each) for each in found]
    round_.save(update_fields=["compromises"])


def _rewrite(round_: Round, tables: Sequence[Table], byes: Sequence[int]) -> None:
    field = draw_input_of(round_.stage)
    draw = checked_draw(round_.stage, field, tables, byes)
    round_.matches.all().delete()
    round_.byes.filter(is_awarded=False).delete()
    write_draw(round_, field, draw, by_hand=True)


def _swap_throughout(stage: Stage, other: dict[int, int]) -> None:
    seats = Seat.objects.filter(side__match__round__stage=stage, entry__in=other)
    sides = dict(seats.values_list("side_id", "entry_id"))
    seats.delete()
    lineups = EntryLineups(stage.tournament, other)
    for side in Side.objects.filter(pk__in=sides).select_related("match"):
        coming = [other[sides[side.pk]]]
        Seat.objects.bulk_create(lineups.seats(side, coming, fixture=side.match.is_fixture))
    host_at_home(Fixture.objects.filter(match__sides__in=sides, match__sides__index=0))
    byes = list(Bye.objects.filter(round__stage=stage, entry__in=other, is_awarded=False))
    Bye.objects.filter(pk__in=[bye.pk for bye in byes]).delete()
    Bye.objects.bulk_create(Bye(round_id=x.round_id, entry_id=other[x.entry_id]) for x in byes)


def _swap_in_bracket(stage: Stage, other: dict[int, int]) -> None:
    _swap_throughout(stage, other)
    opening = seated_entries(Match.objects.filter(round__stage=stage).exclude(table=None))
    numbers = table_numbers(stage, list(opening.values()))
    renumbered = [Match(pk=pk, table=number) for pk, number in zip(opening, numbers, strict=True)]
    Match.objects.bulk_update(renumbered, ["table"], batch_size=500)
