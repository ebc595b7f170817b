"""The demo club with what it lacks for every kind of page, made with `clubnight shell`."""

import json
import random
from datetime import timedelta
from itertools import cycle
from unittest.mock import patch

from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from league.engine.names import sort_name
from league.engine.submissions import Submission
from league.models import Job, Match, Membership, Role, Team, User
from league.queries.access import SYSTEM
from league.queries.door import sign_secret
from league.queries.matches import fresh_match
from league.queries.online import play_view
from league.queries.results.table_codes import code_of
from league.queries.results.writers import secret_of
from league.queries.sessions.planning import tonights_session
from league.queries.signups import token_of
from league.services.club_games import create_game
from league.services.clubs import create_club
from league.services.demo import create_demo_club
from league.services.entries import EntryDetails, add_entries
from league.services.fixtures.deductions import deduct_points
from league.services.hall import start_clock
from league.services.invitations import invite
from league.services.jobs.asking import ask_for_review
from league.services.jobs.running import run_job
from league.services.online.friendlies import start_friendly
from league.services.online.scheduling import propose_time
from league.services.online.starting import check_in
from league.services.players import PlayerDetails, add_players
from league.services.prizes import set_prizes
from league.services.results.reporting import issue_pass
from league.services.rulebooks.saving import save_rule_book
from league.services.seasons.roster import note_players, set_classes
from league.services.seasons.seasons import create_season
from league.services.seasons.tables import add_table
from league.services.sections import split_into_sections
from league.services.sessions.loose_matches import log_play
from league.services.sessions.solo_scores import record_solo_scores
from league.services.signups.signing_up import SignupDetails, sign_up
from league.services.teams.teams import update_team
from league.services.tournaments import update_tournament
from tests.browser.pub_league import pub_league
from tests.browser.turns import LONG_NAMES
from tests.support.cards import AWAY, HOME, captain, game, send, small_card
from tests.support.factories import PASSWORD, draw, new_tournament, play_out, ready_matches, report
from tests.support.leagues import SMALL_CARD, division_of, fixtures_of, new_league, teams_of
from tests.support.online import move_if_able
from tests.support.seasons import new_session

A_DAY = {"turn_seconds": 86_400}
LONG_TEAMS = (
    "Northallerton Working Men's Club B",
    "The Bricklayers Arms",
    "Guisborough Conservative Club",
    "Café De Gouden Leeuw",
)
LOTS = random.Random(0)


# The same draws and deals in every run, since a name or a score can decide whether a page fits.
@patch("secrets.randbelow", LOTS.randrange)
@patch("league.services.online.starting.new_seed", lambda: LOTS.randbytes(32).hex())
def prepare(*, long_names=True):
    """Prints the values for the blanks in `pages.PAGES`, and each visitor's session."""
    club = create_demo_club()
    owner = _account(club, "Wim Koster", Role.OWNER)
    member = _account(club, "Ada Okafor", Role.MEMBER)
    blanks = {
        "club": club.slug,
        "new_club": create_club("The Double Six", owner=owner, by=SYSTEM).slug,
        **_sjoelen_club(owner),
        "two_seasons": _club_with_two_seasons(owner),
        **_people(club, member),
        **_the_demos_own(club),
        **_other_formats(club, member),
        **_prizes_and_sections(club),
        **_best_of_three(club, member),
        **_crowded_sheets(club),
        **_cards(club, member),
        "no_teams": new_tournament(club, "round_robin"),
        **_online(club, member, owner),
        **_own_game(club),
        **_signups(club),
        **_draft_league(club),
        **pub_league(owner),
    }
    not_yet = timezone.now() + timedelta(days=1)  # so the sweeper leaves its progress bar standing
    club.jobs.create(user=owner, kind=Job.Kind.DEMO, subject_id=club.pk, asked_at=not_yet)
    if long_names:
        _lengthen_names(club, member, owner)
    sessions = {"owner": _session(owner), "member": _session(member)}
    plain = {name: getattr(value, "pk", value) for name, value in blanks.items()}
    print(json.dumps({"blanks": plain, "sessions": sessions}))


def _account(club, name, role):
    user = User.objects.create_user(f"{role}@example.org", PASSWORD, name=name)
    Membership.objects.create(club=club, user=user, role=role)
    club.players.filter(name=name).update(user=user)
    return user


def _signups(club):
    question = "Are you staying for lunch?"
    settings = {"open": True, "limit": 2, "questions": [question], "categories": ["Over 60"]}
    fields = {"name": "Spring Open", "options": {"partners": True}, "signup": settings}
    cup = new_tournament(club, fields=fields)
    one, other = LONG_NAMES[:2]

    def signed_up(*names):
        notes = {"answers": {question: "Yes, with no meat"}, "category": "Over 60"}
        return sign_up(cup, SignupDetails(names, len(names) == 1, "mei@example.org", **notes))

    first, *_others = signed_up(one, other), signed_up(one), signed_up("Mei Tan")
    signed_up("Noor Bakker", other)
    update_tournament(cup, signup=settings | {"needs_approval": True}, by=SYSTEM)
    signed_up(other, "Bram de Wit")
    return {"signups_open": cup, "signup": first, "signup_token": token_of(first)}


def _lengthen_names(club, member, owner):
    """The member, the owner and every other player, so that each page has a long name on it."""
    for user, name in zip((member, owner), LONG_NAMES, strict=False):
        User.objects.filter(pk=user.pk).update(name=name)
        club.players.filter(user=user).update(name=name, sort_name=sort_name(name))
    others = club.players.filter(user=None).exclude(name__regex="^(Carmen|Wilhelmina)")
    for player, name in zip(others.order_by("pk")[::2], cycle(LONG_NAMES)):
        longer = f"{player.name.split()[0]} {name.split(maxsplit=1)[1]}"
        club.players.filter(pk=player.pk).update(name=longer, sort_name=sort_name(longer))


def _sjoelen_club(owner):
    club = create_club("Sjoelclub De Gladde Schijf", owner=owner, by=SYSTEM)
    names = ["Wilhelmina van den Heuvel-Boomsma", "Ada Smit", "Bram de Wit", "Mei Tan"]
    players = [each.pk for each in add_players(club, list(map(PlayerDetails, names)), by=SYSTEM)]
    settings = {"points_by": "own_average", "turns": 10}
    season = create_season(club, name="Wintercompetitie", settings=settings, by=SYSTEM)
    table = add_table(season, name="Most points", settings={"points_by": "score"}, by=SYSTEM)
    classes = [{"name": "Hoofdklasse", "least_average": 100}, {"name": "A", "least_average": 0}]
    set_classes(season, classes, by=SYSTEM)
    noted = [{"player": pk, "starting_average": 108 - 5 * n} for n, pk in enumerate(players)]
    note_players(season, noted, by=SYSTEM)
    for week in range(3):
        session = new_session(season, week)
        scores = {pk: [1060 - 47 * n + 19 * week] for n, pk in enumerate(players)}
        record_solo_scores(session, "points", scores, by=SYSTEM)
    return {"in_classes": season, "further_table": table, "solo_night": session}


def _club_with_two_seasons(owner):
    club = create_club("The Crossed Keys", owner=owner, by=SYSTEM)
    for name in ("Tuesday ladder", "Winter league"):
        create_season(club, name=name, by=SYSTEM)
    return club.slug


def _session(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def _people(club, member):
    forgetful = _account(club, "Mei Tan", Role.SCORER)
    uid = urlsafe_base64_encode(str(forgetful.pk).encode())
    return {
        "player": club.players.get(user=member),
        "unclaimed": club.players.get(name="Carmen Ibarra"),
        "twin": add_players(club, [PlayerDetails("Carmen Ibara")], by=SYSTEM)[0],
        "invitation": invite(club, Role.MEMBER, by=SYSTEM)[1],
        "reset": f"{uid}/{default_token_generator.make_token(forgetful)}",
    }


def _the_demos_own(club):
    finished, trophy, cup, unstarted, night = club.tournaments.order_by("id")[:5]
    start_clock(cup.rounds.last(), minutes=45, by=SYSTEM)
    playing = fresh_match(cup.matches.filter(status=Match.Status.PLAYING).first().pk)
    save_rule_book(trophy, "Trophy rules", by=SYSTEM)
    scorer_pass = issue_pass(cup, "Volunteer", by=SYSTEM)
    return {
        "finished": finished,
        "trophy": trophy,
        "cup": cup,
        "unstarted": unstarted,
        "lantern_open": club.tournaments.get(name="Lantern Open"),
        "door_sign": sign_secret(unstarted),
        "entry": cup.entries.first(),
        "playing": playing,
        "played": finished.matches.first(),
        "code": str(code_of(playing.sides.all()[0])),
        "pass": scorer_pass,
        "pass_secret": secret_of(scorer_pass),
        "season": night.club_session.season,
        "regular": night.entries.first().members.get().player,
        "last_night": night.club_session,
        "tonight": tonights_session(club),
    }


def _prizes_and_sections(club):
    players = club.players.order_by("pk")[:6]
    details = [
        EntryDetails([each.pk], categories=["Veterans", "Women"][: n % 3], rating=1900 - 70 * n)
        for n, each in enumerate(players)
    ]
    prizes = [
        {"place": 1, "share": 60, "thing": "An Iberian ham"},
        {"place": 2, "share": 40},
        {"category": "Veterans", "amount": 10},
        {"consolation": True, "thing": "A bottle of wine"},
    ]
    settings = {"currency": "€", "pot_per_entry": 7.5, "prizes": prizes, "ties": "shared"}
    played, split = (new_tournament(club, rounds=2) for _ in range(2))
    for tournament in (played, split):
        add_entries(tournament, details, by=SYSTEM)
        set_prizes(tournament, settings, consolation=None, by=SYSTEM)
    play_out(played)
    split_into_sections(split, count=2, by=SYSTEM)
    return {"with_prizes": played, "in_sections": split}


def _draft_league(club):
    """Three of its teams share a pub, so it has compromises."""
    published = club.leagues.order_by("id").first()
    fields = {"name": "Summer League"}
    draft = new_league(club, 4, 3, per_pub=3, publish=False, fields=fields, card=SMALL_CARD)
    for entry in division_of(draft).entries.all()[:2]:
        update_team(
            entry.club_team, name=f"Woolpack & Shepherdess Wanderers {entry.seed}", by=SYSTEM
        )
    return {"pub_league": published, "draft_league": draft, "draft_fixture": fixtures_of(draft)[0]}


def _cards(club, member):
    """The member is a captain, with a blank card, a dispute and a result."""
    card = [*SMALL_CARD, {"name": "Captains' table", "players": 2, "best_of": 3}]
    league = new_league(club, 4, squad=3, card=card, fields={"name": "Card League"})
    teams = Team.objects.filter(entries__tournament__division__league=league)
    for team, name in zip(teams, LONG_TEAMS, strict=True):
        team.entries.update(name=name)
    own = teams[0]
    own.squad.create(player=club.players.get(user=member), is_captain=True)
    fixtures = [fresh_match(each.pk) for each in fixtures_of(league) if own in teams_of(each)]
    blank, disputed, signed = fixtures[:3]

    def games(match):
        *first, doubles = small_card(match)
        return [*first, doubles, game(*doubles.players, score=(2, 1))]

    send(disputed, games=games(disputed), by=captain(disputed, HOME))
    send(disputed, score=(2, 2), by=captain(disputed, AWAY))
    send(signed, games=games(signed))
    entry = own.entries.get()
    deduct_points(entry, points=1, reason="The card came in three weeks late", by=SYSTEM)
    cards = {"blank_card": blank, "disputed_card": disputed, "signed_card": signed}
    return cards | {"team_entry": entry}


def _other_formats(club, member):
    long_name = add_players(club, [PlayerDetails("Wilhelmina Oosterman")], by=SYSTEM)
    players = [*club.players.filter(user=member), *long_name, *club.players.filter(user=None)[:6]]
    teams = [EntryDetails([each.pk], team=f"Team {'AB'[n % 2]}") for n, each in enumerate(players)]
    knockout = _tournament(club, "Spring Knockout", "double_elimination", teams)
    draw(knockout)
    reported, played = (_table_of(knockout, each) for each in players[:2])
    report(reported, totals=[12, 9], by=member)
    report(played, totals=[1250, -875])
    drafted = _tournament(club, "Friday Drive", "social", teams, table_size=4)
    draw(drafted, publish=False)
    by_hand = _tournament(club, "Last Year's Final", "manual", teams)
    return {"knockout": knockout, "reported": reported, "drafted": drafted, "by_hand": by_hand}


def _best_of_three(club, member):
    players = [*club.players.filter(user=member), *club.players.filter(user=None)[:3]]
    entries = [EntryDetails([each.pk]) for each in players]
    cup = _tournament(club, "Weekly Cup", "single_elimination", entries, best_of=3, play_by_days=7)
    tie, meeting = draw(cup).matches.meetings()
    games = [
        report(ready_matches(cup)[-1], totals=each) for each in ([98, 71], [64, 102], [87, 86])
    ]
    days = [timezone.now() + timedelta(days=each) for each in (1, 2)]
    propose_time(fresh_match(tie.pk), days[0], other_times=days[1:], by=member)
    return {"weekly": cup, "cup_tie": tie, "meeting": meeting, "game_of_three": games[0]}


def _crowded_sheets(club):
    def table_for(size, game):
        entries = [EntryDetails([each.pk]) for each in club.players.order_by("pk")[:size]]
        fields = {"game": game}
        night = _tournament(club, f"Table for {size}", "social", entries, fields, table_size=size)
        draw(night)
        return ready_matches(night)[0]

    three, four = table_for(3, "domino"), table_for(4, "domino")
    report(three, hands=[{"pips": [0, 24, 31]}, {"pips": [18, 0, 27]}])
    report(four, hands=[{"pips": [0, 24, 31, 12]}, {"pips": [18, 0, 27, 40]}])
    return {"three_sides": three, "four_sides": four, "six_sides": table_for(6, "kerno")}


def _own_game(club):
    game = create_game(club, name="Ticket to Ride: Europe", counters=["Stations"], by=SYSTEM)
    sides = [[each.pk] for each in club.players.order_by("pk")[:3]]
    log_play(club, game.key, sides, result=Submission(totals=(112, 98, 87)), by=SYSTEM)
    return {"own_game": game, "own_key": game.key}


def _table_of(tournament, player):
    return tournament.matches.get(sides__seats__player=player)


def _tournament(club, name, format, entries, fields=(), **settings):
    tournament = new_tournament(club, format, fields={"name": name, **dict(fields)}, **settings)
    add_entries(tournament, entries, by=SYSTEM)
    return tournament


def _online(club, member, owner):
    pair = [EntryDetails([each.pk]) for each in club.players.exclude(user=None)[:2]]
    fields = {"mode": "online", "game": "domino", "online": {"play_by_days": 7}}
    online = _tournament(club, "Winter Online", "swiss", pair, fields, rounds=1)
    draw(online)

    def friendly(game, moves, **options):
        opponents = [club.players.get(user=owner).pk]
        match = start_friendly(
            club, game, opponents=opponents, options=options, settings=A_DAY, by=member
        )
        check_in(match, by=owner)
        for _move in range(moves):
            move_if_able(match, member) or move_if_able(match, owner)
        while not play_view(match, member).legal_moves and move_if_able(match, owner):
            pass
        return match

    reviewed = friendly("fives-and-threes", 500, target=31)
    run_job(ask_for_review(fresh_match(reviewed.pk), by=SYSTEM).pk)
    return {
        "reviewed": reviewed,
        "online": online,
        "lobby": ready_matches(online)[0],
        "domino": friendly("domino", 5),
        "dice": friendly("roll-six-again-1", 0),
        "dice_and_cards": friendly("roll-six-again-2", 0),
        "fives": friendly("fives-and-threes", 5),
        "kerno": friendly("kerno", 2),
        "over": friendly("domino", 60, target=1),
    }
