import json
from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone, translation

from league.errors import Conflict, InvalidInput, TooOften
from league.files import Person, read_entries
from league.models import Entry, OutgoingMail, Signup
from league.queries.access import SYSTEM
from league.queries.people.personal_data import personal_data
from league.queries.signups import places_of, position_of, signups_table, token_of
from league.services.entries import EntryDetails, add_entries, remove_entry, update_entry
from league.services.follow_ups import tournament_from_entries
from league.services.imports import import_entries
from league.services.imports.report import ImportReport
from league.services.imports.roster import Roster
from league.services.mail import send_due_mail
from league.services.people.merging import merge_players
from league.services.people.privacy import anonymise_player
from league.services.players import PlayerDetails, add_players
from league.services.setups import USUAL_STAGES, setup_of
from league.services.signups import organising, signing_up
from league.services.signups.cancelling import cancel_signup, decline
from league.services.signups.members import enter_myself, leave_tournament
from league.services.signups.signing_up import Sender, SignupDetails, sign_up
from league.services.signups.waiting_list import admit
from league.services.tournaments import delete_tournament, update_tournament
from league.services.typed_names import add_by_name
from league.services.withdrawals import reinstate, withdraw
from tests.support.factories import draw, new_tournament, play_round


def open_event(club, *, pairs=False, **settings):
    fields = {"signup": {"open": True, **settings}, "options": {"partners": pairs}}
    return new_tournament(club, fields=fields)


def signed_up(cup, *lines, **details):
    """Ann+Bob is a pair, and Ann? looks for a partner."""
    return [
        sign_up(cup, SignupDetails(x.rstrip("?").split("+"), x.endswith("?"), **details))
        for x in lines
    ]


def statuses(cup):
    return {str(each): each.current_status for each in cup.signups.all()}


def entered(cup):
    return [str(each) for each in cup.entries.filter(status=Entry.Status.ACTIVE)]


def players(club):
    return sorted(club.players.values_list("name", flat=True))


def change(cup, **settings):
    update_tournament(cup, signup=cup.signup | settings, by=SYSTEM)


@pytest.mark.parametrize(
    ("free_a_place", "left"),
    [
        (lambda first: cancel_signup(first), ["Bob", "Cy"]),
        (lambda first: decline(first, by=SYSTEM), ["Bob", "Cy"]),
        (lambda first: remove_entry(first.entry, by=SYSTEM), ["Bob", "Cy"]),
        (lambda first: withdraw(first.entry, by=SYSTEM), ["Bob", "Cy"]),
        (lambda first: change(first.tournament, limit=3, open=False), ["Ann", "Bob", "Cy"]),
    ],
    ids=["cancelled", "declined", "removed", "withdrawn", "raised"],
)
def test_the_first_who_waits_takes_a_place_that_comes_free(club, free_a_place, left):
    cup = open_event(club, limit=2)
    ann, _bob, _cy, di = signed_up(cup, "Ann", "Bob", "Cy", "Di")
    assert position_of(di) == 2

    free_a_place(ann)

    assert entered(cup) == left
    assert position_of(di) == 1
    assert statuses(cup)["Ann"] == ("accepted" if "Ann" in left else "cancelled")
    assert players(club) == sorted(str(each) for each in cup.entries.all())


def test_a_withdrawn_entry_that_returns_is_accepted_again(club):
    (ann,) = signed_up(open_event(club), "Ann")
    withdraw(ann.entry, by=SYSTEM)
    reinstate(ann.entry, by=SYSTEM)

    assert statuses(ann.tournament) == {"Ann": "accepted"}


def test_the_list_stands_still_once_people_arrive_and_an_organiser_gives_the_place(club):
    cup = open_event(club, limit=2, categories=["Junior"])
    ann, bob, _cy = signed_up(cup, "Ann", "Bob", "Cy")
    update_entry(bob.entry, has_arrived=True, by=SYSTEM)
    cancel_signup(ann)
    (di,) = signed_up(cup, "Di", category="Junior")
    assert (entered(cup), di.status) == (["Bob"], "waiting")

    Signup.objects.filter(pk=di.pk).update(has_paid=True)
    entry = admit(di, by=SYSTEM)

    assert (str(entry), entry.has_paid, entry.categories) == ("Di", True, ["Junior"])
    assert admit(di, by=SYSTEM) == entry


def test_signup_closes_at_its_time_and_when_play_begins(club):
    cup = open_event(club, limit=2)
    ann, _bob, cy = signed_up(cup, "Ann", "Bob", "Cy")
    change(cup, closes_at=(timezone.now() - timedelta(seconds=1)).isoformat())
    with pytest.raises(Conflict, match="has closed"):
        signed_up(cup, "Di")
    change(cup, closes_at=None)
    draw(cup)

    with pytest.raises(Conflict, match="play has begun"):
        signed_up(cup, "Di")
    with pytest.raises(Conflict, match="Ask an organiser"):
        cancel_signup(ann)
    with pytest.raises(Conflict, match="withdraw them instead"):
        decline(ann, by=SYSTEM)
    cancel_signup(cy)
    assert statuses(cup) == {"Ann": "accepted", "Bob": "accepted", "Cy": "cancelled"}
    withdraw(cup.entries.get(signups=ann), by=SYSTEM)
    cancel_signup(ann)
    assert (statuses(cup)["Ann"], cup.entries.count()) == ("cancelled", 2)


def test_two_who_look_for_a_partner_share_a_place(club):
    cup = open_event(club, pairs=True, limit=2)
    _pair, cy, waiting, flo, gus = signed_up(cup, "Ann+Bob", "Cy?", "Di+Ed", "Flo?", "Gus?")
    assert [each.status for each in (cy, waiting, flo, gus)] == ["accepted", "waiting"] * 2
    with pytest.raises(InvalidInput, match="who have a place"):
        organising.pair_up(cup, [cy.pk, gus.pk], by=SYSTEM)

    organising.pair_up(cup, [cy.pk, flo.pk], by=SYSTEM)
    assert entered(cup) == ["Ann & Bob", "Cy & Flo"]

    cancel_signup(cy)
    assert (entered(cup), players(club)) == (["Ann & Bob"], ["Ann", "Bob"])
    assert [statuses(cup)[x] for x in ("Flo", "Gus", "Di & Ed")] == ["accepted"] * 2 + ["waiting"]

    cancel_signup(flo)
    cancel_signup(gus)
    assert entered(cup) == ["Ann & Bob", "Di & Ed"]


def test_one_who_no_longer_fits_holds_nobody_up(club):
    cup = open_event(club, limit=1)
    ann, bob, _cy = signed_up(cup, "Ann", "Bob", "Cy")
    Signup.objects.filter(pk=bob.pk).update(names=["Bob", "Di"])

    cancel_signup(ann)

    assert entered(cup) == players(club) == ["Cy"]


def test_approval_gives_a_place_or_a_turn_and_each_step_is_mailed(club, settings):
    settings.PUBLIC_URL = "https://club.example"
    cup = open_event(club, limit=1, needs_approval=True)
    (ann,) = signed_up(cup, "Ann")
    (bob,) = signed_up(cup, "Bob", email="bob@example.org")
    assert (places_of(cup).left, players(club)) == (1, [])

    organising.approve(ann, by=SYSTEM)
    organising.approve(bob, by=SYSTEM)
    with translation.override("nl"):
        cancel_signup(ann)

    assert mail.outbox == []
    send_due_mail()
    assert [each.subject.removeprefix("Winter Cup: ") for each in mail.outbox] == [
        "To be approved",
        "On the waiting list",
        "Accepted",
    ]
    assert all(f"https://club.example/signups/{token_of(bob)}/" in x.body for x in mail.outbox)
    assert not any("Bob" in each.body for each in mail.outbox)


def test_signups_are_throttled_and_bounded(club, monkeypatch):
    monkeypatch.setattr(signing_up, "FROM_ONE_ADDRESS", 2)
    monkeypatch.setattr(signing_up, "MOST_IN_LINE", 2)
    monkeypatch.setattr("league.services.mail.TO_ONE_ADDRESS_AN_HOUR", 1)
    monkeypatch.setattr("league.services.throttling.time.time", lambda: 6000.0)
    cup, details = open_event(club, limit=1), SignupDetails(["Ann"], email="ann@example.org")
    for _time in range(2):
        sign_up(cup, details, Sender("hall"))

    with pytest.raises(TooOften):
        sign_up(cup, details, Sender("hall"))
    sign_up(cup, details, Sender("home"))
    with pytest.raises(Conflict, match="list is full"):
        sign_up(cup, details, Sender("work"))
    assert (cup.signups.count(), OutgoingMail.objects.count()) == (3, 1)


def test_a_members_own_player_stands_in_the_same_line(club, member):
    cup = open_event(club, limit=1)
    (ann,) = signed_up(cup, "Ann")

    mine = enter_myself(cup, by=member)
    assert (mine.status, enter_myself(cup, by=member)) == ("waiting", mine)
    cancel_signup(ann)
    assert cup.entries.get().players == [member.players.get()]

    leave_tournament(cup, by=member)
    assert (entered(cup), players(club)) == ([], ["Member"])


def test_the_limit_holds_for_online_self_entry(club, member, scorer):
    cup = new_tournament(club, game="domino", fields={"mode": "online", "signup": {"limit": 1}})
    enter_myself(cup, by=member)

    with pytest.raises(Conflict, match="All places are taken"):
        enter_myself(cup, by=scorer)


def test_a_waiting_member_who_is_entered_by_hand_stops_waiting(club, member):
    cup = open_event(club, limit=1)
    signed_up(cup, "Ann")
    enter_myself(cup, by=member)

    add_entries(cup, [EntryDetails([member.players.get().pk])], by=SYSTEM)

    assert statuses(cup) == {"Ann": "accepted", "Member": "accepted"}


def test_a_member_who_is_given_a_partner_by_hand_holds_no_second_place(club, member):
    cup = open_event(club, pairs=True, limit=2)
    enter_myself(cup, details=SignupDetails(needs_partner=True), by=member)
    (partner,) = add_players(club, [PlayerDetails("Ann")], by=SYSTEM)

    add_entries(cup, [EntryDetails([member.players.get().pk, partner.pk])], by=SYSTEM)

    assert (places_of(cup).looking, places_of(cup).left) == (0, 1)


def test_a_guest_never_takes_the_place_of_a_known_namesake(club):
    (known,) = add_players(club, [PlayerDetails("Ann Lee")], by=SYSTEM)
    ann, bob = signed_up(open_event(club), "Ann Lee", "Bob")
    (guest,) = ann.entry.players
    assert (guest != known, guest.is_guest) == (True, True)

    assert add_by_name(club, ["Ann Lee"], by=SYSTEM).players == [known]
    roster, person = Roster(club, ImportReport()), Person(1, "Ann Lee", "")
    roster.add([person], preferred={guest.pk})
    assert roster.player_of(person) == guest

    add_by_name(club, ["Bob"], by=SYSTEM)
    cancel_signup(bob)
    delete_tournament(ann.tournament, by=SYSTEM)
    assert players(club) == ["Ann Lee", "Bob"]


def test_the_download_can_be_imported_and_a_sheet_points_out_who_also_waits(club):
    cup = open_event(club, limit=1)
    ann, _bob, cy = signed_up(cup, "Ann", "Bob", "Cy")
    cancel_signup(cy)
    table = signups_table(cup)
    text = "\n".join(",".join(row) for row in (table.columns, *table.rows))
    assert [each.players[0].name for each in read_entries(text).entries] == ["Ann"]

    report = import_entries(cup, read_entries("Name;Paid\nAnn;yes\nBob;yes"), by=SYSTEM)

    assert (cup.entries.get(pk=ann.entry_id).has_paid, players(club)) == (True, ["Ann", "Bob"])
    too_many, also_waits = report.warnings
    assert too_many == "That makes 2 entries, and the limit is 1."
    assert also_waits.startswith("Row 3: Bob has also signed up.")


def test_matching_gives_the_known_player_the_guests_results_and_can_be_corrected(club):
    right, wrong = add_players(club, [PlayerDetails("Ann Lee"), PlayerDetails("Al")], by=SYSTEM)
    cup = open_event(club, limit=2)
    ann, bob, cy = signed_up(cup, "A. Lee", "Bob", "Cy")
    organising.match_player(bob, 0, wrong, by=SYSTEM)
    with pytest.raises(InvalidInput, match="already entered"):
        organising.match_player(cy, 0, wrong, by=SYSTEM)
    organising.match_player(bob, 0, None, by=SYSTEM)
    draw(cup)
    play_round(cup)

    organising.match_player(ann, 0, right, by=SYSTEM)

    assert entered(cup) == ["Ann Lee", "Bob"]
    assert (right.seats.count(), players(club)) == (1, ["Al", "Ann Lee", "Bob"])


def test_one_who_signed_up_twice_and_was_merged_can_cancel_either(club):
    cup = open_event(club)
    first, second = signed_up(cup, "Ann", "Anne")
    merge_players(first.entry.players[0], second.entry.players[0], by=SYSTEM)

    cancel_signup(second)
    assert entered(cup) == ["Ann"]
    cancel_signup(first)
    assert entered(cup) == []


def test_a_players_data_and_anonymising_cover_signups(club):
    cup = open_event(club, limit=1, questions=["Diet?"])
    ann, _again, _bob = signed_up(cup, "Ann Lee", "Ann Lee", "Bob", answers={"Diet?": "Vegan"})
    Signup.objects.filter(pk=ann.pk).update(email="ann@example.org")
    signed_up(cup, "Annie", email="ann@example.org", answers={"Diet?": "Vegan"})
    (guest,) = ann.entry.players
    (told,) = personal_data(guest)["signups"]
    assert (told["email"], told["answers"]) == ("ann@example.org", {"Diet?": "Vegan"})

    anonymise_player(guest, by=SYSTEM)

    assert list(cup.signups.values_list("names", "email", "answers")) == [
        *[([guest.name], "", {})] * 2,
        (["Bob"], "", {"Diet?": "Vegan"}),
        (["Annie"], "", {}),
    ]
    change(cup, limit=2)
    assert entered(cup) == [guest.name, "Bob"]


def test_anonymising_a_member_who_looks_for_a_partner_frees_their_place(club, member):
    cup = open_event(club, pairs=True, limit=1)
    enter_myself(cup, details=SignupDetails(needs_partner=True), by=member)
    signed_up(cup, "Ann+Bob")

    anonymise_player(member.players.get(), by=SYSTEM)

    assert entered(cup) == ["Ann & Bob"]


def test_erasing_leaves_entries_and_nothing_that_was_private(club):
    cup = open_event(club, limit=1, questions=["Diet?"])
    signed_up(cup, "Ann", "Bob", email="private@example.org", answers={"Diet?": "private"})
    with pytest.raises(Conflict, match="Close the sign-up first"):
        organising.erase_signups(cup, by=SYSTEM)
    change(cup, open=False)

    assert organising.erase_signups(cup, by=SYSTEM) == 2

    assert (entered(cup), statuses(cup), OutgoingMail.objects.count()) == (["Ann"], {}, 0)
    kept = [*club.audit_events.values("detail"), *club.players.values("email")]
    assert "private" not in json.dumps(kept)


def test_a_copy_has_no_open_signup(club):
    cup = open_event(club, limit=8)
    entries = [each.entry_id for each in signed_up(cup, "Ann", "Bob")]

    copy = tournament_from_entries(cup, entries, name="Plate", stages=USUAL_STAGES, by=SYSTEM)

    assert (places_of(copy).is_open, places_of(copy).limit) == (False, None)
    assert "signup" not in setup_of(cup).as_json()
