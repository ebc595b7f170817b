"""Files from before someone was anonymised."""

import pytest

from league.errors import Conflict, InvalidInput
from league.files import read_entries, read_players, read_results
from league.models import Player
from league.queries.access import SYSTEM
from league.services.imports import import_entries, import_players, import_results
from league.services.people.privacy import anonymise_player
from league.services.stages import close_stage
from tests.support.factories import new_tournament
from tests.support.history import named
from tests.support.seasons import EXAMPLE, load, new_season
from tests.support.sweeps import sweep

HEAD = "round,table,side,player,score\n"
SINGLES = f"{HEAD}1,1,1,Cy,3\n1,1,2,Di,1\n1,2,1,Ada,5\n1,2,2,Bo,2\n"
PAIRS = f"{HEAD}1,1,1,Ada,5\n1,1,1,Bo,5\n1,1,2,Cy,2\n1,1,2,Di,2\n"
CHANGING = f"{PAIRS}2,1,1,Ada,4\n2,1,1,Cy,4\n2,1,2,Bo,1\n2,1,2,Di,1\n"


def anonymised(name):
    player = named(name)
    anonymise_player(player, by=SYSTEM)
    return player.name


@pytest.mark.parametrize(
    ("text", "gone", "row"),
    sweep(
        [(SINGLES, "Ada", 4), (SINGLES, "Ada Bo", 4), (PAIRS, "Ada", 2), (CHANGING, "Ada", 2)],
        quick=lambda text, gone, row: (text, gone) == (SINGLES, "Ada"),
    ),
)
def test_their_old_results_are_refused_with_a_way_out_that_works(club, text, gone, row):
    tournament = new_tournament(club, "manual")
    first = import_results(tournament, read_results(text), by=SYSTEM)
    if text == SINGLES:
        close_stage(tournament, by=SYSTEM)
    aliases = {name: anonymised(name) for name in gone.split()}

    with pytest.raises(Conflict, match=f"{aliases['Ada']}, who has been anonymised") as refusal:
        import_results(tournament, read_results(text), by=SYSTEM)
    for name, alias in aliases.items():
        text = text.replace(name, alias)
    again = import_results(tournament, read_results(text), by=SYSTEM)

    assert (refusal.value.code, f"Row {row}" in str(refusal.value)) == ("result_differs", True)
    assert (again.changes_anything, again.unchanged) == (False, first.new_results)
    assert not Player.objects.filter(name="Ada").exists()


@pytest.mark.slow
def test_a_seasons_old_log_is_refused_for_the_same_reason(club):
    season = new_season(club)
    load(season, EXAMPLE)
    alias = anonymised("Gus")

    with pytest.raises(Conflict, match=f"{alias}, who has been anonymised"):
        load(season, EXAMPLE)


@pytest.mark.slow
def test_newcomers_and_other_contradictions_are_taken_as_before(club):
    tournament = new_tournament(club, "manual")
    import_results(tournament, read_results(SINGLES), by=SYSTEM)
    anonymised("Ada")
    more = f"{HEAD}1,3,1,Ed,5\n1,3,2,Flo,2\n2,1,1,Gus,1\n2,1,2,Bo,0\n"

    assert import_results(tournament, read_results(more), by=SYSTEM).new_results == 2
    with pytest.raises(Conflict, match="already has another match"):
        import_results(tournament, read_results(f"{HEAD}1,2,1,Cy,5\n1,2,2,Bo,2"), by=SYSTEM)


def test_their_old_pair_is_refused(club):
    tournament, pairs = new_tournament(club), read_entries("player 1,player 2\nCy,Di\nAda,Bo")
    import_entries(tournament, pairs, by=SYSTEM)
    alias = anonymised("Ada")

    with pytest.raises(InvalidInput, match=f"Row 3.*{alias}, who has been anonymised"):
        import_entries(tournament, pairs, by=SYSTEM)


def test_an_old_list_of_names_gets_a_warning(club):
    tournament, names = new_tournament(club), "name\nAda\nBo"
    assert import_entries(tournament, read_entries(names), by=SYSTEM).warnings == []
    anonymised("Ada")

    for report in (
        import_entries(tournament, read_entries(names), by=SYSTEM, dry_run=True),
        import_players(club, read_players(names), by=SYSTEM, dry_run=True),
    ):
        assert "would add their name again" in report.warnings[0]
