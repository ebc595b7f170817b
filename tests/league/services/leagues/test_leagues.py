from collections import Counter
from datetime import date, timedelta

import pytest
from django.utils import timezone

from league.errors import Conflict, InvalidInput
from league.models import Entry, League, Match, Tournament, Venue
from league.queries.access import SYSTEM
from league.queries.leagues.drafts import list_warnings
from league.queries.progress import warnings_of
from league.queries.standings import standings_of
from league.services.entries import EntryDetails, add_entries
from league.services.leagues.checks import DivisionPlan
from league.services.leagues.cups import start_cup
from league.services.leagues.draft_changes import move_fixture, move_night, swap_home
from league.services.leagues.drafting import draft_again, publish_league
from league.services.leagues.leagues import delete_league, division_plans, update_league
from league.services.leagues.next_season import propose_next_season, start_next_season
from league.services.manual_seating import set_tables, swap_seats
from league.services.rounds import take_back_round
from league.services.stages import StagePlan
from league.services.team_entries import add_teams
from league.services.teams.teams import update_team
from league.services.teams.venues import update_venue
from league.services.tournaments import delete_tournament, update_tournament
from league.services.withdrawals import withdraw
from tests.support.api import Api
from tests.support.factories import draw, new_players, ready_matches, report
from tests.support.leagues import (
    FIRST_NIGHT,
    SMALL_CARD,
    division_of,
    fixtures_of,
    new_league,
    new_teams,
    teams_of,
)

WEEK = timedelta(weeks=1)


def asked(teams, **more):
    divisions = [{"name": "Top", "teams": [team.pk for team in teams]}]
    usual = {"name": "Winter", "game": "points", "settings": {}, "first_date": "2026-09-03"}
    return usual | {"divisions": divisions} | more


def most_at_a_venue(*leagues):
    held = Counter((x.venue_id, x.date) for league in leagues for x in fixtures_of(league))
    return max(held.values())


def is_at_home(fixture):
    return fixture.venue == teams_of(fixture)[0].venue


def test_the_api_drafts_a_league_and_publishing_one_round_publishes_its_division(club, organiser):
    api, teams = Api(organiser), new_teams(club, 5, per_pub=2)

    league = api.post(f"clubs/{club.slug}/leagues/", asked(teams, skip_dates=["2026-09-10"]))

    path = f"tournaments/{league['divisions'][0]['tournament']}/"
    drafted = api.get(path + "fixtures/")["results"]
    assert len({(each["home"], each["away"]) for each in drafted}) == 20
    assert sorted({each["date"] for each in drafted})[:2] == ["2026-09-03", "2026-09-17"]
    assert league["compromises"] == []
    assert Api().get(path + "fixtures/")["results"] == []
    api.post(f"rounds/{api.get(path + 'rounds/')['results'][3]['id']}/publish/")
    assert [each["status"] for each in Api().get(path + "fixtures/")["results"]] == ["ready"] * 20


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"divisions": []}, "from 1 to 100 divisions"),
        ({"divisions": [{"name": "Top", "teams": [1]}]}, "Top has 1"),
        ({"divisions": [{"name": "Top", "teams": [0, -1]}]}, "no such team"),
        ({"every_days": 0}, "days apart"),
        ({"first_date": "9999-12-31"}, "first_date"),
        ({"settings": {"groups": 2}}, "divisions in place of groups"),
        ({"settings": {"cycles": 0}}, "cycles"),
        ({"settings": {"squad_limit": 1}}, "would have 2 players"),
    ],
)
def test_a_league_that_cannot_be_had_names_the_cause_and_leaves_nothing(
    club, organiser, change, cause
):
    body = asked(new_teams(club, 2, squad=2), **change)

    refusal = Api(organiser).send("post", f"clubs/{club.slug}/leagues/", body)

    assert refusal.status_code in (400, 409, 422)
    assert cause in refusal.text
    assert not League.objects.exists()
    assert not Tournament.objects.exists()


def test_a_team_plays_in_one_division(club):
    league = new_league(club, 2, publish=False)
    (top,) = division_plans(league)

    with pytest.raises(InvalidInput, match="Team 1 is already in Division 1"):
        update_league(league, divisions=[top, DivisionPlan("Low", top.teams)], by=SYSTEM)


def test_a_league_fits_round_the_published_fixtures_of_another(club):
    first, second = new_league(club, 4), new_league(club, 4, publish=False)
    teams = list(club.teams.all())
    for host, lodger in zip(teams[:4], teams[4:], strict=True):
        lodger.venue = host.venue
        lodger.save()

    draft_again(second, by=SYSTEM)

    assert most_at_a_venue(first, second) == 1


def test_a_full_venue_is_listed_until_it_has_room(club):
    league = new_league(club, 4, per_pub=3, publish=False)

    assert "Pub 1 has 2 fixtures" in list_warnings(league)[0].message
    assert "venue_full" in {
        w.code for x in division_of(league).rounds.all() for w in warnings_of(x)
    }
    Venue.objects.update(capacity=2)
    assert list_warnings(league) == []


def test_swapping_home_turns_both_legs_round_and_the_compromises_follow(club):
    league = new_league(club, 4, per_pub=2, publish=False)
    fixture = next(x for x in fixtures_of(league) if len({t.venue for t in teams_of(x)}) == 2)
    home, away = teams_of(fixture)

    swap_home(league, fixture.pk, by=SYSTEM)

    assert teams_of(fixture) == [away, home]
    assert len({tuple(teams_of(each)) for each in fixtures_of(league)}) == 12
    assert all(map(is_at_home, fixtures_of(league)))
    assert "venue_full" in {each.code for each in list_warnings(league)}
    swap_home(league, fixture.pk, by=SYSTEM)
    assert list_warnings(league) == []


def test_a_night_moves_in_every_division_but_not_onto_another(club):
    league = new_league(club, 4, 2, publish=False)
    friday = FIRST_NIGHT + timedelta(days=1)

    move_night(league, FIRST_NIGHT, friday, by=SYSTEM)

    assert [each.date for each in fixtures_of(league)[:4]] == [*[friday] * 3, FIRST_NIGHT + WEEK]
    with pytest.raises(InvalidInput, match="already plays on"):
        move_fixture(league, fixtures_of(league)[0].pk, FIRST_NIGHT + WEEK, by=SYSTEM)


def test_a_new_name_keeps_the_draft_and_other_teams_replace_it(club):
    league = new_league(club, 3, 2, publish=False)
    before, (top, low) = fixtures_of(league), division_plans(league)

    assert not update_league(league, name="Spring", divisions=[top, low], by=SYSTEM)
    assert (fixtures_of(league), division_of(league).name) == (before, "Spring: Division 1")
    assert update_league(league, divisions=[DivisionPlan("All", top.teams + low.teams)], by=SYSTEM)
    assert (len(fixtures_of(league)), club.tournaments.count()) == (20, 1)


def test_publishing_fixes_the_nights_but_not_the_points(club):
    league = new_league(club, 2)

    update_league(league, settings={"result_points": {"win": 3, "draw": 1, "loss": 0}}, by=SYSTEM)

    assert division_of(league).stages.get().config.result_points.win == 3
    with pytest.raises(InvalidInput, match="published"):
        update_league(league, first_date=date(2027, 1, 1), by=SYSTEM)
    with pytest.raises(Conflict, match="not in the draft"):
        swap_home(league, fixtures_of(league)[0].pk, by=SYSTEM)


def test_a_division_is_taken_back_whole_and_drawn_again_round_the_others(club):
    league = new_league(club, 3, 5, per_pub=2)

    take_back_round(division_of(league).rounds.get(number=2), by=SYSTEM)
    assert not division_of(league).rounds.exists()
    draw(division_of(league))

    assert len(ready_matches(division_of(league))) == 6
    assert most_at_a_venue(league) == 1


def test_a_withdrawal_outdates_the_draft(club):
    league = new_league(club, 4, publish=False)
    withdraw(division_of(league).entries.first(), by=SYSTEM)

    with pytest.raises(Conflict, match="Division 1 has changed"):
        publish_league(league, by=SYSTEM)
    draft_again(league, by=SYSTEM)
    publish_league(league, by=SYSTEM)

    assert len(fixtures_of(league)) == 6


def test_two_teams_swap_places_throughout_and_no_round_is_seated_by_hand(club):
    league = new_league(club, 3, publish=False)
    division = division_of(league)
    round_, (one, other, _third) = division.rounds.first(), division.entries.all()

    swap_seats(round_, one.pk, other.pk, by=SYSTEM)

    assert len({tuple(teams_of(each)) for each in fixtures_of(league)}) == 6
    assert all(map(is_at_home, fixtures_of(league)))
    with pytest.raises(InvalidInput, match="all at once"):
        set_tables(round_, [((one.pk,), (other.pk,))], [], by=SYSTEM)


@pytest.mark.parametrize(("size", "undated"), [(3, 0), (2, 4)])
def test_a_late_team_takes_the_free_weeks_and_the_division_still_ends(club, size, undated):
    league = new_league(club, size, fields={"first_date": timezone.localdate() + WEEK})
    division = division_of(league)

    add_teams(division, [new_teams(club, 1)[0].pk], by=SYSTEM)

    assert len({tuple(teams_of(each)) for each in fixtures_of(league)}) == size * (size + 1)
    assert sum(each.date is None for each in fixtures_of(league)) == undated
    told = club.feed.filter(type="round.published").values_list("data__round", flat=True)
    assert list(told) == [each.pk for each in division.rounds.all()]
    for match in ready_matches(division):
        report(match, totals=[2, 1])
    assert division_of(league).status == "finished"
    assert {line.row.played for line in standings_of(division_of(league))} == {2 * size}


def test_the_next_season_promotes_and_relegates_and_leaves_out_who_folded(club):
    league = new_league(club, 3, 3, cycles=1, fields={"name": "2026/27", "promoted": 1})
    for fixture in fixtures_of(league):
        report(fixture.match, totals=[100 - team.pk % 100 for team in teams_of(fixture)])
    a, b, c, d, e, f = (team.pk for team in club.teams.all())
    withdraw(division_of(league, 2).entries.get(club_team=f), by=SYSTEM)

    assert propose_next_season(league).doubts == []
    following = start_next_season(league, by=SYSTEM)

    assert [each.teams for each in division_plans(following)] == [[a, b, d], [c, e]]
    assert (following.name, following.first_date) == ("2027/28", FIRST_NIGHT + 52 * WEEK)
    with pytest.raises(Conflict, match="already has a next season"):
        start_next_season(league, by=SYSTEM)


def test_a_team_cup_has_the_card_and_each_tie_is_at_its_home_side(club):
    cup = start_cup(new_league(club, 2, 2, card=SMALL_CARD), kind="teams", by=SYSTEM)
    draw(cup)

    for match in ready_matches(cup):
        report(match, totals=[1, 2])

    ties = Match.objects.filter(tournament=cup)
    assert [is_at_home(each.fixture) for each in ties] == [True] * 3
    assert len(ties[0].options["card"]) == 2


def test_a_pairs_cup_is_played_as_the_doubles_on_the_card(club):
    card = [{"name": "Doubles", "players": 2, "best_of": 3, "options": {"target": 121}}]
    league = new_league(club, 2, card=card, fields={"game": "fives-and-threes"})

    cup = start_cup(league, kind="pairs", by=SYSTEM)

    assert (cup.options["partners"], cup.options["target"]) == (True, 121)
    assert cup.stages.get().config.best_of == 3


def test_teams_enter_any_tournament_through_the_api_and_players_then_cannot(club, organiser):
    api, teams = Api(organiser), new_teams(club, 2)
    body = {"name": "Cup", "game": "points", "stages": [{"format": "swiss"}]}
    cup = api.post(f"clubs/{club.slug}/tournaments/", body)["id"]

    entries = api.post(f"tournaments/{cup}/entries/", [{"club_team": each.pk} for each in teams])

    assert [each["name"] for each in entries] == ["Team 1", "Team 2"]
    with pytest.raises(InvalidInput, match="for teams"):
        add_entries(
            Tournament.objects.get(), [EntryDetails([new_players(club, 1)[0].pk])], by=SYSTEM
        )


def test_a_deleted_league_leaves_its_teams(club):
    delete_league(new_league(club, 2, 2), by=SYSTEM)

    assert (club.tournaments.count(), club.teams.count()) == (0, 4)


def test_a_team_is_entered_in_another_division_only_once_it_has_left_its_own(club):
    league = new_league(club, 2, 3, publish=False)
    entry = division_of(league, 2).entries.first()

    with pytest.raises(InvalidInput, match="Team 3 is already in Division 2"):
        add_teams(division_of(league), [entry.club_team_id], by=SYSTEM)
    withdraw(entry, by=SYSTEM)

    assert add_teams(division_of(league), [entry.club_team_id], by=SYSTEM)


def test_two_teams_change_divisions_in_a_draft(club):
    league = new_league(club, 2, 2, publish=False)
    a, b, c, d = (team.pk for team in club.teams.all())
    plans = [DivisionPlan("Top", [a, c]), DivisionPlan("Low", [b, d])]

    update_league(league, divisions=plans, by=SYSTEM)

    assert division_plans(league) == plans


@pytest.mark.parametrize(
    ("publish", "change", "problem"),
    [
        (False, {"stages": [StagePlan("swiss", {"rounds": 1})]}, "round robin"),
        (False, {"stages": [StagePlan("round_robin", {"groups": 2})]}, "in place of groups"),
        (False, {"mode": "online", "game": "domino", "options": {}}, "real tables"),
        (True, {"stages": [StagePlan("round_robin", {"cycles": 3})]}, "published"),
    ],
)
def test_a_divisions_own_settings_leave_it_a_division(club, publish, change, problem):
    league = new_league(club, 2, publish=publish)

    with pytest.raises(InvalidInput, match=problem):
        update_tournament(division_of(league), by=SYSTEM, **change)

    assert len(fixtures_of(league)) == 2


def test_a_change_to_the_league_leaves_a_divisions_other_rules(club):
    league = new_league(club, 2, 2, publish=False)
    update_tournament(division_of(league, 2), stages=[StagePlan("round_robin")], by=SYSTEM)

    update_league(league, settings={"squad_limit": 9}, by=SYSTEM)

    settings = division_of(league, 2).stages.get().settings
    assert (settings["cycles"], settings["squad_limit"]) == (1, 9)


def test_a_league_goes_with_its_last_division(club):
    league = new_league(club, 2, 2)

    delete_tournament(division_of(league), by=SYSTEM)
    assert League.objects.exists()
    delete_tournament(division_of(league, 2), by=SYSTEM)

    assert not League.objects.exists()


def test_taking_back_a_divisions_round_says_that_the_whole_list_goes(club, client, organiser):
    division = division_of(new_league(club, 2))
    client.force_login(organiser)

    page = client.post(f"/tournaments/{division.pk}/rounds/1/take-back/").text

    assert "fixtures are removed, with their dates." in page


def test_a_late_team_overfills_no_venue(club):
    league = new_league(club, 5, per_pub=2, fields={"first_date": timezone.localdate() + WEEK})
    late = club.teams.create(name="Late", venue=club.venues.first())

    add_teams(division_of(league), [late.pk], by=SYSTEM)

    dated = [each for each in fixtures_of(league) if each.date]
    assert max(Counter((each.venue_id, each.date) for each in dated).values()) == 1
    assert any(late in teams_of(each) for each in dated)


def test_as_many_go_down_as_come_up_and_a_folded_team_is_passed_over(club):
    league = new_league(club, 4, 3, cycles=1)
    for fixture in fixtures_of(league):
        report(fixture.match, totals=[100 - team.pk % 100 for team in teams_of(fixture)])
    _a, _b, _c, last, first, second, _third = (team.pk for team in club.teams.all())
    Entry.objects.filter(club_team=first).update(status=Entry.Status.WITHDRAWN)

    proposal = propose_next_season(league)

    assert (proposal.promoted, proposal.relegated) == ([second], [last])


def test_a_drafts_rounds_follow_a_change_of_venue(club):
    league = new_league(club, 3, publish=False)
    pub = club.venues.first()

    def is_noted():
        return any(each.compromises for each in division_of(league).rounds.all())

    new_league(club, 3)
    for team in club.teams.all():
        update_team(team, venue=pub, by=SYSTEM)
    assert is_noted()
    update_venue(pub, capacity=2, by=SYSTEM)

    assert not is_noted()


def test_a_team_that_plays_in_another_league_that_night_is_listed(club, organiser):
    new_league(club, 2, cycles=1)
    club.venues.update(capacity=2)
    teams = [club.teams.first(), *new_teams(club, 1)]

    league = Api(organiser).post(f"clubs/{club.slug}/leagues/", asked(teams))

    (found,) = league["compromises"]
    assert (found["code"], found["date"], len(found["fixtures"])) == ("team_busy", "2026-09-03", 1)
    assert found["message"].startswith("Team 1 also plays in another competition")
