from league.queries.access import SYSTEM
from league.queries.hall.seating import seating_now, seating_of
from league.queries.hall.whereabouts import whereabouts_of
from league.queries.progress import round_in_play
from league.services.draws import draw_evening
from league.services.entries import EntryDetails, add_entries
from league.services.players import PlayerDetails, add_players
from tests.support.api import Api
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


def test_the_seating_is_by_name_as_written_and_includes_the_bye(club):
    names = ["Anna Zwart", "Daniël van den Berg", "Ángel Puche Ibáñez"]
    players = add_players(club, [PlayerDetails(name) for name in names], by=SYSTEM)
    tournament = new_tournament(club)
    add_entries(tournament, [EntryDetails([each.pk]) for each in players], by=SYSTEM)
    first, second, third = tournament.entries.values_list("id", flat=True)

    round_ = draw(tournament, tables=[((first,), (third,))], byes=[second])
    places = seating_of(round_)

    assert [(each.name, each.table) for each in places] == [
        ("Ángel Puche Ibáñez", 1),
        ("Anna Zwart", 1),
        ("Daniël van den Berg", None),
    ]
    in_the_api = Api().get(f"rounds/{round_.pk}/seating/")["results"]
    assert [each["name"].split()[-1] for each in in_the_api] == ["Berg", "Ibáñez", "Zwart"]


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
