import pytest

from league.engine.names import sort_name
from league.queries.access import SYSTEM
from league.queries.hall.seating import SeatingPlace, seating_now, seating_of
from league.queries.hall.whereabouts import whereabouts_of
from league.queries.progress import round_in_play
from league.services.draws import draw_evening
from league.services.entries import EntryDetails, add_entries
from league.services.players import PlayerDetails, add_players
from tests.support.factories import (
    draw,
    let_top_seed_win,
    new_tournament,
    play_round,
    ready_matches,
)


def about(tournament, name):
    tournament.refresh_from_db()
    player = tournament.club.players.get(name=name).pk
    return whereabouts_of(tournament, [player])[player]


@pytest.mark.parametrize(
    ("name", "filed"),
    [
        ("Daniël van den Berg", ("Berg", "Daniël van den")),
        ("Mary Ann Çelik", ("Çelik", "Mary Ann")),
        ("Jansen, Piet", ("Jansen, Piet", "")),
        ("Cher", ("Cher", "")),
    ],
)
def test_a_name_is_shown_as_it_is_sorted(name, filed):
    assert SeatingPlace(1, name, sort_name(name), 1).filed_as == filed


def test_the_seating_is_by_surname_and_includes_the_bye(club):
    names = ["Anna Zwart", "Daniël van den Berg", "Wim Çelik"]
    players = add_players(club, [PlayerDetails(name) for name in names], by=SYSTEM)
    tournament = new_tournament(club)
    add_entries(tournament, [EntryDetails([each.pk]) for each in players], by=SYSTEM)
    first, second, third = tournament.entries.values_list("id", flat=True)

    places = seating_of(draw(tournament, tables=[((first,), (third,))], byes=[second]))

    assert [(each.name, each.table) for each in places] == [
        ("Daniël van den Berg", None),
        ("Wim Çelik", 1),
        ("Anna Zwart", 1),
    ]


def test_a_player_learns_their_partner_and_opponents(club):
    pairs = {"options": {"partners": True}}
    tournament = new_tournament(club, entries=2, game="domino", fields=pairs)
    draw(tournament)

    now = about(tournament, "P2").now

    assert (now.table, now.partners) == (1, ("P1",))
    assert [str(side) for side in now.opponents] == ["P3 & P4"]


def test_a_draft_tells_a_player_nothing(club):
    tournament = new_tournament(club, entries=3)
    draw(tournament, publish=False)

    assert [about(tournament, name).now for name in ("P1", "P2", "P3")] == [None] * 3
    assert round_in_play(tournament) is None


def test_in_a_printed_evening_a_player_moves_on_as_soon_as_their_own_table_is_done(club):
    tournament = new_tournament(club, "round_robin", 4)
    draw_evening(tournament, by=SYSTEM)
    opener = about(tournament, "P1")
    assert (opener.now.round, len(opener.later), opener.rank) == (1, 2, None)

    let_top_seed_win(next(m for m in ready_matches(tournament) if m.pk == opener.now.match))

    you = about(tournament, "P1")
    assert (you.now.round, len(you.earlier), *you.rank[:2]) == (2, 1, 1, 4)
    assert round_in_play(tournament).number == 1


def test_a_bye_lasts_for_its_round(club):
    tournament = new_tournament(club, "round_robin", 3)
    first, *_later = draw_evening(tournament, by=SYSTEM)
    resting = str(first.byes.get().entry)
    assert about(tournament, resting).now.match is None

    let_top_seed_win(ready_matches(tournament)[0])

    you = about(tournament, resting)
    assert (you.now.round, [each.match for each in you.earlier]) == (2, [None])


def test_in_a_knockout_the_winner_waits_and_the_loser_is_out(club):
    tournament = new_tournament(club, "single_elimination", 4)
    draw(tournament)
    let_top_seed_win(ready_matches(tournament)[0])

    assert about(tournament, "P1").now.status == "waiting"
    assert (about(tournament, "P1").is_out, about(tournament, "P4").is_out) == (False, True)
    assert [each.name for each in seating_now(round_in_play(tournament))] == ["P2", "P3"]


def test_whoever_missed_the_cut_keeps_a_rank(club):
    then = [("single_elimination", {})]
    tournament = new_tournament(club, "round_robin", 3, advance=2, then=then)
    draw_evening(tournament, by=SYSTEM)
    play_round(tournament)
    draw(tournament)

    you = about(tournament, "P3")

    assert (you.is_out, *you.rank[:2]) == (True, 3, 3)
