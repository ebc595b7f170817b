from tests.support.leagues import SMALL_CARD, division_of, fixtures_of, new_league, teams_of


def test_a_published_league_has_everyone_at_home_to_everyone(club):
    league = new_league(club, 4, 3, card=SMALL_CARD, squad=2)

    assert len({tuple(teams_of(each)) for each in fixtures_of(league)}) == 12 + 6
    assert division_of(league).status == "running"
