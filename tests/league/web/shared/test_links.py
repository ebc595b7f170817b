import pytest

from league.web.shared.links import others_can_connect, shared_url


@pytest.fixture
def request_to(rf, settings):
    settings.PHONE_ADDRESSES = ["192.168.1.20"]
    settings.ALLOWED_HOSTS = ["*"]
    return lambda host: rf.get("/", headers={"host": host})


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:8000", "[::1]:8000"])
def test_a_link_made_on_the_laptop_has_the_address_for_phones(request_to, host):
    assert shared_url(request_to(host), "/x/") == "http://192.168.1.20:8000/x/"
    assert not others_can_connect(request_to(host))


def test_a_link_made_on_a_phone_keeps_the_address_that_works(request_to):
    assert shared_url(request_to("10.0.0.5:8123"), "/x/") == "http://10.0.0.5:8123/x/"
    assert others_can_connect(request_to("10.0.0.5:8123"))


def test_the_public_address_wins(request_to, settings):
    settings.PUBLIC_URL = "https://club.example.org"

    assert shared_url(request_to("10.0.0.5"), "/x/") == "https://club.example.org/x/"
