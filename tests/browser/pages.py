"""Every kind of page, and the routes that are none. `{blanks}` come from demo_site.py."""

from typing import NamedTuple


class Visit(NamedTuple):
    who: str
    path: str
    press: str = ""  # the button on that page which leads to the one meant
    typed: tuple[str, str] | None = None  # a field's label, and what goes in it first
    lands_on: str = ""  # the route that the button goes to, if it is another
    ready: str = "body"  # what a script draws, to wait for
    status: int = 200

    def __str__(self):
        return f"{self.who} {self.path} {self.press}".strip()


def _visits(who, paths):
    return [Visit(who, path) for path in paths.split()]


VISITOR = """
    /  /accounts/login/  /accounts/inactive/  /accounts/reset/{reset}/  /join/{invitation}/
    /clubs/{club}/  /clubs/{club}/hall-of-fame/
    /tournaments/{finished}/  /tournaments/{cup}/standings/  /tournaments/{cup}/hall/
    /tournaments/{cup}/stages/1/entries/{entry}/  /tournaments/{trophy}/stages/1/cross-table/
    /tournaments/{knockout}/stages/1/bracket/  /tournaments/{knockout}/stages/1/teams/
    /tournaments/{cup}/where/  /tournaments/{cup}/embed/  /tournaments/{trophy}/rules/
    /tournaments/{cup}/screen/  /tournaments/{knockout}/screen/  /tournaments/{finished}/screen/
    /fixtures/{signed_card}/  /arrive/{door_sign}/
    /tournaments/{lantern_open}/  /tournaments/{lantern_open}/about/  /tournaments/{cup}/about/
    /tournaments/{finished}/about/  /tournaments/{lantern_open}/poster/
    /tournaments/{signups_open}/sign-up/  /signups/{signup_token}/  /signups/{signup_token}/?cancel
    /tournaments/{with_prizes}/prizes/  /tournaments/{with_prizes}/print/prizes/
    /tournaments/{with_prizes}/standings/?category=Veterans
    /matches/{played}/  /t/  /t/{code}/  /pass/{pass_secret}/
    /seasons/{season}/  /seasons/{season}/players/{regular}/
    /leagues/{mid_season}/fixtures/  /leagues/{mid_season}/averages/  /captain/{captain_link}/
    /leagues/{mid_season}/print/fixtures/  /leagues/{mid_season}/print/card/  /going-online/
"""
MEMBER = """
    /account/  /accounts/logout/  /accounts/password/change/  /players/{player}/
    /clubs/{club}/ratings/  /clubs/{club}/play/  /my-matches/  /tournaments/{knockout}/where/
    /matches/{lobby}/play/  /matches/{domino}/play/  /matches/{dice}/play/
    /matches/{dice_and_cards}/play/  /matches/{kerno}/play/  /matches/{fives}/play/
    /matches/{cup_tie}/date/  /tournaments/{signups_open}/sign-up/
    /fixtures/{blank_card}/  /fixtures/{disputed_card}/
    /matches/{over}/play/  /matches/{over}/replay/?step=1  /matches/{reviewed}/review/
"""
OWNER = """
    /demo/  /phones/  /account/new-club/  /clubs/{new_club}/  /clubs/{club}/
    /clubs/{club}/settings/  /clubs/{club}/log/  /clubs/{club}/players/  /clubs/{club}/duplicates/
    /clubs/{club}/players/import/  /players/{unclaimed}/edit/  /players/{unclaimed}/anonymise/
    /players/{unclaimed}/merge/?duplicate={twin}
    /clubs/{club}/tournaments/new/  /tournaments/{unstarted}/  /tournaments/{unstarted}/entries/
    /tournaments/{unstarted}/entries/seeds/  /tournaments/{unstarted}/entries/import/
    /tournaments/{unstarted}/settings/  /tournaments/{finished}/follow-up/  /entries/{entry}/
    /clubs/{club}/games/  /clubs/{club}/games/new/  /games/{own_game}/  /clubs/{club}/plays/
    /clubs/{club}/plays/new/?game={own_key}&how=alone&player={player}&player={twin}
    /tournaments/{signups_open}/sign-ups/  /tournaments/{signups_open}/sign-ups/add/
    /tournaments/{signups_open}/sign-ups/{signup}/
    /tournaments/{with_prizes}/prizes/settings/  /tournaments/{with_prizes}/entries/categories/
    /tournaments/{unstarted}/sections/  /tournaments/{in_sections}/sections/
    /tournaments/{cup}/rules/?save  /clubs/{club}/rulebooks/
    /tournaments/{drafted}/rounds/1/  /tournaments/{drafted}/rounds/1/by-hand/
    /tournaments/{by_hand}/results/import/  /tournaments/{online}/  /tournaments/{online}/online/
    /tournaments/{cup}/  /tournaments/{cup}/hall/  /tournaments/{cup}/desk/
    /tournaments/{unstarted}/door/  /tournaments/{unstarted}/door/print/
    /tournaments/{unstarted}/door/sign/
    /tournaments/{lantern_open}/about/  /tournaments/{lantern_open}/about/settings/
    /tournaments/{cup}/reporting/  /tournaments/{cup}/passes/{pass}/
    /matches/{playing}/  /matches/{reported}/  /matches/{playing}/lineup/
    /tournaments/{weekly}/  /matches/{meeting}/  /matches/{game_of_three}/
    /fixtures/{signed_card}/  /entries/{team_entry}/
    /matches/{three_sides}/  /matches/{four_sides}/  /matches/{six_sides}/
    /tournaments/{cup}/print/slips/  /tournaments/{cup}/print/seating/
    /tournaments/{cup}/print/standings/  /tournaments/{knockout}/print/bracket/
    /clubs/{club}/sessions/  /clubs/{club}/sessions/new/  /sessions/{last_night}/
    /sessions/{tonight}/  /sessions/{tonight}/edit/  /sessions/{tonight}/start/
    /sessions/{tonight}/match/  /clubs/{club}/seasons/  /clubs/{club}/seasons/new/
    /seasons/{season}/settings/  /seasons/{season}/bonuses/  /seasons/{season}/play-off/
    /seasons/{season}/import/  /seasons/{in_classes}/  /seasons/{in_classes}/tables/new/
    /seasons/{in_classes}/tables/{further_table}/  /seasons/{in_classes}/classes/
    /seasons/{in_classes}/players/  /seasons/{in_classes}/share/  /seasons/{in_classes}/print/
    /seasons/{in_classes}/screen/  /seasons/{in_classes}/embed/  /sessions/{solo_night}/scores/
    /clubs/{club}/leagues/new/?rulebook=fives-and-threes.leek  /leagues/{draft_league}/draft/
    /leagues/{draft_league}/settings/  /leagues/{draft_league}/draft/move/?fixture={draft_fixture}
    /leagues/{pub_league}/next-season/  /leagues/{pub_league}/cups/
    /clubs/{pubs}/  /clubs/{pubs}/leagues/  /leagues/{mid_season}/
    /leagues/{mid_season}/late-cards/
    /clubs/{pubs}/teams/  /clubs/{pubs}/teams/links/  /clubs/{pubs}/venues/new/  /venues/{pub}/
    /teams/{pub_team}/  /teams/{pub_team}/edit/  /teams/{pub_team}/squad/{pub_player}/
    /admin/league/match/{playing}/change/  /admin/league/match/{signed_card}/change/
    /admin/  /admin/league/player/  /admin/league/player/{player}/change/
    /admin/league/tournament/add/  /admin/league/tournament/{cup}/change/
"""
INVITE = "Make an invitation link"
A_LIST = ("Or paste it here", "Name;Email\nNoor Bakker;noor@example.org\nMei Tan;")
A_LOG = ("Or paste it here", "game,player,score,player,score\nAzul,Noor Bakker,61,Mei Tan,48")
FIXTURES = ("Or paste it here", "date,home,away,score\n2026-09-03,Otter Arms,Red Lion,6-3")
IN_DOUBT = ("Or paste it here", "Name;Paid\nNoor Bakker;yes\n#REF!;\nReserves:\nMei Tan;")

PAGES = [
    *_visits("visitor", VISITOR),
    Visit("visitor", "/api/v1/", ready=".opblock-tag"),
    Visit("visitor", "/nowhere/", status=404),
    Visit("visitor", "/join/spent/", status=404),
    *_visits("member", MEMBER),
    Visit("member", "/account/", press="Make a token", lands_on="token-new"),
    Visit("member", "/clubs/{club}/settings/", status=403),
    *_visits("owner", OWNER),
    Visit("owner", "/clubs/{club}/settings/", press=INVITE, lands_on="club-invite"),
    Visit("owner", "/players/{unclaimed}/edit/", press=INVITE, lands_on="player-invite"),
    Visit(
        "owner",
        "/clubs/{two_seasons}/sessions/",
        press="Start tonight's session",
        lands_on="session-tonight",
    ),
    Visit("owner", "/clubs/{club}/players/import/", press="Preview", typed=A_LIST),
    Visit("owner", "/tournaments/{unstarted}/entries/import/", press="Preview", typed=IN_DOUBT),
    Visit("owner", "/clubs/{club}/plays/import/", press="Preview", typed=A_LOG),
    Visit("owner", "/tournaments/{no_teams}/fixtures/import/", press="Preview", typed=FIXTURES),
]

FILES_AND_DATA = """
    board-stylesheet calendar clock-reading club-data export player-data season-export
    team-calendar event-calendar signups-export
"""
# Each does its work and sends the browser on, to a page above.
BUTTONS = """
    sections-move sections-rejoin
    set_language token-revoke invitation-revoke member-role member-remove demo-remove
    player-delete player-retire ratings-rebuild seed-by-rating
    rulebook-remove club-game-assign club-game-delete
    tournament-delete stage-cut stage-end stage-reopen entries-add-bot entry-keep-apart
    league-delete entries-add-teams entry-fold deduction-remove
    entry-withdraw entry-return entry-disqualify entry-cancel-bye entry-remove
    door-mark door-let-in door-sign-replace
    round-draw round-publish round-take-back round-swap draw-ahead clock revoke-pass
    play-move play-check-in play-propose play-agree play-call-off play-pause play-resume
    play-restart play-give-time play-bot play-settle play-seat-back play-reopen
    play-remark play-mute play-resign play-rematch
    online-enter online-leave online-pause online-resume online-play-by
    session-remove session-answer session-leave session-attendance match-strike
    match-restore signup-cancel signups-pair signups-erase signups-decide
    season-close season-reopen season-remove season-adjustment-remove season-table-remove
    team-delete team-new-link squad-captain venue-delete
"""
NOT_PAGES = {*FILES_AND_DATA.split(), *BUTTONS.split()}
