import hashlib
from itertools import count

import pytest

from league.services.online import starting
from tests.support.online import Site


@pytest.fixture
def site(db, monkeypatch):
    """With seeded deals, apart from duplicate ones."""
    seeds = (hashlib.sha256(bytes([number])).hexdigest() for number in count())
    monkeypatch.setattr(starting, "new_seed", lambda: next(seeds))
    return Site(monkeypatch)
