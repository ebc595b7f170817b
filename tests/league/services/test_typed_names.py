import pytest

from league.errors import InvalidInput
from league.services.typed_names import enter_by_name, substitute_by_name
from tests.support.factories import new_tournament


def test_nobody_joins_the_club_when_the_entries_are_refused(club, organiser):
    tournament = new_tournament(club, entries=2)

    with pytest.raises(InvalidInput, match="already entered"):
        enter_by_name(tournament, [["Noor"], ["p1"]], by=organiser)
    assert not club.players.filter(name="Noor").exists()


def test_nobody_joins_the_club_when_the_substitution_is_refused(club, organiser):
    first, second = new_tournament(club, entries=2).entries.all()

    with pytest.raises(InvalidInput, match="not in this entry"):
        substitute_by_name(first, second.players[0], "Noor", by=organiser)
    assert not club.players.filter(name="Noor").exists()
