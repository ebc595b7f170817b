from league.models import SiteSettings
from league.services.accounts import create_token, token_with


def test_a_token_is_shown_once_and_can_be_revoked(client, member):
    client.force_login(member)

    page = client.post("/account/tokens/", {"name": "My script"})
    secret, token = page.context["secret"], page.context["token"]
    assert secret in page.text
    assert "no-store" in page["Cache-Control"]
    later = client.get("/account/").text
    assert "My script" in later
    assert secret not in later

    client.post(f"/account/tokens/{token.pk}/revoke/")
    assert token_with(secret) is None


def test_someone_elses_token_is_not_found(client, member, owner):
    token, _secret = create_token(member, by=member)
    client.force_login(owner)

    assert client.post(f"/account/tokens/{token.pk}/revoke/").status_code == 404


def test_the_name_can_change_and_the_address_cant(client, member):
    client.force_login(member)
    before = member.email

    client.post("/account/", {"name": "Ada", "email": "other@example.org"})

    member.refresh_from_db()
    assert (member.name, member.email) == ("Ada", before)


def test_only_an_owner_founds_another_club(client, owner, organiser):
    client.force_login(organiser)
    assert client.post("/account/new-club/", {"club": "Second"}).status_code == 403

    client.force_login(owner)
    assert client.post("/account/new-club/", {"club": "Second"}).url == "/clubs/second/"
    assert "short name second" in client.post("/account/new-club/", {"club": "Second"}).text


def test_only_an_owner_works_the_switch_for_phones(client, owner, organiser):
    client.force_login(organiser)
    assert "Ask the club" in client.get("/phones/").text
    assert client.post("/phones/", {"allow": "yes"}).status_code == 403

    client.force_login(owner)
    for answer in ("yes", "no"):
        client.post("/phones/", {"allow": answer})
        assert SiteSettings.load().allow_phones == (answer == "yes")
