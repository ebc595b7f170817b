import random
from types import SimpleNamespace

import pytest
from django.core.cache import cache

from league.config import outages
from league.models import Role
from league.queries.access import SYSTEM
from league.services.clubs import create_club
from tests.support.factories import member_of


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def club(db):
    return create_club("The Double Six", by=SYSTEM)


@pytest.fixture
def owner(club):
    return member_of(club, Role.OWNER)


@pytest.fixture
def organiser(club):
    return member_of(club, Role.ORGANISER)


@pytest.fixture
def scorer(club):
    return member_of(club, Role.SCORER)


@pytest.fixture
def member(club):
    return member_of(club, Role.MEMBER)


@pytest.fixture
def outsider(db):
    """The owner of another club."""
    return member_of(create_club("The Rivals", by=SYSTEM), Role.OWNER)


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    """Matches that start in the tests' own process get the same deals in every run."""
    rng = random.Random(0)
    seeded = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr("league.models.online.secrets", seeded)


@pytest.fixture(autouse=True)
def _no_earlier_outage(monkeypatch):
    monkeypatch.setattr(outages, "breaker", outages.Breaker())
