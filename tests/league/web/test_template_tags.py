"""Tags and filters show what the view fetched. conftest.py holds every page to that."""

import pytest
from django.template import Context, Template

from league.models import Match
from league.queries.matches import fresh_match
from tests.support.factories import draw, new_tournament, ready_matches


def test_a_filter_that_has_to_fetch_its_own_rows_fails_the_test(club):
    tournament = new_tournament(club, entries=2)
    draw(tournament)
    pk = ready_matches(tournament)[0].pk
    template = Template("{% load online %}{{ match|versus }}")

    assert template.render(Context({"match": fresh_match(pk)})) in ("P1 – P2", "P2 – P1")
    with pytest.raises(pytest.fail.Exception, match="versus ran a query"):
        template.render(Context({"match": Match.objects.get(pk=pk)}))
