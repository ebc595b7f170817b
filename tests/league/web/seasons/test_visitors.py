"""What a visitor gets of a season. tests/access/test_members_only.py searches every route."""

from importlib import import_module

import pytest
from django.apps import apps

from league.models import Season, Tournament
from league.queries.access import SYSTEM
from league.services.seasons import seasons
from league.services.seasons.play_offs import create_play_off
from league.services.sessions.planning import update_session
from league.services.sessions.running import start_session
from league.services.tournaments import delete_tournament, update_tournament
from tests.support.api import Api
from tests.support.factories import draw, new_tournament, report
from tests.support.history import played
from tests.support.seasons import ids, loose, new_season, new_session

TOLD = "anyone can see the names, ranks and totals"


def evening(season, week, results, visibility="members"):
    session = new_session(season, week)
    return played(season.club, results, club_session=session, visibility=visibility)


def replies(season, user=None, query=""):
    (ada,) = ids(season.club, "Ada")
    paths = ("standings/", "race/", f"standings/{ada}/")
    return [Api(user).get(f"seasons/{season.pk}/{path}{query}") for path in paths]


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings", [{"tiebreaks": ["best_session"]}, {"combine": "average"}, {"best_sessions": 3}]
)
def test_seasons_that_differ_only_in_their_evenings_look_the_same(club, member, settings):
    one, other = (new_season(club, points_by="score", **settings) for _each in range(2))
    for season, first, last in (
        (one, "Ada 9, Bo 1", "Ada 2, Bo 3"),
        (other, "Ada 1, Bo 4", "Ada 10, Bo 0"),
    ):
        evening(season, 0, first)
        evening(season, 1, "Ada 3, Bo 1", "public")
        evening(season, 2, last)

    def totals(user):
        return [(x["rank"], x["name"], x["points"]) for x in replies(one, user)[0]["results"]]

    assert replies(one, member) != replies(other, member)
    assert replies(one) == replies(other)
    assert totals(None) == totals(member)
    assert replies(one)[2]["counted"] == replies(one, member)[2]["counted"] == 14
    earlier = f"seasons/{one.pk}/standings/?after={one.sessions.first().pk}"
    assert Api().get(earlier) == {"sessions": [], "results": []}


def test_the_evenings_show_for_as_long_as_they_are_public(club, client):
    season = new_season(club)
    cup = evening(season, 0, "Ada 9, Bo 1", "public")
    update_session(cup.club_session, name="Ada's birthday", by=SYSTEM)
    (ada,) = ids(club, "Ada")
    planned = new_session(season, week=5)

    pages = [
        client.get(f"/seasons/{season.pk}/{path}", {"after": planned.pk}).text
        for path in ("", f"players/{ada}/")
    ]

    assert "against Bo" in pages[1]
    assert not [page for page in pages if "birthday" in page or "October" in page]
    update_tournament(cup, visibility="members", by=SYSTEM)
    assert replies(season)[0]["sessions"] == []


@pytest.mark.slow
def test_a_closed_season_keeps_a_deleted_evening_to_members(club):
    season = new_season(club)
    cup = evening(season, 0, "Ada 9, Bo 1")
    seasons.close_season(season, by=SYSTEM)

    delete_tournament(cup, by=SYSTEM)

    assert replies(season)[2]["sessions"] == []


@pytest.mark.slow
def test_a_visitor_gets_only_the_sum_of_loose_matches(club):
    season = new_season(club, points_by="score", count_friendlies=True)
    session = new_session(season)
    loose(session, Ada=10, Bo=6)
    loose(session, Ada=7, Bo=8)

    (working,) = replies(season)[2]["sessions"]

    assert [(x["text"], x["points"]) for x in working["steps"]] == [("Loose matches", 17)]


def test_a_penalty_in_a_public_tournament_shows_its_reason_to_members(club, client, member):
    match = draw(new_tournament(club, entries=2)).matches.get()
    report(match, totals=[5, 1], adjustments=[{"side": 0, "points": -1, "reason": "Swore"}])

    def reason(user):
        return Api(user).get(f"matches/{match.pk}/scoresheet/")["written"]["adjustments"][0]

    assert (reason(None)["reason"], reason(member)["reason"]) == ("", "Swore")
    assert "Swore" not in client.get(match.get_absolute_url()).text
    client.force_login(member)
    assert "Swore" in client.get(match.get_absolute_url()).text


def test_what_is_made_in_a_members_only_season_is_for_members(club):
    season = new_season(club)
    evening(season, 0, "Ada 9, Bo 1", "public")
    earlier = create_play_off(season, top=2, by=SYSTEM)
    assert earlier.visibility == "public"

    seasons.update_season(season, is_public=False, by=SYSTEM)
    create_play_off(season, top=2, by=SYSTEM)
    start_session(new_session(season, 1), ids(club, "Ada Bo"), draw=False, by=SYSTEM)
    new_tournament(club, fields={"club_session": new_session(season, 2)})

    shown = Tournament.objects.order_by("id").values_list("visibility", flat=True)
    assert list(shown) == ["public", *["members"] * 4]


@pytest.mark.slow
def test_the_organiser_is_told_however_it_gets_into_a_public_season(club, client, organiser):
    season, session = new_season(club), new_session(new_season(club))
    cup = played(club, "Ada 9, Bo 1", visibility="members")
    client.force_login(organiser)

    moved = Api(organiser).patch(f"tournaments/{cup.pk}/", {"club_session": session.pk})
    shifted = Api(organiser).patch(f"sessions/{session.pk}/", {"season": new_season(club).pk})
    form = {"date": session.date, "minutes": 180, "season": season.pk}
    edited = client.post(f"/sessions/{session.pk}/edit/", form, follow=True)
    later = new_season(club)
    tonight, next_week = (
        start_session(each, ids(club, "Ada Bo"), draw=False, by=SYSTEM)
        for each in [new_session(later, 1), new_session(later, 2)]
    )

    assert TOLD in moved["warnings"][0]
    assert TOLD in shifted["warnings"][0]
    assert Api().get(f"seasons/{season.pk}/")["warnings"] == []
    assert TOLD in edited.text
    assert TOLD in client.get(season.get_absolute_url()).text
    assert TOLD in tonight.warnings[0]
    assert next_week.warnings == []


def test_the_organiser_is_told_of_a_public_play_off_in_a_members_only_season(club, organiser):
    season = new_season(club)
    evening(season, 0, "Ada 9, Bo 1")
    play_off = f"tournaments/{create_play_off(season, top=2, by=SYSTEM).pk}/"
    api = Api(organiser)

    assert api.patch(play_off, {"visibility": "members"})["warnings"] == []
    assert api.patch(f"seasons/{season.pk}/", {"is_public": False})["warnings"] == []
    assert (
        "anyone can see the players" in api.patch(play_off, {"visibility": "public"})["warnings"][0]
    )


@pytest.mark.slow
def test_a_games_column_does_not_give_away_the_one_evening_of_it(club, member):
    season = new_season(club)
    evening(season, 0, "Ada 9, Bo 1", "public")
    session = new_session(season, 1)
    played(club, "Ada 1, Bo 100", game="domino", club_session=session, visibility="members")

    assert replies(season, member)[0]["results"][0]["games"] == {"domino": 1, "points": 1}
    assert replies(season)[0]["results"][0]["games"] == {}


@pytest.mark.slow
def test_the_upgrade_finds_the_play_offs_of_a_members_only_season(club):
    def play_off(season, **fields):
        return create_play_off(season, top=2, by=SYSTEM, **fields)

    open_season = seasons.create_season(club, name="Summer", by=SYSTEM)
    evening(open_season, 0, "Ada 9, Bo 1")
    season = new_season(club)
    evening(season, 1, "Ada 9, Bo 1")
    play_off(open_season), play_off(season), play_off(season, name="Grote finale")
    chosen = play_off(season, name="Open final")
    for visibility in ("members", "public"):
        update_tournament(chosen, visibility=visibility, by=SYSTEM)
    play_off(season, name="As a script would make it")
    played(club, "Ada 1, Bo 0", name="Cup final")
    Tournament.objects.update(play_off_of=None)
    Season.objects.filter(pk=season.pk).update(is_public=False)

    import_module("league.migrations.0005_earlier_play_offs").link_play_offs(apps, None)

    found = Tournament.objects.filter(club_session=None)
    assert {x.name: (x.visibility, x.play_off_of) for x in found} == {
        "Summer play-off": ("public", open_season),
        "Winter League play-off": ("members", season),
        "Grote finale": ("members", season),
        "Open final": ("public", season),
        "As a script would make it": ("public", None),
        "Cup final": ("public", None),
    }
