"""A season's further tables."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from league.engine.names import name_key
from league.engine.seasons.settings import SeasonSettings
from league.errors import Conflict, InvalidInput
from league.models import ExtraTable, Season
from league.queries.access import Actor
from league.services.audit import audit
from league.services.input_checks import assign, inside
from league.services.seasons.checks import changing_season, require_one_game, require_season_open

MOST_TABLES = 10  # beside the first


def add_table(season: Season, *, by: Actor, **fields: Any) -> ExtraTable:
    """`fields` are `name` and optionally `settings`, which by default are the first table's."""
    with changing_season(season, by=by):
        require_season_open(season)
        table = ExtraTable(season=season)
        save_table(table, fields)
        audit(by, "season.table_added", season, table=table.pk)
    return table


def update_table(table: ExtraTable, *, by: Actor, **fields: Any) -> None:
    """In a closed season, only its name can change."""
    with changing_season(table.season, by=by):
        stored = table.season.extra_tables.filter(pk=table.pk).first()
        if stored is None:
            raise Conflict("stale_version", _("This table has just been deleted."))
        table.name, table.settings = stored.name, stored.settings
        changed = save_table(table, fields)
        audit(by, "season.table_changed", table.season, table=table.pk, fields=changed)


def remove_table(table: ExtraTable, *, by: Actor) -> None:
    with changing_season(table.season, by=by):
        require_season_open(table.season)
        audit(by, "season.table_removed", table.season, table=table.pk)
        table.delete()


def save_table(table: ExtraTable, fields: Mapping[str, Any]) -> list[str]:
    """Call it inside `changing_season`. Returns the fields that changed."""
    season = table.season
    others = season.extra_tables.exclude(pk=table.pk or 0)
    if len(others) >= MOST_TABLES:
        message = _("A season has at most %(n)s further tables.") % {"n": MOST_TABLES}
        raise InvalidInput(message)
    usual = {} if table.pk else {"settings": season.settings}
    changed = assign(table, checked_settings({**usual, **fields}), {"name", "settings"})
    taken = [season.first_table_name, *(each.name for each in others)]
    if "name" in changed and name_key(table.name) in map(name_key, taken):
        raise InvalidInput(_("This season already has a table of that name."), "name")
    table.save()
    if "settings" in changed:
        require_season_open(season)
        require_one_game(season, "settings", "points_by")
    return changed


def checked_settings(fields: dict[str, Any]) -> dict[str, Any]:
    if "settings" not in fields:
        return fields
    with inside("settings"):
        return fields | {"settings": SeasonSettings.parse(fields["settings"]).as_json()}
