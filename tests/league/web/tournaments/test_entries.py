from decimal import Decimal

import pytest

from league.models import Bye, Separation, Tournament
from league.queries.access import SYSTEM
from league.queries.entries import entry_names
from league.services.players import PlayerDetails, add_players
from tests.league.web.tournaments.reading import visit
from tests.support.factories import draw, new_players, new_tournament, play_round

ENTER = "Enter them"


def names(tournament):
    return list(entry_names(tournament).values())


def test_players_are_ticked_or_typed_and_a_known_name_is_not_added_again(club, organiser):
    tournament = new_tournament(club)
    new_players(club, 3)
    typed = {"typed": "p3\n\nZoë <b>Visser</b>\nP1"}

    page = visit(organiser, "entries", tournament.pk).press(ENTER, typed, tick=["P1"])

    assert names(tournament) == ["P1", "P3", "Zoë <b>Visser</b>"]
    assert club.players.count() == 4
    assert "3 Zoë <b>Visser</b>" in page.text
    assert page.texts(cls="roster") == ["P2"]


def test_pairs_are_ticked_two_at_a_time_or_typed_a_line_each(club, organiser):
    tournament = new_tournament(club, fields={"options": {"partners": True}})
    new_players(club, 3)
    page = visit(organiser, "entries", tournament.pk)

    assert "one pair at a time" in page.press(ENTER, tick=["P1", "P2", "P3"]).text
    page.press(ENTER, {"typed": "Ann & P3\nBob & Cas"}, tick=["P1", "P2"])

    assert names(tournament) == ["Ann & P3", "Bob & Cas", "P1 & P2"]


def test_a_refused_entry_adds_no_player_and_keeps_what_was_typed(club, organiser):
    tournament = new_tournament(club, entries=1)
    (free,) = new_players(club, 1)

    page = visit(organiser, "entries", tournament.pk).press(
        ENTER, {"typed": "Ann\nP1"}, tick=["P2"]
    )

    assert "P1 is already entered." in page.text
    assert (page.value("typed"), page.value("ticked")) == (["Ann\nP1"], [str(free.pk)])
    assert club.players.count() == 2


def test_typed_names_are_read_as_a_pasted_list_is(club, organiser):
    tournament = new_tournament(club)
    add_players(club, [PlayerDetails("Tom Vos"), PlayerDetails("J. Smit")], by=SYSTEM)
    typed = "Kees de Jong <kees@example.org>\n1. Tom Vos\nJ Smit\nAnna en Bram"

    page = visit(organiser, "entries", tournament.pk).press(ENTER, {"typed": typed})
    assert "“Anna en Bram” looks like more than one person." in page.text
    assert (page.value("typed"), club.players.count()) == ([typed], 2)

    page = page.press(ENTER, {"typed": typed.replace(" en ", "\n")})
    assert names(tournament) == ["Kees de Jong", "Tom Vos", "J. Smit", "Anna", "Bram"]
    assert "New on the club's list: Kees de Jong, Anna, Bram." in page.text
    assert club.players.get(email="kees@example.org").name == "Kees de Jong"


def test_a_name_that_two_players_have_is_not_guessed(club, organiser):
    tournament = new_tournament(club)
    add_players(club, [PlayerDetails("Jan Smit"), PlayerDetails("Jan Smit")], by=SYSTEM)

    page = visit(organiser, "entries", tournament.pk).press(ENTER, {"typed": "Jan Smit"})

    assert "The club has more than one Jan Smit." in page.text


def test_bots_are_offered_online_only(club, organiser):
    at_tables = new_tournament(club, game="domino")
    online = new_tournament(club, game="domino", fields={"mode": "online"})

    visit(organiser, "entries", online.pk).press("Add a bot (random)")

    assert names(online) == ["Bot (random)"]
    assert "Add a bot" not in visit(organiser, "entries", at_tables.pk).text


@pytest.mark.parametrize(
    ("typed", "order"),
    [({3: "1"}, "P4 P1 P2 P3"), ({0: "3"}, "P2 P3 P1 P4"), ({0: "4", 3: "1"}, "P4 P2 P3 P1")],
)
def test_an_entry_gets_the_seed_that_was_typed(club, organiser, typed, order):
    tournament = new_tournament(club, entries=4)
    ids = list(entry_names(tournament))
    page = visit(organiser, "entries-seeding", tournament.pk)

    page.press("Save the seeds", {f"number-{ids[at]}": seed for at, seed in typed.items()})

    assert names(tournament) == order.split()


def test_a_seed_that_is_no_number_is_named_and_seeds_can_be_drawn(club, organiser):
    tournament = new_tournament(club, entries=8)
    before, field = names(tournament), f"number-{tournament.entries.last().pk}"

    page = visit(organiser, "entries-seeding", tournament.pk).press("Save the seeds", {field: "x"})
    assert "P8: enter a whole number" in page.text
    assert page.value(field) == ["x"]

    page.press("Seed at random")
    assert names(tournament) != before


@pytest.fixture
def running(club):
    tournament = new_tournament(club, entries=4, rounds=3)
    draw(tournament)
    play_round(tournament)
    return tournament


@pytest.fixture
def entry(running, organiser):
    return visit(organiser, "entry", running.entries.first().pk)


@pytest.mark.slow
def test_an_entry_withdraws_returns_and_is_disqualified(entry):
    page = entry.press("Withdraw")
    assert "P1 Withdrawn" in page.text

    page = page.follow("Edit P1").press("Bring back")
    assert "Withdrawn" not in page.text

    assert "P1 Disqualified" in page.follow("Edit P1").press("Disqualify").press("Disqualify").text


def test_a_bye_is_awarded_for_half_a_point_and_cancelled(entry):
    page = entry.press("Award a bye", {"points": "0,5"})
    assert Bye.objects.get().points == Decimal("0.5")

    page.follow("Edit P1").press("Cancel the bye")
    assert not Bye.objects.exists()


def test_a_substitute_takes_the_seat_but_not_the_matches_already_played(running, entry, organiser):
    assert "or type a new name" in entry.press("Substitute").text
    assert "P2 is already entered" in entry.press("Substitute", {"newcomer": "P2"}).text

    entry.press("Substitute", {"newcomer": "Ann"})

    assert names(running)[0] == "Ann"
    assert "P1" in visit(organiser, "round", running.pk, 1).text


def test_two_entries_are_kept_apart_and_let_meet_again(running, entry):
    page = entry.press("Keep apart", {"other": running.entries.last().pk})
    assert Separation.objects.count() == 1

    page.press("Let them meet")
    assert not Separation.objects.exists()


def test_an_entry_gets_a_name_a_team_and_a_fixed_table(entry):
    assert "1 to 1,000,000" in entry.press("Save", {"fixed_table": "0"}).text

    page = entry.press("Save", {"name": "The Ace", "team": "North", "fixed_table": "7"})

    assert "The Ace North Table 7" in page.text


def test_only_an_entry_that_was_never_drawn_can_be_removed(running, entry, organiser):
    assert "Remove" not in entry.texts("button")
    page = visit(organiser, "entries", running.pk).press(ENTER, {"typed": "Late"})

    page.follow("Edit Late").press("Remove")

    assert len(names(running)) == 4


def test_a_consolation_event_takes_those_who_are_out_to_other_tables(club, organiser):
    tournament = new_tournament(club, "single_elimination", 8)
    draw(tournament)
    play_round(tournament)
    page = visit(organiser, "entries", tournament.pk).follow("New tournament from these entries")

    page.press("Create the tournament")

    consolation = Tournament.objects.first()
    assert consolation.name == "Winter Cup, consolation"
    assert sorted(names(consolation)) == ["P5", "P6", "P7", "P8"]
    in_use = set(tournament.matches.filter(status="ready").values_list("table", flat=True))
    assert consolation.stages.get().config.first_table > max(in_use)
