"""Starting, changing, closing and reopening a season, and its bonuses and penalties."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from league.errors import Conflict, InvalidInput
from league.models import (
    Champion,
    Club,
    ClubSession,
    ExtraTable,
    FrozenTurnout,
    Match,
    Player,
    Role,
    Season,
    SeasonAdjustment,
)
from league.queries.access import Actor, visibility_in
from league.queries.seasons.records import TURNOUT_JSON, SeasonRecord
from league.queries.sessions.planning import still_to_come, today_at
from league.services.audit import audit
from league.services.input_checks import assign, inside, no_such_player
from league.services.locks import lock_club
from league.services.permissions import require_role
from league.services.seasons.checks import (
    changing_season,
    counts_loose_matches,
    require_one_game,
    require_season_open,
)
from league.services.seasons.copying import copy_setup
from league.services.seasons.tables import checked_settings, save_table
from league.services.sessions.planning import update_session
from league.services.tournaments import update_tournament

EDITABLE = {"name", "settings", "is_public", "table_name"}


@transaction.atomic
def create_season(
    club: Club,
    *,
    with_planned_sessions: bool = False,
    first_session: ClubSession | None = None,
    like: Season | None = None,
    tables: Sequence[Mapping[str, Any]] = (),
    by: Actor,
    **fields: Any,
) -> Season:
    """`fields` are `name`, and optionally `settings`, `table_name` and `is_public`.

    `tables` are further ones, each with its `name` and `settings`.
    `like` is an earlier season, whose settings, tables, classes and couples it takes.
    `with_planned_sessions` takes in the coming sessions that belong to no season.
    `first_session` leaves its season for this one, and so do those planned after it.
    """
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    season = Season(club=club)
    if like and like.club_id != club.pk:
        raise InvalidInput(_("There is no such season in this club."), "like")
    usual = {"settings": like.settings, "table_name": like.table_name} if like else {"settings": {}}
    _edit(season, usual | fields)
    season.save()
    if like:
        copy_setup(like, season)
    for index, table in enumerate(tables):
        with inside("tables", index):
            save_table(ExtraTable(season=season), table)
    if with_planned_sessions:
        still_to_come(club).filter(season=None).update(season=season)
    audit(by, "season.created", season)
    if first_session:
        later = still_to_come(club).filter(season=first_session.season, date__gt=first_session.date)
        for session in (first_session, *later):
            update_session(session, season=season, by=by)
    return season


def update_season(season: Season, *, by: Actor, **fields: Any) -> None:
    """New settings apply to the whole season, from its first session.

    A season that becomes members-only takes its play-offs along, as their seeds are its table.
    """
    with changing_season(season, by=by):
        was_public = season.is_public
        changed = _edit(season, fields)
        if "settings" in changed:
            require_season_open(season)
            require_one_game(season, "settings", "points_by")
        season.save(update_fields=changed)
        if was_public and not season.is_public:
            for play_off in season.play_offs.order_by("id"):
                update_tournament(play_off, visibility=visibility_in(season), by=by)
        audit(by, "season.changed", season, fields=changed)


def delete_season(season: Season, *, by: Actor) -> None:
    """Its sessions and their results stay, outside any season."""
    with changing_season(season, by=by):
        require_season_open(season)
        audit(by, "season.deleted", season)
        season.delete()


def close_season(season: Season, *, by: Actor) -> list[Player]:
    """Freezes its tables and returns the first's champions. Sessions still to come leave it."""
    with changing_season(season, by=by):
        require_season_open(season)
        _require_all_results(season)
        still_to_come(season.club).filter(season=season).update(season=None)
        _freeze(season)
        season.closed_at = timezone.now()
        season.save(update_fields=["closed_at"])
        champions = list(
            Player.objects.filter(titles__season=season, titles__table=None).distinct()
        )
        audit(by, "season.closed", season, champions=[each.pk for each in champions])
    return champions


def reopen_season(season: Season, *, by: Actor) -> None:
    """The table follows the scoresheets again, with any corrections made since."""
    with changing_season(season, by=by):
        if not season.is_closed:
            raise Conflict("not_closed", _("This season is not closed."))
        _thaw(season)
        season.closed_at = None
        season.save(update_fields=["closed_at"])
        audit(by, "season.reopened", season)


def add_adjustment(
    season: Season,
    player: Player,
    *,
    points: Decimal,
    reason: str,
    date: datetime.date | None = None,
    by: Actor,
) -> SeasonAdjustment:
    """The points are added to the total, from `date` on, and are never dropped."""
    with changing_season(season, by=by):
        require_season_open(season)
        if player.club_id != season.club_id:
            raise no_such_player("player")
        if not points:
            raise InvalidInput(_("Enter more or less than 0."), "points")
        adjustment = SeasonAdjustment(season=season, player=player)
        fields = {"points": points, "reason": reason, "date": date or today_at(season.club)}
        assign(adjustment, fields, set(fields))
        adjustment.save()
        audit(by, "season.adjusted", season, player=player.pk, points=str(points))
    return adjustment


def remove_adjustment(adjustment: SeasonAdjustment, *, by: Actor) -> None:
    season = adjustment.season
    with changing_season(season, by=by):
        require_season_open(season)
        detail = {"player": adjustment.player_id, "points": str(adjustment.points)}
        audit(by, "season.adjustment_removed", season, **detail)
        adjustment.delete()


def _edit(season: Season, fields: dict[str, Any]) -> list[str]:
    return assign(season, checked_settings(fields), EDITABLE)


def _freeze(season: Season) -> None:
    """Keeps what the table is made of, so that its working and its history are frozen too."""
    record = SeasonRecord(season, cached=False)
    FrozenTurnout.objects.bulk_create(
        FrozenTurnout(
            session_id=session, player_id=player, turnout=TURNOUT_JSON.dump_python(x, mode="json")
        )
        for session, meeting in record.results.items()
        for player, x in meeting.items()
    )
    for table in (None, *record.extra_tables):
        counted = SeasonRecord(season, table, cached=False)
        counted.results = record.results
        Champion.objects.bulk_create(_champions(counted))


def _champions(record: SeasonRecord) -> Iterator[Champion]:
    """Where there are classes, those who are in none have no title."""
    rows = record.tally.rows()
    classes = sorted({row.class_index for row in rows if row.class_index is not None})
    for index in classes or (None,):
        leaders = [row for row in rows if row.rank == 1 and row.class_index == index]
        winners = [row for row in leaders if row.played] or leaders  # byes alone share no title
        own = None if index is None else record.classes[index]
        for player in dict.fromkeys(x for row in winners for x in record.players_of(row.player)):
            yield Champion(
                season=record.season, player_id=player, table=record.table, season_class=own
            )


def _thaw(season: Season) -> None:
    FrozenTurnout.objects.filter(session__season=season).delete()
    season.champions.all().delete()


def _require_all_results(season: Season) -> None:
    waiting = season.sessions.filter(tournaments__matches__status__in=Match.AT_A_TABLE).first()
    if waiting is None and counts_loose_matches(season):
        waiting = season.sessions.filter(loose_matches__status__in=Match.AT_A_TABLE).first()
    if waiting:
        message = _("A match of %(session)s still has no confirmed result.")
        raise Conflict("season_unfinished", message % {"session": waiting}, session=waiting.pk)
