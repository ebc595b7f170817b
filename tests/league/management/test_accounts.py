"""The commands init, token and reset-password."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from league.models import Club, Role, User
from league.queries.access import SYSTEM, role_in
from league.services.accounts import token_with
from league.services.site import allow_phones
from tests.support.factories import PASSWORD


@pytest.fixture
def init(db, monkeypatch, capsys):
    def run(club, owner="ada@example.org", password=PASSWORD, typed=""):
        monkeypatch.setenv("CLUBNIGHT_OWNER_PASSWORD", password)
        monkeypatch.setattr("sys.stdin", StringIO(typed))
        call_command("init", "--club", club, "--owner", owner)
        return capsys.readouterr().err

    return run


def printed(*arguments):
    return call_command(*arguments, stdout=(out := StringIO())) or out.getvalue()


def test_init_makes_the_club_the_account_and_the_player(init):
    assert init("Double Six") == ""

    club, owner = Club.objects.get(slug="double-six"), User.objects.get()
    assert owner.check_password(PASSWORD)
    assert (role_in(owner, club.pk), club.players.get().user) == (Role.OWNER, owner)
    assert "ada" not in club.players.get().name.lower()


def test_init_founds_more_clubs_for_a_new_or_an_existing_account(init):
    init("First")
    init("Second", "luis@example.org")
    assert "keeps its password" in init("Third", "ADA@example.org", "something else")

    ada = User.objects.get(email="ada@example.org")
    assert [each.club.slug for each in ada.memberships.all()] == ["first", "third"]
    assert ada.check_password(PASSWORD)


def test_init_takes_a_weak_password_with_a_warning_and_it_signs_in(init, client):
    assert "easy to guess" in init("Double Six", password=" 6 ")

    client.post("/accounts/login/", {"login": "ada@example.org", "password": " 6 "})
    assert client.get("/account/").status_code == 200


def test_init_reads_a_piped_password(init):
    init("Double Six", password="", typed=f"{PASSWORD}\n")

    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("Other", "new@example.org", ""), "CLUBNIGHT_OWNER_PASSWORD"),
        (("Other", "nobody"), "email"),
        (("First", "new@example.org"), "short name first"),
        ((" ", "new@example.org"), "blank"),
    ],
)
def test_a_failed_init_names_the_cause_and_writes_nothing(init, arguments, cause):
    init("First")

    with pytest.raises(CommandError, match=cause):
        init(*arguments)

    assert (Club.objects.count(), User.objects.count()) == (1, 1)


@pytest.mark.parametrize("flags", [[], ["--read-only"]])
def test_token_prints_the_token_and_nothing_else(member, flags):
    token = token_with(printed("token", member.email, *flags).removesuffix("\n"))

    assert (token.user, token.is_read_only) == (member, bool(flags))


@pytest.mark.parametrize("command", ["token", "reset_password"])
def test_an_unknown_account_is_named(db, command):
    with pytest.raises(CommandError, match="no account for nobody@"):
        call_command(command, "nobody@example.org")


def test_a_reset_link_survives_a_look_and_then_works_once(member, client):
    path = printed("reset_password", member.email).strip().removeprefix("http://127.0.0.1:8000")
    client.get(path, follow=True)

    new = "a new long password"
    client.post(client.get(path).url, {"new_password1": new, "new_password2": new})

    member.refresh_from_db()
    assert member.check_password(new)
    assert client.get("/account/").status_code == 200
    assert "has been used" in client.get(path, follow=True).text


def test_a_reset_link_uses_the_address_that_others_can_reach(member, settings):
    settings.PHONE_ADDRESSES = ["127.0.0.2"]
    allow_phones(True, by=SYSTEM)
    assert printed("reset_password", member.email).startswith("http://127.0.0.2:8000/")

    settings.PUBLIC_URL = "https://club.example.org"
    assert printed("reset_password", member.email).startswith("https://club.example.org/acc")
