"""Tags and filters show what the view fetched. conftest.py holds every page to that."""

import pytest
from django.core.paginator import Paginator
from django.template import Context, Template
from django.template.loader import render_to_string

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


def test_a_copy_button_takes_a_label():
    html = Template('{% copy_button "link" _("Copy the link") primary=True %}').render(Context())

    assert 'class="primary" data-copy="#link" data-copied="Copied">Copy the link<' in html


@pytest.mark.parametrize(("anchor", "link"), [("", "?page=2"), ("matches", "?page=2#matches")])
def test_the_pager_can_lead_to_a_part_of_the_page(rf, anchor, link):
    context = {"page": Paginator("ab", 1).page(1), "anchor": anchor}

    assert f'href="{link}"' in render_to_string("league/parts/pages.html", context, rf.get("/"))
