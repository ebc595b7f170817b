"""From what a player earned to what counts: absences are filled in, and the worst dropped."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from league.engine.seasons.cells import EXCUSES, CellTerm, Presence, SeasonCell, TermReason, total
from league.engine.seasons.settings import SeasonSettings

Cells = Sequence[SeasonCell | None]  # one for each session; None where a player has nothing


def excused_cell(
    nth: int, own: Fraction | None, settings: SeasonSettings, lowest: Fraction | None = None
) -> SeasonCell:
    """A player's nth excused absence. `own` is their average or value, if they have one yet."""
    terms = []
    rewarded = settings.absence_points is not None or settings.absence_percent is not None
    rewarded |= settings.absence_lowest
    if rewarded and settings.absence_limit is not None and nth > settings.absence_limit:
        terms.append(
            CellTerm(TermReason.OVER_LIMIT, Fraction(0), figures=(settings.absence_limit,))
        )
    elif lowest is not None:
        terms.append(CellTerm(TermReason.EXCUSED_LOWEST, lowest))
    elif settings.absence_points is not None:
        terms.append(CellTerm(TermReason.EXCUSED, settings.absence_points))
    elif (percent := settings.absence_percent) is not None and own is not None:
        terms.append(
            CellTerm(TermReason.EXCUSED_SHARE, own * percent / 100, figures=(percent, own))
        )
    return SeasonCell.of(Presence.EXCUSED, terms)


def lowest_played(cells: Iterable[SeasonCell], sign: int) -> Fraction | None:
    """The worst that anyone earned by playing, and so without points for turning up."""
    played = [[term.points for term in cell.terms if term.game] for cell in cells]
    return (min if sign > 0 else max)((total(each) for each in played if each), default=None)


def is_scored(cell: SeasonCell) -> bool:
    """False for a session with nothing to show, which no average should be divided by."""
    return any(term.reason is not TermReason.OVER_LIMIT for term in cell.terms)


def with_worst(cell: SeasonCell | None, worst: Fraction) -> SeasonCell:
    """Where low scores win, staying away must not be the way to the title."""
    presence, terms = (cell.presence, cell.terms) if cell else (Presence.ABSENT, ())
    if cell and any(t.game or t.reason in EXCUSES for t in terms):
        return cell
    return SeasonCell.of(presence, [*terms, CellTerm(TermReason.WORST, worst)])


def keep_best(cells: Cells, sign: int, settings: SeasonSettings) -> Cells:
    """Marks what is dropped. Of equal sessions, the earlier one counts."""
    keep = settings.best_sessions
    if keep is None or len(cells) <= keep:
        return cells
    scored = {index: cell for index, cell in enumerate(cells) if cell and is_scored(cell)}
    marked = list(cells)
    by_game = {index: cell.by_game for index, cell in scored.items() if settings.best_per_game}
    games = {game for parts in by_game.values() for game in parts if game}
    if len(games) < 2:
        for index in _worst({index: cell.points for index, cell in scored.items()}, keep, sign):
            marked[index] = scored[index]._replace(dropped=True)
        return marked
    for game in games:
        points = {index: parts[game] for index, parts in by_game.items() if game in parts}
        for index in _worst(points, keep, sign):
            dropped = scored[index].dropped_games | {game}
            whole = dropped == set(by_game[index])
            marked[index] = scored[index] = scored[index]._replace(
                dropped=whole, dropped_games=dropped
            )
    return marked


def _worst(points: dict[int, Fraction], keep: int, sign: int) -> list[int]:
    return sorted(points, key=points.__getitem__, reverse=sign > 0)[keep:]
