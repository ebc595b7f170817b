"""What the reader of results must know of the place where they are going."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gameplugins.contract import Direction, Json
from league.errors import InvalidInput
from league.files import ResultsFile, read_results
from league.models import Season, Tournament
from league.services.imports.results import stage_for_results
from league.services.imports.seasons import last_evening, rules_for_season


def results_reader(
    subject: Tournament | Season,
    *,
    game: str = "",
    options: Json | None = None,
    winner: str = "",
    **other_answers: object,
) -> Callable[..., ResultsFile]:
    """`read_results`, knowing who wins there. It takes the keywords of the import itself."""
    if isinstance(subject, Tournament):
        stage = stage_for_results(subject)
        return partial(read_results, direction=Direction(stage.direction) if stage else None)
    direction = None
    with suppress(InvalidInput):  # the import will say what is wrong with the game
        last = last_evening(subject, game)
        direction = rules_for_season(subject, last, game, options or {}, (), winner).direction
    return partial(read_results, direction=direction, needs_dates=True)
