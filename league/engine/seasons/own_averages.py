"""Scores as a plus or a minus against what the player usually scores in a turn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from league.engine.seasons.cells import CellTerm, SeasonCell, TermReason, total
from league.engine.seasons.settings import SeasonSettings

SoFar = list[tuple[Fraction, int]]  # a player's score and turns, added up after each session


def against_own_averages(
    sessions: Iterable[dict[int, SeasonCell]],
    starting: Mapping[int, Fraction],
    settings: SeasonSettings,
) -> Iterator[dict[int, SeasonCell]]:
    """Takes off each session's scores what the player's average would have made."""
    history: dict[int, SoFar] = defaultdict(lambda: [(Fraction(0), 0)])
    for cells in sessions:
        measured = dict(cells)
        for player, cell in cells.items():
            if scores := _scores(cell):
                score, turns = total(x.points for x in scores), len(scores) * settings.turns
                so_far = history[player]
                reason, average = _average(so_far, starting.get(player), score / turns, settings)
                term = CellTerm(reason, -average * turns, scores[0].game, figures=(average, turns))
                measured[player] = SeasonCell.of(cell.presence, [*cell.terms, term])
                so_far.append((so_far[-1][0] + score, so_far[-1][1] + turns))
        yield measured


def season_average(cells: Iterable[SeasonCell | None], turns: int) -> Fraction | None:
    """Per turn, over all of a player's scores."""
    scores = [term.points for cell in cells if cell for term in _scores(cell)]
    return total(scores) / (len(scores) * turns) if scores else None


def _scores(cell: SeasonCell) -> list[CellTerm]:
    return [term for term in cell.terms if term.reason is TermReason.SCORE]


def _average(
    so_far: SoFar, starting: Fraction | None, tonight: Fraction, settings: SeasonSettings
) -> tuple[TermReason, Fraction]:
    played = len(so_far) - 1
    if starting is not None and (settings.fixed_average or not played):
        return TermReason.STARTING_AVERAGE, starting
    if not played:
        return TermReason.FIRST_AVERAGE, tonight
    window = min(played, settings.average_sessions or played)
    (score, turns), (old_score, old_turns) = so_far[-1], so_far[-1 - window]
    return TermReason.OWN_AVERAGE, (score - old_score) / (turns - old_turns)
