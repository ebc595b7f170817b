"""What playing in a session earns, in a season that is not a ladder."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from league.engine.seasons.cells import CellTerm, Presence, SeasonCell, TermReason, total
from league.engine.seasons.records import UNDECIDED, UNPLACED, Meeting, Participation, PlayedRound
from league.engine.seasons.settings import SeasonSettings
from league.engine.standings.entry_rounds import AHEAD, BEHIND, LEVEL, RoundKind

WIN_WORTH = {AHEAD: Fraction(1), LEVEL: Fraction(1, 2), BEHIND: Fraction(0), UNDECIDED: Fraction(0)}


def earned_cells(meeting: Meeting, settings: SeasonSettings) -> dict[int, SeasonCell]:
    """For everyone who came. Guests who are left out must already be gone from the meeting."""
    ranks: dict[tuple[int | None, str], dict[int, int]] = defaultdict(dict)
    for turnout in meeting.values():
        for outing in turnout.outings:
            if outing.rank != UNPLACED:
                ranks[outing.tournament, outing.game][outing.entry] = outing.rank
    cells = {}
    for player, turnout in meeting.items():
        if turnout.excused:
            continue
        terms = []
        for outing in turnout.outings:
            if settings.points_by == "place" and outing.rank != UNPLACED:
                field = list(ranks[outing.tournament, outing.game].values())
                terms.append(_finish(outing, field, settings))
            terms += _rounds(outing, settings)
        cells[player] = SeasonCell.of(Presence.PRESENT, [*terms, *turning_up(settings)])
    return cells


def turning_up(settings: SeasonSettings) -> list[CellTerm]:
    points = settings.attendance_points
    return [CellTerm(TermReason.TURNED_UP, points)] if points else []


def _rounds(outing: Participation, settings: SeasonSettings) -> Iterator[CellTerm]:
    for play in outing.plays:
        game, tournament = play.game or outing.game, outing.tournament
        if play.kind is RoundKind.BYE and settings.sit_out_points is not None:
            yield CellTerm(TermReason.SAT_OUT, settings.sit_out_points, game, None, tournament)
        elif settings.points_by == "place":
            continue
        elif settings.points_by == "counters":
            if play.match:
                count = total(n for name, n in play.counters if name in settings.counters)
                yield CellTerm(TermReason.COUNTED, count, game, play.match, tournament)
        elif settings.points_by == "own_average":
            if play.kind is RoundKind.PLAYED and play.has_figures:
                yield CellTerm(TermReason.SCORE, play.score, game, play.match, tournament)
            yield from _penalty(play, outing)
        elif settings.points_by == "score" and play.outcome == UNDECIDED and not play.has_figures:
            continue  # a nought would be the best score where low ones win
        elif play.kind is RoundKind.BYE:
            yield CellTerm(TermReason.SAT_OUT, _worth(play, settings), game, None, tournament)
        elif play.kind is not RoundKind.MISSED:
            place = (play.place,) if play.place else ()
            worth = _worth(play, settings)
            yield CellTerm(_reason(play), worth, game, play.match, tournament, place)
            if settings.points_by == "score":
                yield from _penalty(play, outing)
        elif settings.points_by == "score" and play.score:
            yield CellTerm(TermReason.MISSED_ROUND, play.score, game, None, tournament)


def _reason(play: PlayedRound) -> TermReason:
    if play.kind is RoundKind.RESIGNED:
        return TermReason.RESIGNED
    return TermReason.UNDECIDED if play.outcome == UNDECIDED else TermReason.MATCH


def _penalty(play: PlayedRound, outing: Participation) -> Iterator[CellTerm]:
    if play.penalty:
        points = Fraction(play.penalty)
        yield CellTerm(TermReason.PENALTY, points, outing.game, play.match, outing.tournament)


def _worth(play: PlayedRound, settings: SeasonSettings) -> Fraction:
    if settings.points_by == "wins":
        return WIN_WORTH[play.outcome] if play.wins is None else play.wins
    return play.score if settings.points_by == "score" else play.points


def _finish(outing: Participation, field: list[int], settings: SeasonSettings) -> CellTerm:
    """Places are counted afresh, so that a guest who is left out takes none."""
    place = 1 + sum(rank < outing.rank for rank in field)
    covered = [max(place + each, outing.best_place) for each in range(field.count(outing.rank))]
    points = total(_place_worth(each, len(field), settings) for each in covered) / len(covered)
    figures = (covered[0], len(field))
    return CellTerm(TermReason.FINISH, points, outing.game, None, outing.tournament, figures)


def _place_worth(place: int, entries: int, settings: SeasonSettings) -> Fraction:
    if listed := settings.place_points:
        return listed[place - 1] if place <= len(listed) else Fraction(0)
    return Fraction(entries - place, entries - 1) if entries > 1 else Fraction(1)
