import pytest

from tests.support.api import Api


@pytest.fixture
def api(organiser):
    return Api(organiser)
