"""What a visitor gets of a public season, and what its organiser is told about that."""

from dataclasses import replace

from django.utils.translation import gettext as _

from league.engine.counters import counter_of
from league.models import ClubSession, ExtraTable, Season, Tournament
from league.queries.access import Actor, are_all_public, is_public, sees_everything
from league.queries.seasons.records import SeasonRecord
from league.queries.seasons.table import SeasonLine, SeasonTable, season_table

TIEBREAKS_OF_ONE_SESSION = {"best_session"}


def table_shown_to(
    reader: Actor,
    season: Season,
    after: ClubSession | None = None,
    *,
    extra: ExtraTable | None = None,
) -> SeasonTable:
    """Every page, reply and download of a season's table starts here.

    Once a members-only tournament counts, a visitor gets no session's figures and no earlier
    table. Taking the public ones off the totals would leave those that are not.
    """
    if sees_everything(reader, season.club_id):
        return season_table(season, extra, after=after)
    now = season_table(season, extra)
    table = season_table(season, extra, after=after) if after else now
    if are_all_public(_counted_tournaments(now.record)):
        unnamed = [ClubSession(pk=each.pk, date=each.date) for each in table.sessions]
        return replace(table, sessions=unnamed, after=unnamed[-1] if after and unnamed else None)
    lines = [_totals_of(line) for line in table.lines] if table.sessions == now.sessions else []
    return replace(table, sessions=[], games=[], lines=lines, after=None, totals_only=True)


def _counted_tournaments(record: SeasonRecord) -> set[int]:
    return record.remembered(
        "tournaments",
        lambda: {
            outing.tournament
            for meeting in record.meetings.values()
            for turnout in meeting.values()
            for outing in turnout.outings
            if outing.tournament
        },
    )


def _totals_of(line: SeasonLine) -> SeasonLine:
    """A game's column and its counters go too, as it may have been played on one evening only."""
    row = line.row
    tiebreaks = {
        key: x
        for key, x in row.tiebreaks.items()
        if key not in TIEBREAKS_OF_ONE_SESSION and not counter_of(key)
    }
    account = replace(row.account, cells=())
    row = replace(row, movement=None, score=None, games={}, tiebreaks=tiebreaks, account=account)
    return replace(line, row=replace(row, counters={}, average=None))


def visibility_warnings(subject: Tournament | ClubSession | Season) -> list[str]:
    """Where a season and a tournament in it differ, visitors see more than either suggests."""
    if isinstance(subject, Tournament):
        season = subject.club_session.season if subject.club_session else subject.play_off_of
        tournaments = [subject]
    elif isinstance(subject, ClubSession):
        season, tournaments = subject.season, list(subject.tournaments.all())
    else:
        counted = Tournament.objects.filter(club_session__season=subject)
        season, tournaments = subject, [*counted, *subject.play_offs.all()]
    if season is None:
        return []
    if season.is_public and any(
        each.club_session_id and not is_public(each) for each in tournaments
    ):
        message = _(
            "The season %(season)s is public, so anyone can see the names, ranks and totals of "
            "those who play in its members-only tournaments. Only members see the matches and "
            "the figures for each session."
        )
    elif not season.is_public and any(map(is_public, tournaments)):
        message = _(
            "The season %(season)s is for members only, but anyone can see the players and "
            "results of its public tournaments. Each has its own setting for that."
        )
    else:
        return []
    return [message % {"season": season}]
