"""What playing in a session earns, in a season that is not a ladder."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from league.engine.seasons.cells import Cell, Presence, Reason, Term, total
from league.engine.seasons.records import Meeting, Outing, Play
from league.engine.seasons.settings import SeasonSettings
from league.engine.standings.entry_rounds import AHEAD, BEHIND, LEVEL, Kind

WIN_WORTH = {AHEAD: Fraction(1), LEVEL: Fraction(1, 2), BEHIND: Fraction(0)}


def earned_cells(meeting: Meeting, settings: SeasonSettings) -> dict[int, Cell]:
    """For everyone who came. Guests who are left out must already be gone from the meeting."""
    ranks: dict[tuple[int | None, str], dict[int, int]] = defaultdict(dict)
    for turnout in meeting.values():
        for outing in turnout.outings:
            ranks[outing.tournament, outing.game][outing.entry] = outing.rank
    cells = {}
    for player, turnout in meeting.items():
        if turnout.excused:
            continue
        terms = []
        for outing in turnout.outings:
            if settings.points_by == "place":
                field = list(ranks[outing.tournament, outing.game].values())
                terms.append(_finish(outing, field, settings))
            terms += _rounds(outing, settings)
        cells[player] = Cell.of(Presence.PRESENT, [*terms, *turning_up(settings)])
    return cells


def turning_up(settings: SeasonSettings) -> list[Term]:
    points = settings.attendance_points
    return [Term(Reason.TURNED_UP, points)] if points else []


def _rounds(outing: Outing, settings: SeasonSettings) -> Iterator[Term]:
    game, tournament = outing.game, outing.tournament
    for play in outing.plays:
        if play.kind is Kind.BYE and settings.sit_out_points is not None:
            yield Term(Reason.SAT_OUT, settings.sit_out_points, game, None, tournament)
        elif settings.points_by == "place":
            continue
        elif play.kind is Kind.BYE:
            yield Term(Reason.SAT_OUT, _worth(play, settings), game, None, tournament)
        elif play.kind is not Kind.MISSED:
            place = (play.place,) if play.place else ()
            yield Term(Reason.MATCH, _worth(play, settings), game, play.match, tournament, place)
        elif settings.points_by == "score" and play.score:
            yield Term(Reason.MISSED_ROUND, play.score, game, None, tournament)


def _worth(play: Play, settings: SeasonSettings) -> Fraction:
    if settings.points_by == "wins":
        return WIN_WORTH[play.outcome]
    return play.score if settings.points_by == "score" else play.points


def _finish(outing: Outing, field: list[int], settings: SeasonSettings) -> Term:
    """Places are counted afresh, so that a guest who is left out takes none."""
    place = 1 + sum(rank < outing.rank for rank in field)
    covered = range(place, place + field.count(outing.rank))
    points = total(_place_worth(each, len(field), settings) for each in covered) / len(covered)
    return Term(Reason.FINISH, points, outing.game, None, outing.tournament, (place, len(field)))


def _place_worth(place: int, entries: int, settings: SeasonSettings) -> Fraction:
    if listed := settings.place_points:
        return listed[place - 1] if place <= len(listed) else Fraction(0)
    return Fraction(entries - place, entries - 1) if entries > 1 else Fraction(1)
