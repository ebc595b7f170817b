"""Real pub leagues, each set up and played through the pages."""

import pytest
from django.urls import reverse

from league.models import League
from league.queries.matches import fresh_match
from league.queries.standings import standings_of
from tests.league.web.tournaments.reading import Page, client_of, visit
from tests.support.cards import squads_at
from tests.support.leagues import division_of, fixtures_of, new_teams, teams_of


class Season:
    """Two teams in each division, who meet at home and away."""

    def __init__(self, club, organiser, book, *, divisions=1, squad=6):
        teams = new_teams(club, 2 * divisions, squad=squad)
        typed = {"name": "Winter", "first_date": "2026-09-03", "rulebook": book}
        typed |= {f"team-{team.pk}": 1 + place // 2 for place, team in enumerate(teams)}
        draft = visit(organiser, "league-new", club.slug).press("Draft the fixtures", typed)
        draft.press("Publish the fixtures")
        self.organiser, self.league = organiser, League.objects.get()
        self.fixtures = [x for x in fixtures_of(self.league) if teams[0] in teams_of(x)]
        self.hosts = [teams_of(each)[0].name for each in self.fixtures]

    def post(self, leg, **data):
        match, client = fresh_match(self.fixtures[leg].pk), client_of(self.organiser)
        data = {"do": "send", "version": match.version} | data
        return Page(client, client.post(reverse("fixture", args=[match.pk]), data, follow=True))

    def card(self, leg, seats, winners, **more):
        """`seats` has, for each game, the places in both squads of those who play it."""
        squads = dict(
            zip(["home", "away"], squads_at(fresh_match(self.fixtures[leg].pk)), strict=True)
        )
        data = {f"g{game}-winner": winner for game, winner in enumerate(winners)}
        for game, places in enumerate(seats):
            for side, squad in squads.items():
                data |= {f"g{game}-{side}_{n}": squad[place] for n, place in enumerate(places)}
        return self.post(leg, **data | more)

    def points(self):
        """Of the first leg's home team, and then of the other."""
        points = {line.name: line.row.points for line in standings_of(division_of(self.league))}
        assert self.hosts[0] in visit(None, "league", self.league.pk).text
        return [points[name] for name in self.hosts]

    def rules(self):
        return visit(None, "rules", division_of(self.league).pk).text


PAIRS = [(0, 1), (2, 3), (4, 5)]
SIX_AND_THREE = [*((place,) for place in range(6)), *PAIRS]


def test_solihull_pays_three_for_a_win_and_one_for_losing_by_one_game(club, organiser):
    season = Season(club, organiser, "fives-and-threes.solihull")

    twice = season.card(0, [(0,), (0,), *SIX_AND_THREE[2:]], [0] * 9)
    assert fresh_match(season.fixtures[0].pk).status != "finished", twice.text
    season.card(0, SIX_AND_THREE, [0] * 5 + [1] * 4)
    assert season.points() == [3, 1]
    season.post(1, score_0=3, score_1=6)

    assert season.points() == [6, 1]
    assert {game.options["target"] for game in season.fixtures[0].games.all()} == {121}


@pytest.mark.slow
def test_leek_pays_two_for_a_win_and_one_for_each_game(club, organiser):
    season = Season(club, organiser, "fives-and-threes.leek")

    season.card(0, SIX_AND_THREE, [0] * 6 + [1] * 3)
    assert season.points() == [8, 3]
    season.post(1, do="walkover", absent=0)

    assert season.points() == [8 + 7, 3]
    played = {
        (x.options["target"], x.options["hand_size"], x.options["last_tile_point"])
        for x in season.fixtures[0].games.all()
    }
    assert played == {(61, 9, False), (121, 6, False)}


@pytest.mark.slow
def test_three_tables_of_pairs_each_play_best_of_three(club, organiser):
    season = Season(club, organiser, "domino.three-tables", divisions=2)
    games = [(2, 0), (1, 2), (2, 1)]
    scores = {f"g{n}-score_{side}": won[side] for n, won in enumerate(games) for side in (0, 1)}

    season.card(0, PAIRS, [0, 1, 0], **scores)
    assert season.points() == [2, 0]
    season.post(1, score_0=3, score_1=0)

    assert season.points() == [2, 2]
    assert season.league.divisions.count() == 2


@pytest.mark.slow
def test_northallerton_mixes_two_games_and_a_no_show_loses_six_nil(club, organiser):
    season = Season(club, organiser, "domino.northallerton", squad=4)

    season.card(0, [(0,), (1,), (2,), (3,)] * 2, [0] * 4 + [1] * 4)
    assert season.points() == [1, 1]
    season.post(1, do="walkover", absent=1)

    assert season.points() == [1, 3]
    assert fresh_match(season.fixtures[1].pk).sheet.forfeited == [1]
    assert sorted(x.row.score for x in standings_of(division_of(season.league))) == [4, 10]
    assert [x.game for x in season.fixtures[0].games.all()] == ["domino"] * 4 + [
        "fives-and-threes"
    ] * 4
    assert "12" in season.rules()
