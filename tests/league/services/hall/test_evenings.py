import pytest

from league.errors import Conflict, Forbidden
from league.queries.access import SYSTEM
from league.services import draws
from league.services.draws import draw_evening
from tests.support.factories import draw, new_tournament, play_out, ready_matches


def numbers(rounds):
    return [each.number for each in rounds]


def test_a_fixed_schedule_is_published_to_its_end_and_can_be_played_out(club, organiser):
    tournament = new_tournament(club, "round_robin", 4)
    draw(tournament)

    assert numbers(draw_evening(tournament, by=organiser)) == [2, 3]

    assert len(ready_matches(tournament)) == 6
    with pytest.raises(Conflict):
        draw_evening(tournament, by=organiser)
    play_out(tournament)
    assert tournament.rounds.count() == 3


def test_a_draft_is_published_as_the_organiser_left_it(club):
    tournament = new_tournament(club, "social", 4, rounds=2)
    draft = draw(tournament, publish=False)

    first, _second = draw_evening(tournament, by=SYSTEM)

    assert first.pk == draft.pk
    assert not tournament.rounds.filter(published_at=None).exists()


def test_a_long_schedule_is_drawn_some_rounds_at_a_time(club, monkeypatch):
    monkeypatch.setattr(draws, "MOST_AT_ONCE", 2)
    tournament = new_tournament(club, "round_robin", 4)

    assert numbers(draw_evening(tournament, by=SYSTEM)) == [1, 2]
    assert numbers(draw_evening(tournament, by=SYSTEM)) == [3]


@pytest.mark.parametrize(
    ("format", "entries"),
    [("swiss", 4), ("single_elimination", 4), ("manual", 4), ("round_robin", 0)],
)
def test_what_has_no_fixed_schedule_is_not_drawn_ahead(club, format, entries):
    tournament = new_tournament(club, format, entries)
    with pytest.raises(Conflict):
        draw_evening(tournament, by=SYSTEM)
    assert not tournament.rounds.exists()


def test_a_scorer_may_not_draw_the_evening(club, scorer):
    with pytest.raises(Forbidden):
        draw_evening(new_tournament(club, "round_robin", 2), by=scorer)
