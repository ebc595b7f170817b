import pytest

from league.errors import Forbidden, InvalidInput
from league.files import read_entries, read_players
from league.models import AuditEvent
from league.queries.access import SYSTEM
from league.queries.entries import entries_of
from league.services.imports import import_entries, import_players
from league.services.seeding import seed_by_rating
from tests.league.files.helpers import sample
from tests.support.factories import draw, new_tournament

PAIRS = {"options": {"partners": True}}


def load_players(club, source, **how):
    return import_players(club, read_players(source), **{"by": SYSTEM, **how})


def load_entries(tournament, source, **how):
    return import_entries(tournament, read_entries(source), **{"by": SYSTEM, **how})


def roster(club):
    return list(club.players.values_list("name", "email"))


def test_a_member_list_sorts_by_surname_and_keeps_both_of_a_couple(club, organiser):
    load_players(club, sample("players-member-list.csv"), by=organiser)

    assert roster(club) == [
        ("Daniël van den Berg", "berg@example.org"),
        ("Marie-José van den Berg", "berg@example.org"),
        ("Zoë de Graaf", "zoe@example.org"),
        ("Wim Koster", ""),
    ]


def test_a_preview_reports_what_the_import_does_and_writes_nothing(club):
    events = AuditEvent.objects.count()
    preview = load_players(club, sample("players-google-forms.csv"), dry_run=True)

    assert (roster(club), AuditEvent.objects.count()) == ([], events)
    assert preview == load_players(club, sample("players-google-forms.csv"))
    assert len(preview.new_players) == 4


def test_a_known_player_gains_a_first_address_but_keeps_an_old_one(club):
    load_players(club, "Ada\nMei, mei@example.org")
    report = load_players(club, "ADA, ada@example.org\nMei, new@example.org")

    assert roster(club) == [("Ada", "ada@example.org"), ("Mei", "mei@example.org")]
    assert report.warnings == [
        "Row 2: Mei is already in the club with another email address, which stays."
    ]


def test_namesakes_are_told_apart_by_address_on_every_run(club):
    load_players(club, "Jan Smit")
    text = "Jan Smit, a@example.org\nJan Smit, b@example.org"
    load_players(club, text)

    assert load_players(club, text).unchanged == 2
    assert roster(club) == [("Jan Smit", "a@example.org"), ("Jan Smit", "b@example.org")]
    with pytest.raises(InvalidInput, match="Row 1: The club has more than one Jan Smit"):
        load_entries(new_tournament(club), "Jan Smit")


def test_an_address_that_cannot_be_stored_is_left_out(club):
    report = load_players(club, "Zoë, zoë..g@example.org")

    assert roster(club) == [("Zoë", "")]
    assert "not an email address" in report.warnings[0]


def test_only_organisers_import(club, scorer):
    with pytest.raises(Forbidden):
        load_players(club, "Ada", by=scorer, dry_run=True)
    with pytest.raises(Forbidden):
        load_entries(new_tournament(club), "Ada", by=scorer, dry_run=True)


def test_pairs_are_entered_with_their_name_team_and_seed_once(club):
    tournament = new_tournament(club, fields=PAIRS)
    load_entries(tournament, sample("entries-pairs.csv"))
    version = tournament.version
    again = load_entries(tournament, sample("entries-pairs.csv"))

    assert [(str(each), each.team, each.seed) for each in entries_of(tournament)] == [
        ("De Stenen", "Zuid", 1),
        ("Dubbel Zes", "Noord", 2),
        ("Ada Okafor & Luis Peña", "Noord", 3),
    ]
    assert (again.unchanged, again.warnings, tournament.version) == (3, [], version)


def test_a_pair_in_one_cell_is_split_only_for_a_game_with_partners(club):
    pairs = load_entries(new_tournament(club, fields=PAIRS), "Koppel\nAda en Luis\nMei / Tom")
    singles = load_entries(new_tournament(club), "Jan en Alleman")

    assert pairs.new_players == ["Ada", "Luis", "Mei", "Tom"]
    assert singles.new_players == ["Jan en Alleman"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ada & Luis\nMei", "Row 2: Mei can't be a side"),
        ("Ada & Luis\nMei & Ada", "Row 2: Ada is already entered"),
        ("player1,player2,seed\nAda,Luis,2000000", "Row 2: Enter a number"),
    ],
)
def test_one_bad_entry_leaves_nothing_behind(club, text, message):
    tournament = new_tournament(club, fields=PAIRS)

    with pytest.raises(InvalidInput, match=message):
        load_entries(tournament, text)
    assert (roster(club), tournament.entries.count()) == ([], 0)


@pytest.mark.parametrize(
    ("name", "undone", "kept"),
    [("", "Ada & Mei were", "Ada & Mei are"), ("The Crown", "The Crown was", "The Crown is")],
)
def test_a_warning_about_a_pair_agrees_with_its_name(club, name, undone, kept):
    cup, headings = new_tournament(club, fields=PAIRS), "Player 1;Player 2;Entry;Paid;Seed\n"
    load_entries(cup, f"{headings}Ada;Mei;{name};yes;1")

    again = load_entries(cup, f"{headings}Ada;Mei;{name};no;2")

    assert set(again.warnings) == {
        f"Row 2: {undone} ticked off as paid, and this sheet undoes that.",
        f"Row 2: {kept} already entered with another name, team or seed, which stays.",
    }


def test_a_second_sheet_updates_who_paid_categories_and_ratings_and_spares_the_draft(club):
    cup, headings = new_tournament(club), "Name;Paid;Category;Rating\n"
    load_entries(cup, f"{headings}Ada;no;Junior;1400\nMei;x;;1900\nTom;5;Senior;\nJo;;;")
    draft = draw(cup, publish=False)

    again = f"{headings}Ada;23-11-2026;JUNIOR, Women;1450\nMei;;;\nTom;no;;\nJo;;;"
    preview = load_entries(cup, again, dry_run=True)

    assert preview == load_entries(cup, again)
    assert (preview.updated_entries, preview.unchanged) == (2, 2)
    assert preview.warnings == ["Row 4: Tom was ticked off as paid, and this sheet undoes that."]
    assert list(cup.entries.values_list("has_paid", "categories", "rating")) == [
        (True, ["Junior", "Women"], 1450),
        (True, [], 1900),
        (False, ["Senior"], None),
        (False, [], None),
    ]
    draft.refresh_from_db()
    assert not draft.is_outdated
    assert not load_entries(cup, again).changes_anything
    seed_by_rating(cup, by=SYSTEM)
    assert [str(entry) for entry in entries_of(cup)] == ["Mei", "Ada", "Tom", "Jo"]
