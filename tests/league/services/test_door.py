import pytest

from league.errors import Conflict, Forbidden
from league.models import Tournament
from league.queries.access import SYSTEM
from league.queries.door import counts_of, door_lines, field_change, line_id
from league.services import door
from league.services.entry_changes import award_bye
from league.services.rounds import publish_round, take_back_round
from league.services.signups.signing_up import SignupDetails, sign_up
from league.services.withdrawals import withdraw
from tests.support.factories import draw, new_tournament, play_round, table_of

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus")


def open_for_four(club, format="swiss", **settings):
    """Ada, Bo, Cy and Di have a place, and Ed, Flo and Gus wait."""
    cup = new_tournament(club, format, fields={"signup": {"open": True, "limit": 4}}, **settings)
    return cup, {x: line_id(sign_up(cup, SignupDetails(names=[x]))) for x in NAMES}


def arrive(cup, lines, names):
    for name in names.split():
        door.mark(cup, lines[name], has_arrived=True, by=SYSTEM)


def those(cup, standing):
    return " ".join(line.name for line in door_lines(cup) if line.standing == standing)


def drawn(round_):
    seats = round_.matches.values_list("sides__seats__player__name", flat=True)
    return " ".join(sorted(filter(None, seats)))


def test_ticks_leave_each_other_the_draft_and_the_version_alone(club, scorer, member):
    cup, lines = open_for_four(club)
    draft = draw(cup, publish=False)
    version = Tournament.objects.get().version

    door.mark(cup, lines["Ada"], has_paid=True, by=scorer)
    arrive(cup, lines, "Ada Ada Bo Ed")
    with pytest.raises(Forbidden):
        door.mark(cup, lines["Cy"], has_paid=True, by=member)

    counts = counts_of(door_lines(cup))
    assert (counts.entries, counts.arrived, counts.paid) == (4, 2, 1)
    assert Tournament.objects.get().version == version
    publish_round(draft, by=SYSTEM)


def test_the_absent_are_left_out_and_those_who_wait_at_the_door_come_in_in_order(club):
    cup, lines = open_for_four(club, rounds=3)
    assert not field_change(cup)
    arrive(cup, lines, "Gus Flo Ada Bo Cy")
    door.mark(cup, lines["Flo"], has_paid=True, by=SYSTEM)

    first, _change = door.draw_those_present(cup, publish=True, by=SYSTEM)

    assert drawn(first) == "Ada Bo Cy Flo"
    assert (those(cup, "left_out"), those(cup, "waiting")) == ("Di", "Ed Gus")
    assert str(cup.entries.get(has_paid=True)) == "Flo"
    play_round(cup)
    assert sorted(name for _rank, name, _points in table_of(cup)) == ["Ada", "Bo", "Cy", "Flo"]

    door.let_in(cup, lines["Di"], by=SYSTEM)
    door.let_in(cup, lines["Gus"], by=SYSTEM)

    assert not field_change(cup)
    assert drawn(draw(cup)) == "Ada Bo Cy Di Flo Gus"


def test_a_draw_that_is_refused_leaves_nobody_out(club):
    cup, lines = open_for_four(club)
    arrive(cup, lines, "Ed")

    with pytest.raises(Conflict) as refusal:
        door.draw_those_present(cup, by=SYSTEM)

    assert refusal.value.code == "too_few_entries"
    assert (those(cup, "entered"), those(cup, "waiting")) == ("Ada Bo Cy Di", "Ed Flo Gus")


def test_after_a_bracket_is_taken_back_a_latecomer_goes_before_the_waiting_list(club):
    cup, lines = open_for_four(club, "single_elimination")
    arrive(cup, lines, "Ada Bo Ed")
    bracket, _change = door.draw_those_present(cup, publish=True, by=SYSTEM)
    with pytest.raises(Conflict, match="Take it back"):
        door.let_in(cup, lines["Di"], by=SYSTEM)
    arrive(cup, lines, "Flo Di")

    take_back_round(bracket, by=SYSTEM)
    assert those(cup, "entered") == "Ada Bo Ed"
    again, _change = door.draw_those_present(cup, by=SYSTEM)

    assert drawn(again) == "Ada Bo Di Ed"


def test_who_has_a_bye_stays_and_who_withdrew_is_not_brought_back(club):
    cup = new_tournament(club, entries=6)
    one, two, excused, gone, *_absent = cup.entries.all()
    for entry in (one, two, gone):
        door.mark(cup, line_id(entry), has_arrived=True, by=SYSTEM)
    award_bye(excused, by=SYSTEM)
    withdraw(gone, by=SYSTEM)

    door.draw_those_present(cup, by=SYSTEM)
    assert (those(cup, "entered"), those(cup, "left_out")) == ("P1 P2 P3", "P5 P6")

    door.bring_back_left_out(cup, by=SYSTEM)
    assert (those(cup, "entered"), those(cup, "withdrawn")) == ("P1 P2 P3 P5 P6", "P4")


def test_two_who_only_need_pairing_up_keep_their_place(club):
    fields = {"signup": {"open": True, "limit": 3}, "options": {"partners": True}}
    cup = new_tournament(club, entries=1, fields=fields)
    door.add_walk_in(cup, "Ada & Luis", has_paid=True, by=SYSTEM)
    for names in (["Bo"], ["Cy"], ["Di", "Ed"], ["Flo", "Gus"]):
        signup = sign_up(cup, SignupDetails(names=names, needs_partner=len(names) == 1))
        door.mark(cup, line_id(signup), has_arrived=True, by=SYSTEM)

    first, _change = door.draw_those_present(cup, by=SYSTEM)

    assert drawn(first) == "Ada Di Ed Luis"
    assert (those(cup, "no_partner"), those(cup, "waiting")) == ("Bo Cy", "Flo & Gus")
