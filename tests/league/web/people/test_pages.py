import datetime
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook

from league.models import Attendance, Player
from league.queries.access import SYSTEM
from league.services.entries import EntryDetails, add_entries
from league.services.seasons.seasons import close_season, create_season
from league.services.sessions.planning import create_session
from league.services.stages import close_stage
from league.web.people.rating_chart import chart_of
from tests.support.factories import new_tournament
from tests.support.history import named, played

SECRET = {"name": "Committee Cup", "visibility": "members"}


def text_at(client, url, status=200):
    response = client.get(url)
    assert response.status_code == status
    return " ".join(response.text.split())


def on_day(club, day, season=None):
    return create_session(club, date=datetime.date(2024, 1, day), season=season, by=SYSTEM)


def test_a_member_sees_a_players_whole_history(client, club, member):
    pairs = {"game": "domino", "options": {"partners": True, "scoring": "collect", "target": 100}}
    played(club, "Ada+Bo 120, Cy+Di 30", club_session=on_day(club, 4), **pairs)
    played(club, "Bo 1, Cy 0", club_session=(missed := on_day(club, 11)))
    played(club, "Ada+Cy 10, Bo+Di 101", club_session=on_day(club, 18), **pairs, **SECRET)
    Attendance.objects.create(session=missed, player=named("Ada"), status="excused")
    client.force_login(member)

    response = client.get(named("Ada").get_absolute_url())

    shown, text = response.context, " ".join(response.text.split())
    assert [(str(x.player), x.won, x.lost) for x in shown["partners"]] == [
        ("Bo", 1, 0),
        ("Cy", 0, 1),
    ]
    assert (str(shown["opponents"][0].player), shown["opponents"][0].played) == ("Di", 2)
    assert [x.status for x in shown["attendance"].recent] == ["came", "excused", "came"]
    assert [x.outcome for x in shown["matches"]] == ["L", "W"]
    assert "The rating went from 1539 on 4 January 2024" in text
    assert "Committee Cup" in text


def test_a_visitor_sees_only_what_public_tournaments_show(client, club):
    played(club, "Ada 1, Bo 0")
    played(club, "Ada 1, Hidden 0", **SECRET)
    Player.objects.update(email="someone@example.org")

    text = text_at(client, named("Ada").get_absolute_url() + f"?met={named('Hidden').pk}")

    assert "1 match" in text
    assert not [x for x in ("Hidden", "Committee", "@example", "Head to head") if x in text]
    text_at(client, named("Hidden").get_absolute_url(), 404)
    text_at(client, reverse("ratings", args=[club.slug]), 302)


def test_matches_are_paged_and_more_of_them_take_no_more_queries(client, club, member):
    played(club, "Few 1, Bo 0", *(f"Many 1, P{n} 0" for n in range(22)))
    client.force_login(member)

    def visit(name, query=""):
        url = named(name).get_absolute_url() + query
        with CaptureQueriesContext(connection) as made:
            return len(client.get(url).context["matches"]), len(made)

    (few, queries), many = visit("Few"), visit("Many")
    assert (few, many) == (1, (20, queries))
    assert visit("Many", "?page=2")[0] == 2
    assert visit("Many", f"?met={named('P3').pk}")[0] == 1


def test_the_chart_runs_by_date_and_its_table_keeps_both_ends():
    first = datetime.date(2024, 1, 1)
    history = [(first + datetime.timedelta(n * n), 1500 + n) for n in range(101)]

    chart = chart_of(history)

    assert [value for value, _down in chart.grid] == [1500, 1550, 1600, 1650]
    assert chart.line.split()[::50] == ["0.0,100.0", "25.0,66.7", "100.0,33.3"]
    assert (len(chart.rows), chart.rows[0], chart.rows[-1]) == (11, history[0], history[-1])
    assert chart_of(history[:1]) is None


def test_the_hall_of_fame_keeps_what_is_private_for_members(client, club, member):
    season = create_season(club, name="Quiet Year", is_public=False, by=SYSTEM)
    close_stage(played(club, "Ada 1, Bo 0"), by=SYSTEM)
    close_stage(
        played(club, "Cy 1, Bo 0", club_session=on_day(club, 4, season), **SECRET), by=SYSTEM
    )
    close_season(season, by=SYSTEM)
    url, private = (
        reverse("hall-of-fame", args=[club.slug]),
        ("Cy", "Committee", "Quiet", "Most wins"),
    )

    public = text_at(client, url)
    client.force_login(member)

    assert "Ada" in public
    assert not [word for word in private if f">{word}" in public]
    assert all(f">{word}" in text_at(client, url) for word in private)


def test_an_organiser_finds_previews_and_merges_a_duplicate(client, club, organiser):
    played(club, "Jan Smit 1, Bo 0", "Jan Smid 1, Bo 0")
    client.force_login(organiser)
    url = (
        reverse("player-merge", args=[named("Jan Smit").pk]) + f"?duplicate={named('Jan Smid').pk}"
    )

    assert url in text_at(client, reverse("duplicates", args=[club.slug]))
    assert "their two entries become one" in text_at(client, url)
    assert club.players.count() == 3
    assert "2 matches" in client.post(url, follow=True).text
    assert "being worked out again" in text_at(client, reverse("ratings", args=[club.slug]))


def test_people_can_erase_themselves_but_only_with_consent(client, club, member):
    played(club, "Ada 1, Bo 0")
    Player.objects.filter(name="Ada").update(user=member)
    client.force_login(member)
    url = reverse("player-anonymise", args=[named("Ada").pk])

    assert client.post(url).context["form"].errors
    assert client.post(url, {"understood": "on"}, follow=True).status_code == 200
    assert not Player.objects.filter(name="Ada").exists()


@pytest.mark.parametrize(
    "name", ["player-merge", "player-retire", "player-anonymise", "player-data"]
)
def test_looking_after_others_is_for_organisers(client, club, scorer, outsider, name):
    played(club, "Ada 1, Bo 0")
    send = client.get if name == "player-data" else client.post

    for user, status in ((scorer, 403), (outsider, 404)):
        client.force_login(user)
        assert (
            send(reverse(name, args=[named("Ada").pk]), {"understood": "on"}).status_code == status
        )


def test_a_player_retires_and_comes_back(client, club, organiser):
    played(club, "Ada 1, Bo 0")
    client.force_login(organiser)
    url, ratings = (
        reverse("player-retire", args=[named("Ada").pk]),
        reverse("ratings", args=[club.slug]),
    )

    client.post(url, follow=True)
    assert "Ada" not in text_at(client, ratings)
    client.post(url, {"back": ""}, follow=True)
    assert "Ada" in text_at(client, ratings)


def test_the_entries_page_seeds_by_rating(client, club, organiser):
    played(club, "Ada 1, Bo 0")
    tournament = new_tournament(club)
    add_entries(tournament, [EntryDetails([named(x).pk]) for x in ("Bo", "Ada")], by=SYSTEM)
    client.force_login(organiser)
    url = reverse("seed-by-rating", args=[tournament.pk])

    assert url in text_at(client, reverse("entries", args=[tournament.pk]))
    client.post(url)
    assert [str(entry) for entry in tournament.entries.all()] == ["Ada", "Bo"]


def test_a_download_suits_the_readers_excel_and_keeps_text_as_text(client, club):
    tournament = played(club, "=Ada 1, Bo 1", name='Café "Zon"; ../cup')
    csv, xlsx = (reverse("export", args=["standings", tournament.pk, x]) for x in ("csv", "xlsx"))

    english, dutch = client.get(csv), client.get(csv, headers={"Accept-Language": "nl"})

    assert ",'=Ada,1,0.5," in english.text
    assert ";'=Ada;1;0,5;" in dutch.text
    assert english["Content-Disposition"].endswith("''caf%C3%A9-zon-cup-standings.csv")
    cell = load_workbook(io.BytesIO(client.get(xlsx).content)).active["C2"]
    assert (cell.value, cell.data_type) == ("=Ada", "s")
    assert csv in text_at(client, reverse("standings", args=[tournament.pk]))


def test_downloads_show_no_more_than_pages_do(client, club, member, organiser):
    results = reverse("export", args=["results", played(club, "Ada 1, Bo 0", **SECRET).pk, "json"])
    players = reverse("export", args=["players", club.slug, "csv"])
    Player.objects.update(email="someone@example.org")

    text_at(client, results, 404)
    text_at(client, players, 302)
    client.force_login(member)
    assert "Ada" in text_at(client, results)
    assert "@" not in text_at(client, players)
    client.force_login(organiser)
    assert "someone@example.org" in text_at(client, players)
