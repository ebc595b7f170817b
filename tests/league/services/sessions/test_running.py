import secrets
from collections import Counter
from itertools import combinations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Bye, Match, Player
from league.queries.access import SYSTEM
from league.queries.seasons.memory import season_memory
from league.services.entries import update_entry
from league.services.results.recording import confirm_result
from league.services.seasons.play_offs import create_play_off
from league.services.seeding import seed_by_season
from league.services.sessions.loose_matches import log_match
from league.services.sessions.running import arrive, leave, start_session
from tests.support.factories import (
    draw,
    names_at,
    new_players,
    new_tournament,
    play_out,
    play_round,
    ready_matches,
    report,
)
from tests.support.seasons import (
    example_season,
    ids,
    in_words,
    loose,
    named,
    new_season,
    new_session,
)

PAIRS = {"options": {"partners": True}}


@pytest.fixture
def season(club, monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", lambda _limit: 1)  # the seed of every draw
    return new_season(club)


def set_up(session, format, fields=(), **settings):
    fields = {"club_session": session, **dict(fields)}
    return new_tournament(session.club, format, fields=fields, **settings)


def entered(tournament):
    return [str(entry) for entry in tournament.entries.all()]


def test_starting_repeats_last_time_with_whoever_is_there_and_a_second_tap_adds_nothing(season):
    club, first, second = season.club, new_session(season), new_session(season, 1)
    last = set_up(first, "swiss", {"options": {"winner": "lowest"}}, rounds=2)
    start_session(first, ids(club, "Ada Bram"), guests=["Gus"], draw=False, by=SYSTEM)
    update_entry(last.entries.first(), fixed_table=7, by=SYSTEM)

    for _tap in range(2):
        night = start_session(second, ids(club, "Ada Cleo"), guests=["gus", "Hal"], by=SYSTEM)

    (tournament,) = second.tournaments.all()
    assert (tournament.name, night.warnings) == ("Winter Cup · 2025-09-11", [])
    assert (tournament.options, tournament.stages.get().config.rounds) == (last.options, 2)
    assert entered(tournament) == ["Ada", "Cleo", "Gus", "Hal"]
    assert sorted(match.table for match in ready_matches(tournament)) == [1, 7]
    assert [each.name for each in club.players.filter(is_guest=True)] == ["Gus", "Hal"]


def test_a_refused_start_leaves_nothing_behind(season):
    session, people = new_session(season), ids(season.club, "Ada Bram")
    with pytest.raises(InvalidInput, match="Choose a game"):
        start_session(session, people, guests=["Gus"], by=SYSTEM)
    with pytest.raises(InvalidInput, match="already a player"):
        start_session(session, people, guests=["ada"], game="points", by=SYSTEM)
    assert (session.attendances.count(), season.club.players.count()) == (0, 2)


def test_with_two_tournaments_people_play_what_they_played_last_time(season):
    club, first, second = season.club, new_session(season), new_session(season, 1)
    set_up(first, "social")
    dice = set_up(first, "social", game="roll-six-again-1")
    chosen = {player: [dice.pk] for player in ids(club, "Cleo Dev")}
    start_session(first, ids(club, "Ada Bram Cleo Dev"), plays_in=chosen, draw=False, by=SYSTEM)

    night = start_session(second, ids(club, "Ada Cleo Dev Eve"), by=SYSTEM)

    assert [entered(each) for each in night.tournaments] == [["Ada", "Eve"], ["Cleo", "Dev"]]


def test_fixed_pairs_stay_together_and_an_odd_one_out_waits_for_the_next_arrival(season):
    club, first, second = season.club, new_session(season), new_session(season, 1)
    set_up(first, "social", PAIRS)
    start_session(first, ids(club, "Ada Dev Bram Cleo"), draw=False, by=SYSTEM)

    night = start_session(second, ids(club, "Ada Bram Cleo Dev Eve"), by=SYSTEM)
    arrive(second, ids(club, "Fay"), by=SYSTEM)

    assert night.warnings == ["Eve has no partner yet, and joins when someone else arrives."]
    assert entered(night.tournaments[0]) == ["Ada & Dev", "Bram & Cleo", "Eve & Fay"]


def test_latecomers_play_from_the_next_round_and_leavers_keep_their_results(season):
    club, session = season.club, new_session(season)
    tournament = set_up(session, "social", rounds=3, table_size=2)
    start_session(session, ids(club, "Ada Bram"), by=SYSTEM)
    arrive(session, [], guests=["Gus"], by=SYSTEM)
    play_round(tournament)
    leave(session, named(club, "Ada"), by=SYSTEM)
    draw(tournament)
    assert [sorted(names_at(match)) for match in ready_matches(tournament)] == [["Bram", "Gus"]]
    play_round(tournament)

    assert in_words(season) == "1 Ada 1, 1 Bram 1, 3 Gus 0"
    arrive(session, ids(club, "Ada"), by=SYSTEM)
    assert all(entry.is_active for entry in tournament.entries.all())


def test_over_five_nights_everyone_sits_out_once_and_partners_are_spread(season):
    people = ids(season.club, "Ada Bram Cleo Dev Eve")
    for week in range(5):
        session = new_session(season, week)
        if not week:
            set_up(session, "rotating_partners", PAIRS, rounds=1)
        start_session(session, people, by=SYSTEM)

    sat_out = Bye.objects.values_list("entry__members__player", flat=True)
    sides = [side for match in Match.objects.all() for side in match.sides.all()]
    partners = Counter(frozenset(side.player_ids) for side in sides)
    assert sorted(sat_out) == people
    assert max(partners.values()) <= 2
    assert len(partners) >= 8


@pytest.mark.parametrize("format", ["social", "swiss"])
def test_four_players_meet_each_other_once_in_three_nights(season, format):
    people = ids(season.club, "Ada Bram Cleo Dev")
    for week in range(3):
        session = new_session(season, week)
        if not week:
            set_up(session, format, rounds=1, table_size=2)
        start_session(session, people, by=SYSTEM)

    met = sorted(tuple(sorted(names_at(match))) for match in Match.objects.all())
    assert met == list(combinations(["Ada", "Bram", "Cleo", "Dev"], 2))


def test_remembering_takes_as_many_queries_late_in_a_season_as_early(season):
    counts = []
    for week, size in enumerate([2, 4, 20]):
        people = [player.pk for player in new_players(season.club, size)]
        night = start_session(new_session(season, week), people, game="points", by=SYSTEM)
        stage = night.tournaments[0].stages.get()
        with CaptureQueriesContext(connection) as made:
            season_memory(stage)
        counts.append(len(made))
    assert len(set(counts)) == 1


def test_a_ladder_season_pairs_whoever_is_present_by_the_ladder(club):
    season = new_season(club, points_by="ladder")
    ids(club, "Ada Bram Cleo Dev Eve Fay")
    first = new_session(season)
    loose(first, Fay=1, Ada=0)
    loose(first, Fay=1, Dev=0)
    loose(first, Cleo=1, Bram=0)

    people = ids(club, "Ada Cleo Dev Eve Fay")
    night = start_session(new_session(season, 1), people, game="points", by=SYSTEM)

    (tournament,) = night.tournaments
    assert [names_at(match) for match in ready_matches(tournament)] == [
        ["Fay", "Cleo"],
        ["Ada", "Dev"],
    ]
    play_out(tournament)
    assert "Eve" in in_words(season)


def test_a_member_logs_only_their_own_match_and_it_counts_once_confirmed(season, member):
    session, (ada, bram, cleo) = new_session(season), ids(season.club, "Ada Bram Cleo")
    Player.objects.filter(pk=ada).update(user=member)
    with pytest.raises(Forbidden):
        log_match(session, "points", [[bram], [cleo]], by=member)
    with pytest.raises(InvalidInput, match="seated twice"):
        log_match(session, "points", [[ada], [ada]], by=member)

    match = report(
        log_match(session, "points", [[ada], [bram]], by=member), totals=[2, 1], by=member
    )
    assert in_words(season) == ""
    confirm_result(match, version=match.version, by=SYSTEM)
    assert in_words(season) == "1 Ada 1, 2 Bram 0"


def test_a_season_seeds_a_play_off_or_any_other_tournament(club):
    season = example_season(club)
    play_off = create_play_off(season, top=4, by=SYSTEM)
    assert entered(play_off) == ["Bram", "Cleo", "Ada", "Dev"]
    assert (play_off.stages.get().format, play_off.club_session) == ("single_elimination", None)

    loose(season.sessions.last(), Dev=1, Gus=0)
    with pytest.raises(Conflict, match="level at the cut"):
        create_play_off(season, top=2, by=SYSTEM)
    seed_by_season(play_off, season, by=SYSTEM)
    assert entered(play_off) == ["Bram", "Cleo", "Dev", "Ada"]
