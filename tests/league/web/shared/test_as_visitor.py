import re
from urllib.parse import urljoin

import pytest

from league.queries.results.writers import secret_of
from league.services.results.reporting import issue_pass
from tests.support.factories import draw, new_tournament

LINK, WAY_BACK = "View as a visitor", "Back to your own view"


@pytest.fixture
def desk(client, organiser):
    client.force_login(organiser)
    return client


def link(page, words):
    return urljoin(page.request["PATH_INFO"], re.search(rf'href="([^"]*)">{words}', page.text)[1])


def click(client, address, *, on):
    return client.get(address, headers={"Referer": f"http://testserver{on}"}, follow=True)


def test_it_holds_from_page_to_page_in_one_tab_until_the_way_back(desk, club):
    new_tournament(club, fields={"name": "Quiet Cup", "visibility": "members"})
    home = club.get_absolute_url()
    looking = link(desk.get(f"{home}settings/"), LINK)

    first, next_page = desk.get(looking), click(desk, "/", on=looking)
    other_tab = desk.get(home)
    back = click(desk, link(first, WAY_BACK), on=looking)

    for page in (first, next_page):
        assert (WAY_BACK in page.text, "Quiet Cup" in page.text) == (True, False)
    for page in (other_tab, back):
        assert (WAY_BACK in page.text, "Quiet Cup" in page.text) == (False, True)


def test_a_page_that_asks_a_visitor_to_sign_in_leads_back_too(desk, club):
    roster = f"/clubs/{club.slug}/players/"
    sign_in = click(desk, f"{roster}?as=visitor", on=roster)
    address = sign_in.redirect_chain[-1][0]

    back = click(desk, link(sign_in, WAY_BACK).replace("&amp;", "&"), on=address)

    assert address.startswith("/accounts/login/")
    assert (back.request["PATH_INFO"], WAY_BACK in back.text) == (roster, False)


def test_a_pass_in_the_same_browser_is_left_out(desk, club, organiser):
    cup = new_tournament(club, entries=2, fields={"visibility": "members"})
    match = draw(cup).matches.get()
    desk.get(f"/pass/{secret_of(issue_pass(cup, 'Tom', by=organiser))}/")

    page = desk.get(match.get_absolute_url(), {"as": "visitor"})

    assert (page.status_code, WAY_BACK in page.text) == (404, True)
    assert desk.get(match.get_absolute_url()).status_code == 200


def test_others_get_neither_the_link_nor_the_bar(client, club, member, organiser):
    assert WAY_BACK not in client.get(club.get_absolute_url(), {"as": "visitor"}).text
    standings = f"{new_tournament(club, entries=2).get_absolute_url()}standings/"
    client.force_login(member)
    assert LINK not in client.get(standings).text
    client.force_login(organiser)
    assert LINK in client.get(standings).text
