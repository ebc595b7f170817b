from datetime import timedelta

import pytest

from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Player
from league.queries.access import SYSTEM
from league.queries.leagues.averages import averages
from league.queries.matches import fresh_match
from league.queries.people.personal_data import personal_data
from league.queries.sessions.planning import today_at
from league.services.people.merging import merge_players
from league.services.people.privacy import anonymise_player
from league.services.teams import create_team
from league.services.teams.squads import add_to_squad, leave_squad, set_captain, transfer
from tests.support.cards import HOME, send, small_card, team_at
from tests.support.factories import new_players
from tests.support.leagues import (
    FIRST_NIGHT,
    SMALL_CARD,
    fixtures_of,
    new_league,
    new_teams,
    squad_on,
)

DAY = timedelta(days=1)


def first_player(team):
    return team.squad.first().player


@pytest.fixture
def played(club):
    league = new_league(club, 2, squad=2, card=SMALL_CARD, squad_limit=3)
    match = fresh_match(fixtures_of(league)[0].pk)
    return send(match, games=small_card(match))


def test_a_transfer_counts_from_its_date(club):
    old, new = new_teams(club, 2, squad=1)
    ann = first_player(old)

    transfer(old, ann, to=new, on=FIRST_NIGHT, by=SYSTEM)

    assert [ann in squad_on(team, FIRST_NIGHT - DAY) for team in (old, new)] == [True, False]
    assert [ann in squad_on(team, FIRST_NIGHT) for team in (old, new)] == [False, True]


def test_a_transfer_is_undone_by_a_transfer_back_on_the_same_day(club):
    old, new = new_teams(club, 2, squad=1)
    ann = first_player(old)

    transfer(old, ann, to=new, on=FIRST_NIGHT, by=SYSTEM)
    transfer(new, ann, to=old, on=FIRST_NIGHT, by=SYSTEM)

    assert not new.squad.filter(player=ann).exists()
    assert all(ann in squad_on(old, FIRST_NIGHT + days * DAY) for days in (-1, 0, 1))


def test_nobody_leaves_before_a_game_that_they_played(played):
    home = team_at(played, HOME)

    with pytest.raises(InvalidInput, match=f"played for {home} on 3 September 2026"):
        leave_squad(home, first_player(home), on=FIRST_NIGHT, by=SYSTEM)


def test_only_a_player_who_has_played_leaves_a_spell_behind(club, played):
    home = team_at(played, HOME)
    regular, (mistake,) = first_player(home), new_players(club, 1)
    add_to_squad(home, [mistake.pk], by=SYSTEM)

    for player in (regular, mistake):
        leave_squad(home, player, by=SYSTEM)

    assert regular in squad_on(home, FIRST_NIGHT)
    assert regular.spells.get().left_on == max(today_at(club), FIRST_NIGHT + DAY)
    assert not mistake.spells.exists()


def test_a_full_squad_refuses_a_signing_and_a_transfer_and_nothing_changes(club, played):
    home, away = (team_at(played, side) for side in (0, 1))
    third, fourth = new_players(club, 2)
    add_to_squad(home, [third.pk], by=SYSTEM)

    with pytest.raises(Conflict, match=r"would have 4 players, and Winter League.* allows 3"):
        add_to_squad(home, [fourth.pk], by=SYSTEM)
    with pytest.raises(Conflict, match="allows 3"):
        transfer(away, first_player(away), to=home, by=SYSTEM)

    assert [team.squad.filter(left_on=None).count() for team in (home, away)] == [3, 2]


def test_a_player_of_another_division_needs_a_transfer_but_one_from_elsewhere_does_not(club):
    new_league(club, 2, 2, squad=1)
    top, *_others, lower = club.teams.all()
    (darts,) = new_teams(club, 1, squad=1)

    with pytest.raises(Conflict, match=r"plays for Team 4 .* needs a transfer"):
        add_to_squad(top, [first_player(lower).pk], by=SYSTEM)
    assert add_to_squad(top, [first_player(darts).pk], by=SYSTEM)


def test_leaving_one_squad_and_joining_another_does_not_reach_back(club, played):
    home, away = (team_at(played, side) for side in (0, 1))
    ann = first_player(home)

    leave_squad(home, ann, on=FIRST_NIGHT + DAY, by=SYSTEM)
    add_to_squad(away, [ann.pk], by=SYSTEM)

    assert ann not in squad_on(away, FIRST_NIGHT)
    assert ann in squad_on(away, FIRST_NIGHT + DAY)


def test_a_scorer_changes_no_squad(club, scorer):
    (team,) = new_teams(club, 1, squad=1)

    with pytest.raises(Forbidden):
        set_captain(team, first_player(team), is_captain=False, by=scorer)


def test_merging_two_players_of_one_squad_leaves_one_spell(club):
    keep, twin = new_players(club, 2)
    team = create_team(club, name="Crown", captains=[twin.pk], by=SYSTEM)
    add_to_squad(team, [keep.pk], on=FIRST_NIGHT, by=SYSTEM)

    merge_players(keep, twin, by=SYSTEM)

    spells = team.squad.values_list("player", "is_captain", "joined_on", "left_on")
    assert list(spells) == [(keep.pk, True, None, None)]


def test_a_player_who_is_forgotten_leaves_the_squad_and_keeps_their_games(played):
    home = team_at(played, HOME)
    ann = first_player(home)
    (spell,) = personal_data(ann)["records"]["squadmember"]
    assert (spell["team__name"], spell["is_captain"]) == (home.name, True)

    anonymise_player(ann, by=SYSTEM)

    assert not home.squad.filter(player=ann, left_on=None).exists()
    assert not home.squad.filter(is_captain=True).exists()
    best = averages([played.tournament_id])[0]
    assert (best.name, best.wins) == (Player.objects.get(pk=ann.pk).name, 2)
    assert best.name.startswith("Former player")
