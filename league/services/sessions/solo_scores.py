"""An evening's solo scores, written down all at once."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from django.utils.translation import gettext as _

from gameplugins.contract import Json, Score
from league.engine.submissions import Submission
from league.errors import Forbidden, InvalidInput
from league.models import ClubSession, Match, Role
from league.queries.access import Actor
from league.queries.sessions.solo_scores import solo_games, solo_plays, solo_score
from league.services.input_checks import inside
from league.services.results.recording import submit_sheet
from league.services.sessions.attendance import require_going_ahead, require_players
from league.services.sessions.loose_matches import log_match, strike_match
from league.services.sessions.planning import changing_session

MOST_SCORES = 500  # in one list
KEPT = ("counters", "adjustments", "winners")  # of a sheet whose total is corrected


def record_solo_scores(
    session: ClubSession,
    game: str,
    scores: Mapping[int, Sequence[Score]],
    *,
    options: Json | None = None,
    by: Actor,
) -> int:
    """Makes these each player's scores of the evening, and returns how many changed.

    Each score is a play of its own. One that differs is corrected, and one that is no longer
    there is struck out. Players who are not named keep theirs.
    """
    with changing_session(session, by=by, role=Role.SCORER):
        require_going_ahead(session)
        if sum(map(len, scores.values())) > MOST_SCORES:
            raise InvalidInput(_("Give at most %(n)s.") % {"n": MOST_SCORES}, "scores")
        if game not in solo_games(session.club_id):
            raise InvalidInput(_("Choose a game that can be played alone."), "game")
        require_players(session, scores, "scores")
        logged, changed = solo_plays(session, game), 0
        for player, figures in scores.items():
            for match, score in zip_longest(logged.get(player, ()), figures):
                if match is None or score != solo_score(match):
                    play = match or log_match(session, game, [[player]], options=options, by=by)
                    with inside("scores", player):
                        _write(play, score, by)
                    changed += 1
    return changed


def _write(match: Match, score: Score | None, by: Actor) -> None:
    if score is None:
        try:
            strike_match(match, by=by)
        except Forbidden:
            raise InvalidInput(_("Only an organiser can remove a score.")) from None
        return
    written = match.sheet.written if match.sheet else {}
    kept = {key: written[key] for key in KEPT if key in written}
    submit_sheet(match, Submission.parse({"totals": [score], **kept}), version=match.version, by=by)
