from functools import cache

import pytest

from tests.access.table import LINES
from tests.access.visitors import Visitors
from tests.support.whole_club import WholeClub, kept_for_a_while

# A formula first, as only that place counts. Then ways out of an attribute, a script, a template,
# a format string, a CSV cell, a header and a calendar's line.
DRESS = '=1+1"\' pwn="</script><pwn>{{7*7}}%s{0},;\\🎲\u202eשלום\r\nBcc: x\r\nEND:VEVENT '


@pytest.fixture(scope="package")
def clubs(django_db_setup, django_db_blocker):
    """Ours, in which every name is hostile, and another like it."""
    with kept_for_a_while(django_db_blocker):
        yield WholeClub(dress=DRESS), WholeClub("fives")


@pytest.fixture(scope="package")
def site(clubs):
    return Visitors(clubs[0])


@pytest.fixture(scope="package")
def walk(site):
    """`walk(role)` is each line of the table with its answer. Ask before changing the club."""
    return cache(lambda role: {line: site.follow(line, role) for line in LINES})
