import pytest

from league.errors import Forbidden, InvalidInput
from league.queries.access import SYSTEM
from league.services.players import PlayerDetails, add_players
from league.services.sessions.running import arrive
from league.services.typed_names import add_by_name, enter_by_name, substitute_by_name
from tests.support.factories import new_tournament
from tests.support.seasons import new_season, new_session

KNOWN = ["Tom Vos", "J. Smit", "Zoë de Graaf", "Jan en Alleman", "007"]


@pytest.fixture
def known(club):
    add_players(club, [PlayerDetails(name) for name in KNOWN], by=SYSTEM)


def names(items):
    return [str(each) for each in items]


def test_nobody_joins_the_club_when_the_entries_are_refused(club, organiser):
    tournament = new_tournament(club, entries=2)

    with pytest.raises(InvalidInput, match="already entered"):
        enter_by_name(tournament, ["Noor", "p1"], by=organiser)
    assert not club.players.filter(name="Noor").exists()


def test_nobody_joins_the_club_when_the_substitution_is_refused(club, organiser):
    first, second = new_tournament(club, entries=2).entries.all()

    with pytest.raises(InvalidInput, match="not in this entry"):
        substitute_by_name(first, second.players[0], "Noor", by=organiser)
    assert not club.players.filter(name="Noor").exists()


def test_a_scorer_cant_change_the_roster(club, scorer):
    with pytest.raises(Forbidden):
        add_by_name(club, ["Ada"], by=scorer)


def test_known_players_are_found_and_new_ones_are_added_once(club, known):
    typed = ["Friday:", "1. Tom Vos", "J Smit", "", "jan en alleman", "007", "Kees", "7."]

    named = add_by_name(club, [*typed, "kees <Kees@example.org>", '"T Vos"'], by=SYSTEM)

    assert names(named.known) == ["Tom Vos", "J. Smit", "Jan en Alleman", "007"]
    assert [(x.name, x.email) for x in named.new] == [("kees", "kees@example.org"), ("T Vos", "")]
    assert named.warnings == [
        f"“{x}” has no name in it, and was skipped." for x in ("Friday:", "7.")
    ]


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("Anna en Bram", "Row 2: “Anna en Bram” looks like more than one person"),
        ("T. Vos", "Is T. Vos the same person as Tom Vos"),
        ("Graaf, Zoe de", "the same person as Zoë de Graaf"),
        ("Kees <kees@example>", "Row 2: .* an email address that can't be read"),
    ],
)
def test_a_line_that_could_mean_two_things_adds_nobody(club, known, typed, asked):
    with pytest.raises(InvalidInput, match=asked):
        add_by_name(club, ["Noor", typed], by=SYSTEM)
    assert club.players.count() == len(KNOWN)


def test_pairs_are_taken_apart_however_they_are_joined(club, known):
    tournament = new_tournament(club, fields={"options": {"partners": True}})
    with pytest.raises(InvalidInput, match="more than a pair"):
        enter_by_name(tournament, ["Anna, Bram en Cas"], by=SYSTEM)

    entries, named = enter_by_name(tournament, ["1. Anna en Bram", "J Smit / Cas"], by=SYSTEM)

    assert names(entries) == ["Anna & Bram", "J. Smit & Cas"]
    assert names(named.new) == ["Anna", "Bram", "Cas"]


def test_a_substitute_is_found_in_the_same_way(club, known):
    entry = new_tournament(club, entries=2).entries.first()
    named, _done = substitute_by_name(entry, entry.players[0], "J Smit <j@example.org>", by=SYSTEM)
    assert (names(entry.members.values_list("player__name", flat=True)), named.new) == (
        ["J. Smit"],
        [],
    )


def test_guests_are_read_in_the_same_way_without_a_question(club, known):
    session = new_session(new_season(club))
    with pytest.raises(InvalidInput, match="Tom Vos is already a player"):
        arrive(session, [], guests=["1. tom vos"], by=SYSTEM)

    night = arrive(session, [], guests=["Anna en Bram", "T Vos <t@example.org>"], by=SYSTEM)
    arrive(session, [], guests=["- anna", "T. Vos"], by=SYSTEM)

    assert names(club.players.filter(is_guest=True)) == ["Anna", "Bram", "T Vos"]
    assert night.notes == ["New guests: Anna, Bram, T Vos."]
    assert night.warnings == ["T Vos is a new guest. If that is Tom Vos, merge the two."]
