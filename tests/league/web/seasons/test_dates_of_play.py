"""What is current or latest follows the dates of play, whatever was typed last."""

import datetime

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from league.engine.seasons.presets import PRESETS
from league.engine.seasons.recurrence import Repeat
from league.files import read_results
from league.models import Rating, Season
from league.queries.access import SYSTEM
from league.queries.dates_of_play import DatedSeason
from league.queries.people.matches import match_ids_of, played_matches
from league.queries.seasons.current import fitting_seasons
from league.queries.seasons.table import season_table
from league.queries.sessions.planning import today_at, tonights_session
from league.queries.sessions.setups import usual_game
from league.services.imports import import_results
from league.services.ratings import rebuild_ratings, rebuilds_owed
from league.services.seasons.seasons import close_season, create_season
from league.services.sessions.planning import create_session, plan_sessions, update_session
from league.services.sessions.running import start_session
from league.services.stages import close_stage
from tests.support.api import Api
from tests.support.factories import draw, names_at, new_tournament, play_out
from tests.support.seasons import EXAMPLE, ids, load, loose, named

DAY = datetime.date(2026, 10, 1)


def days(count):
    return datetime.timedelta(days=count)


def season_named(club, name, *days_ago):
    """With an imported match on each of those days."""
    season = create_season(club, name=name, by=SYSTEM)
    for ago in days_ago:
        load(season, log_of(today_at(club) - days(ago)))
    return season


def log_of(date):
    return f"date,table,player,score\n{date},1,Ada,2\n{date},1,Bram,1\n"


@pytest.mark.parametrize(
    ("seasons", "fitting"),
    [
        # A season is its first and last day from today, or only the day on which it was made.
        ({"new": (0,), "last year": (-400, -120)}, ["new"]),
        ({"this year": (-30, -7), "last year": (-400, -35)}, ["this year"]),
        ({"after a break": (-200, -90), "last year": (-700, -400)}, ["after a break"]),
        ({"planned": (-30, 90), "next": (0,)}, ["planned"]),
        ({"planned": (-30, 14), "next": (21, 200)}, ["planned"]),
        ({"weekly": (-60, -7), "next": (35, 200)}, ["weekly"]),
        ({"weekly": (-60, -7), "made long ago": (-30,)}, ["weekly"]),
        ({"last year": (-400, -120), "about to begin": (7, 200)}, ["about to begin"]),
        ({"weekly": (-60, -21), "closed cup": (-14, -14)}, ["weekly"]),
        ({"closed this year": (-90, -7), "last year": (-400, -120)}, []),
        ({"only": (-400, -120)}, ["only"]),
        ({"weekly": (-60, -7), "just made": (-1,)}, ["just made", "weekly"]),
        ({"Tuesdays": (-60, -7), "Thursdays": (-5, -5)}, ["Thursdays", "Tuesdays"]),
        ({"monthly": (-90, 90), "weekly": (-60, -7)}, ["monthly", "weekly"]),
    ],
)
def test_the_seasons_that_fit_a_day(seasons, fitting):
    dated = [
        DatedSeason(
            Season(pk=pk, name=name, closed_at=DAY if "closed" in name else None),
            DAY + days(span[0]),
            DAY + days(span[-1]),
            has_sessions=len(span) > 1,
        )
        for pk, (name, span) in enumerate(seasons.items())
    ]
    for typed in (dated, dated[::-1]):
        assert [each.name for each in fitting_seasons(typed, DAY)] == fitting


def test_last_years_import_does_not_become_the_current_season(visit, club):
    this_year = season_named(club, "This year")
    last_year = season_named(club, "Last year", 300)

    assert visit("club", club.slug).context["so_far"].season == this_year
    assert visit("session-new", club.slug).context["form"]["season"].initial == this_year
    listed = visit("seasons", club.slug)
    assert listed.context["seasons"] == [this_year, last_year]
    assertContains(listed, "Running", count=1)
    assertContains(visit("session-tonight", club.slug, go=1), "Who is here?")
    assert tonights_session(club).season == this_year


def test_tonight_asks_between_two_seasons_but_not_from_a_seasons_own_page(visit, club, organiser):
    api = Api(organiser)
    one, other = season_named(club, "Ladder"), season_named(club, "League")
    tonight = f"clubs/{club.slug}/sessions/tonight/"

    assertContains(visit("session-tonight", club.slug, go=1), 'name="season"', count=2)
    assert tonights_session(club) is None
    assert [each["name"] for each in api.get(tonight)["seasons"]] == ["League", "Ladder"]

    assertContains(visit("season", one.pk), f'name="season" value="{one.pk}"')
    visit("session-tonight", club.slug, season=one.pk)
    assertNotContains(visit("session-tonight", club.slug, go=1), "Which season")
    assert api.post(tonight, {"season": other.pk}, status=200)["season"] == other.pk
    assert api.post(tonight, status=200)["season"] == one.pk
    assert club.sessions.count() == 2


@pytest.mark.slow
def test_a_seasons_page_takes_in_tonights_session_if_it_counted_for_none(visit, club):
    session = create_session(club, date=today_at(club), by=SYSTEM)
    season = season_named(club, "This year")
    assertContains(visit("session-new", club.slug, query=f"?season={season.pk}"), "selected>This")
    visit("session-tonight", club.slug, season=season.pk)
    assert list(season.sessions.all()) == [session]


@pytest.mark.slow
def test_of_two_sessions_on_a_day_tonights_is_the_one_that_is_not_over(club):
    evening, afternoon = (
        create_session(club, date=today_at(club), time=datetime.time(hour), by=SYSTEM)
        for hour in (20, 14)
    )
    assert tonights_session(club) == afternoon
    new_tournament(club, rounds=1, fields={"club_session": afternoon})
    play_out(start_session(afternoon, ids(club, "Ada Bram"), by=SYSTEM).tournaments[0])
    assert tonights_session(club) == evening


@pytest.mark.slow
def test_history_is_listed_and_dated_by_when_it_was_played(visit, club):
    today = today_at(club)
    recent, old = season_named(club, "Recent", 10), season_named(club, "Old", 400)
    cup = new_tournament(club, "manual")
    import_results(cup, read_results(log_of(today - days(100))), by=SYSTEM)
    close_stage(cup, by=SYSTEM)
    typed_late = create_session(club, date=today - days(200), by=SYSTEM)
    new_tournament(club, rounds=1, fields={"club_session": typed_late})
    play_out(start_session(typed_late, ids(club, "Ada Bram"), by=SYSTEM).tournaments[0])
    for season in (recent, old):
        close_season(season, by=SYSTEM)
    dates = [today - days(ago) for ago in (10, 100, 200, 400)]

    hall = visit("hall-of-fame", club.slug).context
    assert [each.season for each in hall["titles"]] == [recent, old]
    for page in (
        hall["page"],
        *(x.context["past"] for x in (visit("club", club.slug), visit("home"))),
    ):
        assert [each.played_on for each in page] == dates
    assert visit("club", club.slug).context["so_far"].season == recent
    ada = named(club, "Ada")
    assert [x.day for x in played_matches(ada, match_ids_of(ada, public_only=False))] == dates
    won = Api().get(f"clubs/{club.slug}/winners/")["results"]
    assert [(x["played_on"], x["ended_at"][:10]) for x in won] == [(str(x), str(x)) for x in dates]
    seasons = Api().get(f"clubs/{club.slug}/seasons/")["results"]
    assert [each["name"] for each in seasons] == [
        "Old",
        "Recent",
    ]  # as in 0.1.0


@pytest.mark.slow
def test_an_imported_result_for_a_table_that_was_drawn_gets_the_files_date(club):
    cup = new_tournament(club, "manual", entries=2)
    draw(cup)
    log = "date,round,table,player,score\n2024-03-05,1,1,P1,2\n2024-03-05,1,1,P2,1\n"
    import_results(cup, read_results(log), by=SYSTEM)
    assert cup.matches.get().played_at.date() == datetime.date(2024, 3, 5)


@pytest.mark.slow
def test_an_old_import_does_not_set_the_usual_game(visit, club):
    session = create_session(club, date=today_at(club) - days(7), by=SYSTEM)
    new_tournament(club, game="domino", fields={"club_session": session})
    loose(session, options={"winner": "lowest"}, Ada=1, Bram=2)
    season_named(club, "Last year", 300)

    tonight = create_session(club, date=today_at(club), by=SYSTEM)
    assert usual_game(tonight).direction == "lowest"
    assert visit("tournament-new", club.slug).context["setup"].basics["game"].value() == "domino"


def test_the_night_after_an_import_is_drawn_and_takes_three_taps(visit, club):
    season = season_named(club, "This year")
    load(season, EXAMPLE.split("2025-09-11")[0])

    roll = visit("session-tonight", club.slug, go=1)
    assertContains(roll, "Social tables")
    assertNotContains(roll, "Seated by hand")
    tonight = roll.context["session"]
    visit("session-start", tonight.pk, players=ids(club, "Ada Bram Cleo Dev"))

    tournament = tonight.tournaments.get()
    play_out(tournament)
    tables = [frozenset(names_at(match)) for match in tournament.matches.all()]
    assert [len(table) for table in set(tables)] == [2, 2, 2, 2]  # two rounds, as imported


@pytest.mark.slow
@pytest.mark.parametrize("format", ["swiss", "manual"])
def test_an_imported_week_does_not_replace_the_format_that_the_club_chose(club, format):
    season = season_named(club, "This year", 7)
    first, tonight = (
        create_session(club, season=season, date=today_at(club) - days(ago), by=SYSTEM)
        for ago in (14, 0)
    )
    new_tournament(club, format, fields={"club_session": first})

    (tournament,) = start_session(tonight, ids(club, "Ada Bram"), by=SYSTEM).tournaments

    assert tournament.stages.get().format == format


@pytest.mark.slow
def test_planning_offers_the_usual_time_and_place_after_an_import(visit, club):
    usual = {"time": datetime.time(19, 30), "place": "Attic"}
    create_session(club, date=today_at(club) - days(14), by=SYSTEM, **usual)
    season_named(club, "This year", 7)
    form = visit("session-new", club.slug).context["form"]
    assert {name: form[name].initial for name in usual} == usual


@pytest.mark.slow
def test_a_rating_follows_the_dates_and_not_the_order_of_the_imports(club):
    season = season_named(club, "This year", 7)
    load(season, log_of(today_at(club) - days(300)).replace("Ada,2", "Ada,0"))
    ada = named(club, "Ada")
    rebuild_ratings(rebuilds_owed().get().pk)
    lost_then_won = Rating.objects.get(player=ada)
    assert (lost_then_won.played, lost_then_won.run) == (2, 1)
    assert lost_then_won.mu > Rating.objects.exclude(player=ada).get().mu


@pytest.mark.slow
def test_the_admin_lists_seasons_and_tournaments_by_their_dates(visit, club):
    recent, old = season_named(club, "Recent", 10), season_named(club, "Old", 400)
    seasons, tournaments = (
        list(visit(f"admin:league_{model}_changelist").context["cl"].result_list)
        for model in ("season", "tournament")
    )
    assert seasons == [each.club_session.season for each in tournaments] == [recent, old]


OLD_SEASON = "Is that season still running?"


@pytest.mark.parametrize("draws_first", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_tonight_warns_before_it_joins_last_year_and_offers_a_new_season(visit, club, draws_first):
    last_year = season_named(club, "Last year", 300)
    roll = visit("session-tonight", club.slug, go=1)
    tonight = roll.context["session"]
    next_week = create_session(club, season=last_year, date=tonight.date + days(7), by=SYSTEM)
    assertContains(roll, "counts for Last year, and will change its table")
    assertContains(roll, f"/seasons/new/?session={tonight.pk}")
    if draws_first:
        drawn = visit("session-start", tonight.pk, players=ids(club, "Ada Bram"))
        assertContains(drawn, "will change its table")
        play_out(tonight.tournaments.get())
        assertContains(visit("session", tonight.pk), OLD_SEASON)

    query = f"?session={tonight.pk}"
    after = visit("season-new", club.slug, query=query, name="This year", preset=PRESETS[0].key)

    assertContains(after, "This session now counts for This year.")
    assertContains(after, "Who is here")
    assertNotContains(after, OLD_SEASON)
    assert list(club.seasons.get(name="This year").sessions.all()) == [tonight, next_week]
    assert [line.row.played for line in season_table(last_year).lines] == [1, 1]


@pytest.mark.slow
def test_the_admin_warns_too_before_tonight_joins_last_year(visit, club):
    last_year = season_named(club, "Last year", 300)
    tonight = create_session(club, season=last_year, date=today_at(club), by=SYSTEM)
    for player in ids(club, "Ada Bram"):
        tonight.attendances.create(player_id=player, status="coming")

    chosen = {"action": "start", "_selected_action": tonight.pk}
    assertContains(visit("admin:league_clubsession_changelist", **chosen), "will change its table")
    assert tonight.tournaments.get().entries.count() == 2


@pytest.mark.slow
def test_a_series_planned_into_last_year_leads_to_the_warning(visit, club):
    last_year, today = season_named(club, "Last year", 300), today_at(club)
    series = {"date": today + days(7), "repeat": "weekly", "until": today + days(21)}
    planned = visit("session-new", club.slug, season=last_year.pk, minutes=180, **series)
    assertContains(planned, OLD_SEASON)


@pytest.mark.slow
def test_an_ordinary_week_and_a_planned_break_get_no_warning(visit, club):
    season = season_named(club, "This year", 7)
    assertNotContains(visit("session-tonight", club.slug, go=1), OLD_SEASON)

    weekly = {"repeat": Repeat("weekly"), "until": today_at(club) + days(70), "season": season}
    first, *summer, last = plan_sessions(
        club, date=today_at(club) + days(7), by=SYSTEM, **weekly
    ).added
    for session in summer:
        update_session(session, is_cancelled=True, by=SYSTEM)
    assert last.date - first.date > days(42)
    assertNotContains(visit("session", last.pk), OLD_SEASON)


@pytest.mark.slow
def test_coming_sessions_name_their_seasons_only_if_those_differ(visit, club):
    create_session(club, season=season_named(club, "Ladder"), date=today_at(club), by=SYSTEM)
    assertNotContains(visit("sessions", club.slug), "Ladder")

    create_session(club, season=season_named(club, "League"), date=today_at(club), by=SYSTEM)
    for name in ("Ladder", "League"):
        assertContains(visit("sessions", club.slug), f"{name} · ")
