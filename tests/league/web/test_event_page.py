from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from league.models import Tournament
from league.queries import standings
from league.queries.access import SYSTEM
from league.queries.dates_of_play import latest_tournaments
from league.services.follow_ups import tournament_from_entries
from league.services.rulebooks.offering import rule_books_for
from league.services.signups.signing_up import SignupDetails, sign_up
from league.services.stages import StagePlan
from league.services.tournaments import update_tournament
from tests.support.factories import draw, new_tournament, play_out, table_of

START = datetime(2088, 6, 12, 8, tzinfo=UTC)
WHEN = "Saturday 12 June 2088, 10:00"
TYPED = {"starts_at": "2088-06-12T10:00", "place": "Casa de Cultura", "open": "on", "limit": "4"}


@pytest.fixture
def open_(club):
    club.time_zone = "Europe/Madrid"
    club.save()
    details = {
        "name": "Yecla Open",
        "starts_at": START,
        "place": "Casa de Cultura, Yecla",
        "fee": "€6",
        "description": "Bring <b>tiles</b>.\nSee https://example.org/map",
        "signup": {"open": True, "limit": 4},
    }
    return new_tournament(club, "single_elimination", 3, fields=details)


def page(client, tournament, rest="about/"):
    response = client.get(f"/tournaments/{tournament.pk}/{rest}")
    assert response.status_code == 200
    return response.text


def change(tournament, **fields):
    update_tournament(tournament, by=SYSTEM, **fields)


@pytest.mark.parametrize("rest", ["", "about/"])
def test_a_visitor_gets_when_where_and_the_way_to_sign_up(client, open_, rest):
    text = page(client, open_, rest)

    assert f'content="{WHEN} · Casa de Cultura, Yecla · 1 place left.' in text  # for a chat
    assert f">{WHEN}</time>" in text
    assert "<dd>€6</dd>" in text
    assert f'class="button primary" href="/tournaments/{open_.pk}/sign-up/">Sign up<' in text


def test_a_description_stays_text_with_its_lines_and_links(client, open_):
    text = page(client, open_)

    assert 'Bring &lt;b&gt;tiles&lt;/b&gt;.<br>See <a href="https://example.org/map"' in text


def test_those_who_wait_are_only_counted_and_a_closed_sign_up_has_no_button(client, open_):
    for name in ("Ana Soriano", "Blas Puche"):
        sign_up(open_, SignupDetails([name]))

    text = page(client, open_)
    assert "<li>Ana Soriano</li>" in text
    assert "Blas" not in text
    assert "1 is on the waiting list." in text
    assert "Join the waiting list" in text

    change(open_, signup={"open": True, "closes_at": timezone.now().isoformat()})
    text = page(client, open_)
    assert "Sign-up has closed." in text
    assert "/sign-up/" not in text


def test_the_same_address_shows_the_draw_and_then_both_winners(client, open_):
    draw(open_)
    assert "Table 1" in page(client, open_)
    assert "/sign-up/" not in page(client, open_)

    play_out(open_)
    losers = [entry.pk for entry in open_.entries.all()[1:]]
    stages = [StagePlan("single_elimination", {})]
    plate = tournament_from_entries(open_, losers, name="The Plate", stages=stages, by=SYSTEM)
    play_out(plate)

    text = page(client, open_)
    assert "<h2>P1</h2>" in text
    assert "<strong>P2</strong>" in text
    assert not plate.is_event

    change(plate, visibility="members")
    assert "The Plate" not in page(client, open_)


def test_the_standings_bear_a_sign_up_that_lands_while_they_are_read(open_, monkeypatch):
    def after_a_sign_up(stage):
        monkeypatch.undo()
        sign_up(open_, SignupDetails(["Ana Soriano"]))
        return standings.stage_rows(stage)

    monkeypatch.setattr(standings, "stage_rows", after_a_sign_up)

    assert len(table_of(open_)) == 3
    assert len(table_of(open_)) == 4


def test_a_simple_tournament_gains_one_link_under_its_settings(client, club, organiser):
    plain = new_tournament(club, entries=4)
    client.force_login(organiser)

    assert "/about/" not in page(client, plain, "")
    assert page(client, plain, "settings/").count("/about/") == 1
    assert client.get(f"/tournaments/{plain.pk}/calendar.ics").status_code == 404


def test_the_organisers_main_button_follows_the_event(client, organiser, open_):
    def main_button():
        _before, button = page(client, open_, "").split('primary"')
        return button.split(">")[1].split("<")[0]

    client.force_login(organiser)
    assert main_button() == "Share the event page"
    change(open_, starts_at=timezone.now() + timedelta(hours=1))
    assert main_button() == "Open the door list"
    open_.entries.update(has_arrived=True)
    assert main_button() == "Draw the bracket"
    change(open_, signup={"open": True, "needs_approval": True})
    sign_up(open_, SignupDetails(["Ana Soriano"]))
    assert main_button() == "See the sign-ups"


def test_the_form_goes_by_the_clubs_clock_and_keeps_a_draft(client, organiser, open_):
    draft = draw(open_, publish=False)
    client.force_login(organiser)
    more = {"closes_at": "2088-01-10T23:00", "questions": "Lunch, or not?\r\n\r\nYour town"}

    client.post(f"/tournaments/{open_.pk}/about/settings/", TYPED | more)

    open_.refresh_from_db()
    assert (open_.starts_at, open_.place) == (START, "Casa de Cultura")
    assert open_.signup_settings.closes_at == datetime(2088, 1, 10, 22, tzinfo=UTC)
    assert open_.signup_settings.questions == ("Lunch, or not?", "Your town")
    assert not open_.rounds.get(pk=draft.pk).is_outdated
    assert 'value="2088-01-10T23:00"' in page(client, open_, "about/settings/")


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("starts_at", "0001-01-01T00:00"),
        ("closes_at", "9999-12-31T23:59"),
        ("limit", "0"),
        ("questions", "a\nb\nc\nd\ne\nf"),
    ],
)
def test_a_mistake_is_shown_at_its_field_and_saves_nothing(client, organiser, open_, field, typed):
    client.force_login(organiser)

    response = client.post(f"/tournaments/{open_.pk}/about/settings/", TYPED | {field: typed})

    assert list(response.context["form"].errors) == [field]
    assert typed in response.text
    assert Tournament.objects.get().place == "Casa de Cultura, Yecla"


def test_the_calendar_file_has_the_event(client, open_, settings):
    settings.PUBLIC_URL = "https://club.example.org"
    change(open_, description="One;\nEND:VEVENT")

    (event,) = Calendar.from_ical(page(client, open_, "calendar.ics")).events

    link = f"https://club.example.org/tournaments/{open_.pk}/about/"
    assert (event["summary"], event.start, event["url"]) == ("Yecla Open", START, link)
    assert event["location"] == "Casa de Cultura, Yecla"
    assert event["description"] == f"One;\nEND:VEVENT\n\nFee: €6\n\n{link}"


@pytest.mark.parametrize("rest", ["about/", "poster/", "hall/"])
def test_a_link_says_when_it_works_only_here(client, open_, settings, rest):
    assert "/going-online/" in page(client, open_, rest)
    settings.PUBLIC_URL = "https://club.example.org"
    assert "/going-online/" not in page(client, open_, rest)


def test_events_come_up_soonest_first_and_leave_tonight_alone(client, club, open_):
    sooner = new_tournament(club, fields={"starts_at": START - timedelta(days=7)})
    tonight = new_tournament(club, fields={"name": "Tonight"})

    response = client.get(club.get_absolute_url())

    assert response.context["upcoming"] == [sooner, open_]
    assert response.context["current"] == [tonight]
    assert WHEN in client.get("/").text
    assert "1 place left" in response.text
    assert latest_tournaments(club.tournaments.all())[0].played_on == START.date()
    assert rule_books_for(club)[0].setup.stages[0].format == "swiss"


@pytest.mark.parametrize(("visibility", "links"), [("public", True), ("members", False)])
def test_a_consolation_links_back_to_an_open_that_is_as_public(client, open_, visibility, links):
    losers = list(open_.entries.values_list("pk", flat=True))[1:]
    plate = tournament_from_entries(
        open_, entries=losers, name="Plate", stages=[StagePlan("swiss", {})], by=SYSTEM
    )
    update_tournament(open_, visibility=visibility, by=SYSTEM)

    text = client.get(plate.get_absolute_url()).text

    assert (f'<a href="{open_.get_absolute_url()}">Yecla Open</a>' in text) == links
