"""When those who join a tournament that has begun will play."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from league.engine.formats.ladder import Ladder
from league.models import Entry, Match, Round, Seat, Tournament
from league.queries.advancing import has_rounds_to_come
from league.queries.entries import entry_names
from league.queries.matches import with_sides
from league.queries.progress import latest_number, latest_round, round_in_play


@dataclass
class LateStart:
    notes: list[str] = field(default_factory=list)  # about those who get to play
    warnings: list[str] = field(default_factory=list)  # and those who don't


def round_open_to_latecomers(tournament: Tournament) -> Round | None:
    """A ladder's, while it is being played: its pairs don't depend on the evening's results."""
    round_ = latest_round(tournament)
    if round_ is None or round_.stage.format != Ladder.key or round_.stage.is_closed:
        return None
    return round_ if round_.matches.filter(status__in=Match.STILL_OUT).exists() else None


def without_an_opponent(round_: Round) -> list[int]:
    """The entries that are there but have no table, leaving out those who were excused."""
    seated = Seat.objects.filter(side__match__round=round_).exclude(entry=None).values("entry")
    excused = round_.byes.filter(is_awarded=True).values("entry")
    here = round_.stage.entrants.filter(entry__status=Entry.Status.ACTIVE)
    free = here.exclude(entry__in=seated).exclude(entry__in=excused)
    return list(free.values_list("entry_id", flat=True))


def late_start(tournament: Tournament, entries: Sequence[Entry]) -> LateStart:
    """For entries that have just joined or come back. Empty until the tournament has begun."""
    start = LateStart()
    if not entries or latest_round(tournament) is None:
        return start
    seats = Seat.objects.filter(
        entry__in=entries, side__is_absent=False, side__match__status__in=Match.STILL_OUT
    ).exclude(side__match__round__published_at=None)
    at_a_table = Match.objects.meetings().filter(
        pk__in=seats.values("side__match"), status__in=Match.AT_A_TABLE
    )
    for match in with_sides(at_a_table):
        sides = " – ".join(map(str, match.playing_sides))
        note = _("%(sides)s: they play at table %(table)s.")
        start.notes.append(note % {"sides": sides, "table": match.table})
    seated = set(seats.values_list("entry", flat=True))
    if rest := [entry for entry in entries if entry.pk not in seated]:
        names = entry_names(tournament)
        who = {"names": ", ".join(names[entry.pk] for entry in rest)}
        round_ = round_open_to_latecomers(tournament)
        if has_rounds_to_come(rest[0]):
            start.notes.append(_next_start(tournament, who["names"]))
        elif round_ and rest[0].pk in without_an_opponent(round_):
            message = _(
                "%(names)s: no opponent is free. They play if someone else arrives in time."
            )
            start.warnings.append(message % who)
        else:
            start.warnings.append(_("%(names)s: there is no round left for them to play.") % who)
    return start


def _next_start(tournament: Tournament, names: str) -> str:
    playing, latest = round_in_play(tournament), latest_number(tournament)
    if playing is None or playing.number == latest:
        return _("%(names)s: they play from the next round.") % {"names": names}
    return _(
        "%(names)s: they play after round %(number)s, which is already published. "
        "To seat them sooner, take back the rounds that have not begun."
    ) % {"names": names, "number": latest}
