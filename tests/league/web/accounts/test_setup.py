import pytest

from league.models import Club, Job
from league.services.demo import playing
from league.services.jobs.running import run_job
from league.services.site import setup_token
from tests.support.factories import PASSWORD

FORM = {"club": "Double Six", "name": "Ada", "email": "ada@example.org", "password": PASSWORD}


@pytest.fixture
def link(db):
    return f"/setup/{setup_token()}/"


def test_a_site_without_an_owner_says_so_and_keeps_the_link_secret(client, link):
    for page in (client.get("/"), client.get("/setup/guess/")):
        assert "window where Clubnight is running" in page.text
        assert setup_token() not in page.text


@pytest.mark.parametrize(("sent", "kept"), [("Europe/Amsterdam",) * 2, ("Etc/Unknown", "UTC")])
def test_setting_up_signs_in_and_takes_the_browsers_time_zone(client, link, sent, kept):
    page = client.post(link, FORM | {"time_zone": sent}, follow=True)

    assert "Start with your players" in page.text
    assert Club.objects.get().time_zone == kept
    assert client.get(link).status_code == 404


def test_a_weak_password_keeps_the_rest_of_the_form(client, link):
    page = client.post(link, FORM | {"password": "six"})

    assert "too short" in page.text
    assert 'value="Double Six"' in page.text
    assert not Club.objects.exists()


def test_the_demo_button_leads_to_a_second_club_of_the_owners(client, link, monkeypatch):
    monkeypatch.setattr(playing, "installed_games", list)

    assert "<progress" in client.post(link, FORM | {"demo": "yes"}, follow=True).text
    run_job(Job.objects.get().pk)
    page = client.get("/demo/", follow=True)

    assert page.context["club"].is_demo
    assert page.context["viewer"].owner
    assert Club.objects.count() == 2
