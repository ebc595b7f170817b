import pytest
from django.test import Client

from league.models import Player, Role
from tests.league.services.online.conftest import site  # noqa: F401
from tests.support.factories import member_of


@pytest.fixture
def person(club):
    """`person(name)` is a signed-in client with a `user` and a `player`."""

    def new(name, role=Role.MEMBER):
        client = Client()
        client.user = member_of(club, role)
        client.player = Player.objects.create(club=club, name=name, user=client.user)
        client.force_login(client.user)
        return client

    return new


@pytest.fixture
def ann(person):
    return person("Ann")


@pytest.fixture
def bob(person):
    return person("Bob")


@pytest.fixture
def cas(person):
    return person("Cas")


@pytest.fixture
def boss(person):
    return person("Boss", Role.ORGANISER)
