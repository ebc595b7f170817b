"""An evening on which everyone plays alone."""

from collections import defaultdict
from contextlib import suppress

from django.db.models import Count

from gameplugins.contract import Score
from league.engine.stored_results import stored_score
from league.errors import Conflict
from league.models import ClubSession, ExtraTable, Match, Season
from league.queries.club_games import games_of
from league.queries.games import games_for, preset_of, ruleset
from league.queries.matches import with_sides


def solo_games(club_id: int) -> list[str]:
    """The keys of those that one person can play for a score. The club's own come first."""
    together = {key for key, game in games_of(club_id).items() if game.is_cooperative}
    keys = []
    for game in games_for(club_id):
        with suppress(Conflict):
            if 1 in (ruleset(game.key, preset_of(game.key)).people or ()):
                keys.append(game.key)
    return [key for key in keys if key not in together]


def solo_plays(session: ClubSession, game: str) -> dict[int, list[Match]]:
    """By player, in the order in which they were logged. A win or a loss with no score is none."""
    own = session.loose_matches.filter(game=game).exclude(status=Match.Status.VOID)
    alone = own.annotate(seats=Count("sides__seats")).filter(seats=1).values("pk")
    found = defaultdict(list)
    for match in with_sides(own.filter(pk__in=alone)).select_related("sheet").order_by("id"):
        player = match.sides.all()[0].seats.all()[0].player_id
        if player and (match.sheet is None or solo_score(match) is not None):
            found[player].append(match)
    return dict(found)


def solo_score(match: Match) -> Score | None:
    """As it was typed, and so before any penalty."""
    if match.sheet is None:
        return None
    return stored_score((match.sheet.written.get("totals") or match.sheet.totals)[0])


def expects_solo_scores(session: ClubSession) -> bool:
    """Whether its season goes by own averages, or the club has a game for one player only."""
    tables: list[Season | ExtraTable] = (
        [session.season, *session.season.extra_tables.all()] if session.season else []
    )
    return any(each.config.points_by == "own_average" for each in tables) or any(
        game.options.get("most_players") == 1 for game in games_of(session.club_id).values()
    )
