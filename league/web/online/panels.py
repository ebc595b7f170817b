"""What online play adds to other pages, in the partials `league/online/on_*.html`."""

from typing import Any

from league.models import Club, Match, Mode, Tournament
from league.queries import online
from league.queries.access import Actor, account_of
from league.queries.progress import autopilot_of
from league.web.shared.navigation import Viewer


def on_club(club: Club, user: Actor, viewer: Viewer) -> dict[str, Any] | None:
    account = account_of(user)
    if account is None or not viewer.member:
        return None
    return {"matches": online.my_matches(account, club=club), "games": online.online_games()}


def on_tournament(tournament: Tournament, user: Actor, viewer: Viewer) -> dict[str, Any] | None:
    if tournament.mode != Mode.ONLINE or tournament.status == Tournament.Status.FINISHED:
        return None
    account, autopilot = account_of(user), autopilot_of(tournament)
    return {
        "matches": online.my_matches(account, tournament=tournament) if account else [],
        "autopilot": autopilot,
        "playing_on": online.playing_on(tournament) if autopilot.is_paused else 0,
        "self_entry": online.self_entry(tournament, user),
        "stuck": online.needing_organiser(tournament) if viewer.organiser else [],
    }


def on_match(match: Match, user: Actor) -> dict[str, Any] | None:
    if match.mode != Mode.ONLINE or match.is_fixture:
        return None
    if match.status in (Match.Status.FINISHED, Match.Status.REPORTED, Match.Status.VOID):
        return {"is_over": True, "summary": online.Narration(match).summary}
    return {"is_over": False, "has_a_seat": online.lobby_of(match, user).me is not None}
