"""Finds the play-offs that 0.1.0 made, and keeps a members-only season's to members.

They had no link to their season. A script's tournament looks much the same and must stay public,
so one counts only if its name, its players and the way that it was made all fit.
"""

import re
from datetime import timedelta
from typing import Any

from django.db import migrations

SAYS_SO = re.compile(r"play.?off|final", re.IGNORECASE)
AT_ONCE = timedelta(seconds=5)


def link_play_offs(apps: Any, editor: Any) -> None:
    for tournament in list(
        apps.get_model("league", "Tournament").objects.filter(club_session=None)
    ):
        log = apps.get_model("league", "AuditEvent").objects.filter(tournament_id=tournament.pk)
        if not _came_with_its_entries(log) or not (season := _season_of(tournament, apps)):
            continue
        tournament.play_off_of = season
        changes = log.filter(action="tournament.changed").values_list("detail", flat=True)
        was_chosen = any("visibility" in each.get("fields", ()) for each in changes)
        if not season.is_public and not was_chosen:
            tournament.visibility = "members"
        tournament.save(update_fields=["play_off_of", "visibility"])


def _came_with_its_entries(log: Any) -> bool:
    lines = list(log.order_by("id")[:2])
    if [each.action for each in lines] != ["tournament.created", "entries.added"]:
        return False
    created, entered = lines
    return bool(entered.detail.get("entries")) and entered.at - created.at < AT_ONCE


def _season_of(tournament: Any, apps: Any) -> Any:
    """The one that it is named after, or else the one in which its players had played last."""
    entered = apps.get_model("league", "EntryPlayer").objects.filter(tournament=tournament)
    sessions = apps.get_model("league", "ClubSession").objects.filter(
        season__club=tournament.club_id,
        season__created_at__lt=tournament.created_at,
        date__lte=tournament.created_at.date() + timedelta(days=1),
    )
    players = entered.values("player")
    played = [
        *sessions.filter(tournaments__entries__members__player__in=players).distinct(),
        *sessions.filter(loose_matches__sides__seats__player__in=players).distinct(),
    ]
    seasons = [each.season for each in sorted(played, key=lambda each: each.date, reverse=True)]
    words = f" {tournament.name.lower()} "
    if named := [each for each in seasons if f" {each.name[:60].lower()} " in words]:
        return max(named, key=lambda each: len(each.name))
    return seasons[0] if seasons and SAYS_SO.search(tournament.name) else None


class Migration(migrations.Migration):
    dependencies = [("league", "0004_vacancies_of_earlier_leavers")]
    operations = [migrations.RunPython(link_play_offs, migrations.RunPython.noop)]
