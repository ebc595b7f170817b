"""A season's classes, starting averages and named couples."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from league.engine.seasons.couples import Couple
from league.engine.seasons.records import Roster
from league.engine.seasons.settings import SeasonSettings
from league.models import Season, SeasonClass, SeasonPlayer


def roster_of(noted: Sequence[SeasonPlayer], classes: Sequence[SeasonClass]) -> Roster:
    return Roster(
        {x.player_id: classes.index(own) for x in noted if (own := class_of(x, classes))},
        {
            x.player_id: Fraction(x.starting_average)
            for x in noted
            if x.starting_average is not None
        },
    )


def class_of(noted: SeasonPlayer, classes: Sequence[SeasonClass]) -> SeasonClass | None:
    """The one that they were put in, or else the highest that their starting average reaches."""
    if noted.season_class_id:
        return next((each for each in classes if each.pk == noted.season_class_id), None)
    if (average := noted.starting_average) is None:
        return None
    reached = (x for x in classes if x.least_average is not None and average >= x.least_average)
    return next(reached, None)


def named_couples(noted: Iterable[SeasonPlayer]) -> list[Couple]:
    """One whose partner has been deleted is no couple."""
    numbered = defaultdict(list)
    for each in noted:
        if each.couple:
            numbered[each.couple].append(each.player_id)
    return sorted(tuple(sorted(players)) for players in numbered.values() if len(players) == 2)


def uses_roster(season: Season, settings: SeasonSettings) -> bool:
    is_needed = settings.points_by == "own_average" or settings.lines == "couples"
    return is_needed or season.classes.exists()
