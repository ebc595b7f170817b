"""A card and a best-of each hold their games twice: on their own sheet, and as matches."""

from league.engine.best_of import is_forfeited
from league.engine.fixtures import CardLine
from league.models import Match
from league.queries.fixtures.best_of import best_of_for
from league.queries.fixtures.cards import has_card, lines_of, names_on
from league.queries.matches import with_sides


def agrees_with_its_games(fixture: Match) -> bool:
    """For a finished one. A result that came in meanwhile is no difference."""
    agrees = _card_agrees(fixture) if has_card(fixture) else _best_of_agrees(fixture)
    return agrees or not Match.objects.filter(pk=fixture.pk, version=fixture.version)


def _best_of_agrees(fixture: Match) -> bool:
    meeting = best_of_for(fixture)
    if meeting is None or not meeting.written.hands or is_forfeited(meeting.written):
        return True
    return lines_of(meeting.match.sheet) == [*meeting.counted.values()]


def _card_agrees(fixture: Match) -> bool:
    lines = [] if fixture.sheet is None or fixture.sheet.forfeited else lines_of(fixture.sheet)
    games = list(with_sides(Match.objects.filter(part_of=fixture.pk).order_by("game_number")))
    known = set(names_on(lines, fixture.club_id))
    return len(games) == len(lines) and all(
        _is_made_of(game, line, known) for game, line in zip(games, lines, strict=True)
    )


def _is_made_of(game: Match, line: CardLine, known: set[int]) -> bool:
    places = game.sheet.places if game.sheet else []
    if (places.index(1) if places.count(1) == 1 else None) != line.winner:
        return False
    if line.forfeit or game.is_fixture:  # these seat no players
        return True
    home, away = (known.intersection(side) for side in line.players)
    return [set(side.player_ids) for side in game.sides.all()] == [home - away, away - home]
