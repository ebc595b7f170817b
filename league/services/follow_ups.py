"""Carrying entries over to another tournament."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from league.engine.formats import get_format
from league.engine.formats.brackets import KnockoutSettings
from league.engine.formats.swiss import Swiss
from league.errors import InvalidInput
from league.models import Entry, Tournament
from league.queries.access import Actor
from league.queries.entries import entries_of
from league.queries.round_games import stage_table_rules
from league.queries.standings import standings_of
from league.services.entries import EntryDetails, add_entries
from league.services.setups import setup_of
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament

FOR_ANY_FORMAT = {"options", "round_minutes", "rank_by", "score_cap"}
FOR_THAT_FIELD_ONLY = {"advance", "groups", "rounds", "first_table"}


def settings_like(source: Tournament, format_: str) -> dict[str, Any]:
    """Those of its first stage that suit a stage of this format, with fewer entries.

    A consolation's final is played like the main event's.
    """
    first, stages = source.stages.get(number=1), setup_of(source).stages
    chosen = stages[0].settings
    if format_ == first.format:
        return {name: value for name, value in chosen.items() if name not in FOR_THAT_FIELD_ONLY}
    settings = {name: value for name, value in chosen.items() if name in FOR_ANY_FORMAT}
    if "table_size" in get_format(format_).settings_type.model_fields:
        size = first.engine.table_size(first.config, stage_table_rules(first))
        settings |= {"table_size": size} if size > 2 else {}
    if first.config.draws_partners and format_ == Swiss.key:
        settings["partners"] = "drawn"
    finals = [each.settings for each in stages if "final_options" in each.settings]
    if finals and issubclass(get_format(format_).settings_type, KnockoutSettings):
        settings["final_options"] = finals[-1]["final_options"]
    return settings


@transaction.atomic
def tournament_from_entries(
    source: Tournament,
    entries: Sequence[int],
    *,
    name: str,
    stages: Sequence[StagePlan],
    by: Actor,
    **fields: Any,
) -> Tournament:
    """A consolation event, say: the same game, with the entries seeded as they stand now.

    The first one that takes only a part of the field becomes the source's consolation.
    """
    known = {entry.pk: entry for entry in entries_of(source)}
    if not entries or set(entries) - set(known):
        raise InvalidInput(_("Choose entries of this tournament."), "entries")
    beside = {"visibility": source.visibility, "club_session": source.club_session}
    fields = setup_of(source).fields | beside | fields
    tournament = create_tournament(source.club, name=name, stages=stages, by=by, **fields)
    tournament.follows = source
    tournament.save(update_fields=["follows"])
    position = {line.entry: index for index, line in enumerate(standings_of(source))}
    chosen = sorted(set(entries), key=lambda entry: position.get(entry, len(position)))
    add_entries(tournament, [_copy_of(known[entry]) for entry in chosen], by=by)
    if set(chosen) < {pk for pk, entry in known.items() if entry.is_active or pk in chosen}:
        Tournament.objects.filter(pk=source.pk, consolation=None).update(consolation=tournament)
    return tournament


def _copy_of(entry: Entry) -> EntryDetails:
    players = [player.pk for player in entry.players]
    return EntryDetails(
        players,
        entry.bot,
        entry.name,
        entry.team,
        fixed_table=entry.fixed_table,
        categories=entry.categories,
        rating=entry.rating,
    )
