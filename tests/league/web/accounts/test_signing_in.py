import pytest
from django.test import Client

from tests.support.factories import PASSWORD


def sign_in(email, password=PASSWORD, **headers):
    return Client(headers=headers).post("/accounts/login/", {"login": email, "password": password})


def test_signing_in_ignores_the_case_of_the_address(member):
    assert sign_in(member.email.upper()).url == "/"


def test_ten_wrong_passwords_stop_that_account_whatever_the_port(member, owner):
    for port in range(8001, 8011):
        assert "go together" in sign_in(member.email, "wrong", host=f"localhost:{port}").text

    assert "Too many wrong passwords" in sign_in(member.email).text
    assert sign_in(owner.email).status_code == 302


def test_a_hall_full_of_typing_mistakes_stops_nobody_else(member):
    for number in range(60):
        sign_in(f"player{number}@example.org", "wrong")

    assert sign_in(member.email).status_code == 302


def test_an_account_that_is_switched_off_is_told_so(member, client):
    member.is_active = False
    member.save()

    assert "switched off" in client.get(sign_in(member.email).url).text


@pytest.mark.parametrize("route", ["signup", "email", "password/reset", "password/set"])
def test_there_is_no_sign_up_change_of_address_or_recovery(client, member, route):
    client.force_login(member)

    assert client.get(f"/accounts/{route}/").status_code == 404


def test_only_a_post_signs_out(client, member):
    client.force_login(member)
    assert "Sign out" in client.get("/accounts/logout/").text
    assert client.get("/account/").status_code == 200

    client.post("/accounts/logout/")
    assert client.get("/account/").status_code == 302


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(client, member):
    phone = Client()
    for device in (client, phone):
        device.force_login(member)
    new = dict.fromkeys(("password1", "password2"), "a new long password")

    wrong = client.post("/accounts/password/change/", new | {"oldpassword": "wrong"})
    right = client.post("/accounts/password/change/", new | {"oldpassword": PASSWORD}, follow=True)

    assert list(wrong.context["form"].errors) == ["oldpassword"]
    assert "Your password has been changed." in right.text
    assert phone.get("/account/").status_code == 302
