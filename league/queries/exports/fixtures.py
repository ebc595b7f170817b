"""A tournament's fixtures, and the games of their cards, as tables that import again."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from league.engine.cards import SIDE_NAMES
from league.files import ExportTable
from league.files.fixtures.games import UNNAMED
from league.files.writers import Cell
from league.models import Match, Tournament
from league.models.entries import joined
from league.queries.exports.tables import DistinctNames, forfeit_note
from league.queries.fixtures.cards import lines_of
from league.queries.matches import in_playing_order, with_sides
from league.queries.results.scoresheets import resigned_games

MEETING = ("round", "date", "home", "away")
SCORES = ("home score", "away score")


def fixtures_table(tournament: Tournament) -> ExportTable:
    """Those that are published, played or not."""
    rows = []
    for match in _fixtures(tournament):
        is_played = match.status == Match.Status.FINISHED
        sides, venue = match.sides.all(), match.fixture.venue
        notes = [
            f"{SIDE_NAMES[side.index]} forfeit" for side in sides if is_played and side.forfeited
        ]
        if match.fixture.awaits_a_date:
            notes.append("postponed")
        score = [side.total if is_played else None for side in sides]
        rows.append(
            [*_meeting(match), *score, venue.name if venue else None, "; ".join(notes) or None]
        )
    return ExportTable(_("Fixtures"), (*MEETING, *SCORES, "venue", "note"), rows)


def games_table(tournament: Tournament) -> ExportTable:
    """Those of confirmed cards."""
    players, names = dict(tournament.club.players.values_list("id", "name")), DistinctNames()
    resigned = resigned_games(tournament.matches.all())
    rows: list[list[Cell]] = []
    for match in _fixtures(tournament):
        sheet = match.sheet if match.status == Match.Status.FINISHED else None
        lines = lines_of(sheet) if sheet and not sheet.forfeited else []
        for number, line in enumerate(lines, start=1):
            lineups = [joined(names.of(x, players[x]) for x in side) for side in line.players]
            if any(lineups) and not line.forfeit:
                lineups = [each or UNNAMED for each in lineups]
            winner = "draw" if line.winner is None else SIDE_NAMES[line.winner]
            note = forfeit_note((match.pk, number - 1) in resigned) if line.forfeit else None
            rows.append(
                [*_meeting(match), number, *lineups, winner, *(line.score or (None, None)), note]
            )
    columns = (*MEETING, "game", "home players", "away players", "winner", *SCORES, "note")
    return ExportTable(_("Games"), columns, rows)


def _fixtures(tournament: Tournament) -> Iterator[Match]:
    published = tournament.matches.meetings().filter(round__published_at__isnull=False)
    fixtures = published.exclude(fixture=None).exclude(status=Match.Status.VOID)
    for match in with_sides(in_playing_order(fixtures)).select_related("fixture__venue"):
        if all(match.entry_ids):
            yield match


def _meeting(match: Match) -> list[Cell]:
    date = match.fixture.date
    return [
        match.round.number if match.round else None,
        date and date.isoformat(),
        *map(str, match.sides.all()),
    ]
