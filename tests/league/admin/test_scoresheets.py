import html
import re

import pytest

from league.queries.matches import fresh_match
from league.queries.results.scoresheets import lineup_of
from tests.support.cards import first_fixture
from tests.support.factories import draw, new_tournament, ready_matches, report, table_of


@pytest.fixture
def admin(client, organiser):
    client.force_login(organiser)
    return client


def page_of(thing):
    return f"/admin/league/{thing._meta.model_name}/{thing.pk}/change/"


def send(admin, match, do, **typed):
    typed = {name.replace("_0", "-0").replace("_1", "-1"): value for name, value in typed.items()}
    version = fresh_match(match.pk).version
    return admin.post(page_of(match), {"do": do, "version": version, **typed})


def agree(admin, match, preview, **typed):
    sheet = html.unescape(re.search(r'name="sheet" value="(.*?)"', preview.text)[1])
    return send(admin, match, "correct", sheet=sheet, **typed)


def totals(match):
    return fresh_match(match.pk).sheet.totals


def test_each_result_leads_to_the_next_table_and_the_last_to_the_tournament(admin, club):
    cup = new_tournament(club, "swiss", 4, game="domino")
    draw(cup)
    first, second = ready_matches(cup)

    assert send(admin, first, "totals", totals_0=100, totals_1=58).url == page_of(second)
    assert re.search(r"Saved: P\d – P\d, 100 – 58\.", admin.get(page_of(second)).text)
    assert send(admin, second, "forfeit", **{"forfeit-sides": 0}).url == page_of(cup)
    assert ", Forfeit – Won." in admin.get(page_of(cup)).text
    assert [points for _rank, _name, points in table_of(cup)] == [1, 1, 0, 0]


def test_a_hand_is_asked_as_the_game_asks_it_and_stays_on_the_sheet(admin, club):
    match = draw(new_tournament(club, "swiss", 2, game="domino")).matches.get()

    assert 'name="hand-pips.1"' in admin.get(page_of(match)).text
    hand = {"hand-pips.0": 0, "hand-pips.1": 23, "hand-went_out": 0}
    added = send(admin, match, "add", position=0, lineup=lineup_of(fresh_match(match.pk)), **hand)

    assert added.url == page_of(match)
    assert totals(match) == [0, 23]


def test_a_correction_is_previewed_and_then_saved_with_its_reason(admin, club):
    match = draw(new_tournament(club, "swiss", 2)).matches.get()
    report(match, totals=[5, 4])

    preview = send(admin, match, "totals", totals_0=4, totals_1=5)

    assert "Standings that move" in preview.text
    assert totals(match) == [5, 4]
    agree(admin, match, preview, reason="Swapped")
    assert (totals(match), fresh_match(match.pk).sheet.reason) == ([4, 5], "Swapped")


def test_empty_boxes_remove_nothing_and_emptying_the_sheet_asks_first(admin, club):
    match = draw(new_tournament(club, "swiss", 2)).matches.get()
    report(match, totals=[5, 4])

    emptied = send(admin, match, "totals", totals_0="", totals_1="")
    question = send(admin, match, "wipe")

    assert "This field is required" in emptied.text
    assert "After this the match is open again" in question.text
    assert totals(match) == [5, 4]
    assert agree(admin, match, question).url == page_of(match)
    assert fresh_match(match.pk).status == "ready"


def test_the_form_of_0_1_0_corrects_a_result_but_removes_one_only_after_the_preview(admin, club):
    match = draw(new_tournament(club, "swiss", 2)).matches.get()
    version = report(match, totals=[5, 4]).version

    def post(written):
        return admin.post(page_of(match), {"written": written, "seen_version": version})

    for written in ("", "{ }", "null", "[]", "0", '{"totals": null}', '{"totals": [4'):
        assert post(written).status_code in (200, 400), written
        assert totals(match) == [5, 4], written
    assert "Enter a valid JSON" in post("{").text
    assert "After this the match is open again" in post('{"hands": []}').text
    assert totals(match) == [5, 4]
    assert post('{"totals": [4, 5]}').status_code == 302
    assert post('{"totals": [9, 5]}').status_code == 409
    assert totals(match) == [4, 5]


def test_a_card_takes_a_score_and_previews_a_correction_or_its_removal(admin, club):
    match = first_fixture(club)

    def card(**typed):
        return admin.post(page_of(match), {"version": fresh_match(match.pk).version, **typed})

    assert "Singles 1" in admin.get(page_of(match)).text
    assert card(do="send", score_0=2, score_1=1).status_code == 302
    assert "Check the correction" in card(do="wipe").text
    assert "Give both teams" in card(do="send", score_0=1).text
    assert card(do="send", score_0=1, score_1=2, version=0).status_code == 409
    preview = card(do="send", score_0=1, score_1=2, reason="Misheard")

    assert 'value="Misheard"' in preview.text
    assert totals(match) == [2, 1]
    agree(admin, match, preview)
    assert totals(match) == [1, 2]


def test_emptied_totals_point_to_how_a_result_is_removed(admin, club):
    match = draw(new_tournament(club, "swiss", 2)).matches.get()
    assert "To remove the result" not in admin.get(page_of(match)).text
    report(match, totals=[3, 1])

    refused = send(admin, match, "totals", totals_0="", totals_1="").text

    assert "To remove the result, choose “Start again” below." in refused
    assert "<summary>Start again</summary>" in refused
