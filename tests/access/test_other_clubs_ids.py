"""An id from another club is refused wherever it goes, even for someone who owns that club too."""

import re

import pytest

from league.models import Membership, Role
from tests.access.table import LINES, Blanks

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def with_one_id_swapped(line, ours, theirs):
    """The first name says whose request it is. An id in a field's name is only ever looked for."""
    text = f"{line.path} {line.body}"
    places = list(re.finditer(r"(?<!-)\$(\w+)", text))[1:]
    for place in places:
        if place[1] in theirs.ids:
            swapped = f"{text[: place.start()]}{theirs.ids[place[1]]}{text[place.end() :]}"
            yield place[1], ours.fill(swapped).split(" ", 1)


def test_an_id_from_another_club_changes_nothing_and_shows_nothing(site, clubs):
    Membership.objects.create(club=clubs[1].club, user=clubs[0].owner, role=Role.OWNER)
    theirs = Blanks(clubs[1])
    found, tried = [], 0
    for line in LINES:
        if "owner" not in line.allowed or "/admin/r/" in line.path:
            continue
        for name, (path, body) in with_one_id_swapped(line, site.blanks, theirs):
            answer, tried = site.send("owner", line.method, path, body), tried + 1
            # The admin's forms offer whatever the caller organises.
            shows = not line.is_admin and re.search("(of|hush)fives", answer.text)
            form_objects = re.search("errorlist|notice error|field invalid", answer.text)
            objects = answer.is_refused or form_objects or line.method == "GET"
            if answer.changed or shows or answer.status >= 500 or not objects:
                found.append(f"{line} with their ${name}: {answer}")

    assert not found, "\n".join(found)
    assert tried > 80
