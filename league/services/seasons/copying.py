"""A new season that carries on as an earlier one was kept."""

from contextlib import suppress
from decimal import Decimal

from league.errors import Conflict
from league.models import ExtraTable, Season, SeasonClass, SeasonPlayer
from league.queries.seasons.table import season_table


def copy_setup(source: Season, season: Season) -> None:
    """Its further tables, classes and couples. Players start on the average that they ended on."""
    tables = list(source.extra_tables.all())
    ExtraTable.objects.bulk_create(
        ExtraTable(season=season, name=each.name, settings=each.settings) for each in tables
    )
    classes: dict[int | None, SeasonClass] = {
        each.pk: SeasonClass.objects.create(
            season=season, position=each.position, name=each.name, least_average=each.least_average
        )
        for each in source.classes.all()
    }
    noted = {
        each.player_id: SeasonPlayer(
            season=season,
            player_id=each.player_id,
            season_class=classes.get(each.season_class_id),
            starting_average=each.starting_average,
            couple=each.couple,
        )
        for each in source.roster.all()
    }
    for player, average in _final_averages(source, tables).items():
        blank = SeasonPlayer(season=season, player_id=player)
        noted.setdefault(player, blank).starting_average = average
    SeasonPlayer.objects.bulk_create(noted.values())


def _final_averages(season: Season, tables: list[ExtraTable]) -> dict[int, Decimal]:
    for table in (None, *tables):
        settings = (table or season).config
        if settings.points_by == "own_average" and settings.lines == "players":
            with suppress(Conflict):
                return {
                    line.player: round(Decimal(average.numerator) / average.denominator, 4)
                    for line in season_table(season, table).lines
                    if (average := line.row.average) is not None
                }
    return {}
