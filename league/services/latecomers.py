"""Seating a latecomer in the round that is being played, where there may be no other."""

from league.engine.formats.tables import table_of
from league.models import Round
from league.queries.access import SYSTEM
from league.queries.late_entries import round_open_to_latecomers, without_an_opponent
from league.queries.matches import fresh_match
from league.services.audit import audit
from league.services.events import EntriesArrived
from league.services.match_opening import open_match
from league.services.seating import fixed_tables, free_tables, seat_tables


def seat_latecomers(event: EntriesArrived) -> None:
    """Each plays whoever sits out, who loses the bye, or else another latecomer."""
    round_ = round_open_to_latecomers(event.tournament)
    if round_ is None:
        return
    free = without_an_opponent(round_)
    late = [entry.pk for entry in event.entries if entry.pk in free]
    waiting = [entry for entry in free if entry not in late]
    for entry in late:
        if waiting:
            _seat(round_, (waiting.pop(0), entry))
        else:
            waiting.append(entry)


def _seat(round_: Round, entries: tuple[int, int]) -> None:
    round_.byes.filter(entry__in=entries).delete()
    # All that the draw can have said of them is that they sit out once too often.
    round_.compromises = [
        each for each in round_.compromises if not set(each["entries"]) & set(entries)
    ]
    round_.save(update_fields=["compromises"])
    (match,) = seat_tables(round_, [table_of(entries)], [_table_for(round_, entries)])
    open_match(fresh_match(match.pk))
    audit(SYSTEM, "round.latecomer_seated", round_, number=round_.number, entries=list(entries))


def _table_for(round_: Round, entries: tuple[int, int]) -> int:
    """Not one whose match is over, since its number in this round must name one match."""
    taken = set(round_.matches.values_list("table", flat=True))
    fixed = fixed_tables(round_.tournament)
    wishes = (fixed[entry] for entry in entries if entry in fixed and fixed[entry] not in taken)
    return next(wishes, None) or next(free_tables(round_.stage, taken))
