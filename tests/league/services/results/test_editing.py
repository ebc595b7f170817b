import pytest

from league.engine.hand_merging import TypedHand
from league.engine.scoresheet_edits import wipe
from league.errors import Conflict, Forbidden
from league.queries.matches import fresh_match
from league.queries.results.scoresheets import lineup_of
from league.services.results.editing import change_hand, edit_sheet
from league.services.results.sent_hands import add_hand
from tests.support.sheets import first_match, state_of


def add(match, position, pips, *, by, **typed):
    """As a phone that last saw `match` would send it."""
    hand = TypedHand({"pips": pips}, position, **{"lineup": lineup_of(match), **typed})
    return add_hand(fresh_match(match.pk), hand, version=match.version, by=by)


def test_hands_typed_on_one_old_page_all_arrive_and_each_once(club, scorer):
    match = first_match(club)
    for position, pips in [(0, [0, 23]), (0, [0, 23]), (1, [12, 0]), (0, [0, 23])]:
        assert add(match, position, pips, by=scorer).is_saved

    assert state_of(match) == ("playing", [12, 23])


@pytest.mark.parametrize(
    ("position", "typed", "kind"),
    [(0, {}, "differs"), (2, {}, "adrift"), (1, {"lineup": "0-0"}, "reseated")],
)
def test_a_hand_needs_the_next_row_and_the_same_sides(club, scorer, position, typed, kind):
    match = first_match(club)
    add(match, 0, [0, 23], by=scorer)

    clash = add(match, position, [12, 0], by=scorer, **typed).clash

    assert (clash.kind, state_of(match)) == (kind, ("playing", [0, 23]))


def test_a_change_to_a_finished_result_is_only_previewed(club, scorer):
    match = first_match(club)
    for position in range(4):
        add(match, position, [0, 25], by=scorer)
    match = fresh_match(match.pk)

    edited = change_hand(match, TypedHand({"pips": [0, 30]}, 3), version=match.version, by=scorer)

    assert (edited.is_saved, edited.preview.match.sheet.totals) == (False, [0, 105])
    assert state_of(match) == ("finished", [0, 100])


def test_an_edit_never_overwrites_what_came_after_the_match_was_read(club, scorer):
    match = first_match(club)
    add(match, 0, [0, 23], by=scorer)

    with pytest.raises(Conflict, match="Someone else"):
        edit_sheet(match, wipe, version=match.version, by=scorer)
    assert state_of(match) == ("playing", [0, 23])


def test_a_member_from_another_table_adds_no_hand(club, member):
    with pytest.raises(Forbidden):
        add(first_match(club), 0, [0, 23], by=member)
