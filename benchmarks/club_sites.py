"""A database with a large club in it, and what `benchmarks.league` times there."""

import datetime
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from openskill.models import PlackettLuce

from benchmarks.large_club import GAME, LargeClub
from benchmarks.timing import seconds
from league.models import ClubSession, Match, Membership, Role, User
from league.queries.access import SYSTEM
from league.queries.rated_results import finished_matches, results_of
from league.queries.seasons.export import table_as_json
from league.queries.seasons.table import season_table
from league.services.draws import draw_round
from league.services.entries import EntryDetails, add_entries
from league.services.ratings import rebuild_ratings, rebuilds_owed, request_rebuild

TABLE_COLD, TABLE_WARM = "A season's table, nothing cached", "A season's table, cached"
TABLES_TONIGHT = 20


class ClubSite:
    def __init__(self, database: Path, years: range, evenings: int, tables: int) -> None:
        self.database = database
        self.connect()
        call_command("migrate", verbosity=0)
        large = LargeClub(evenings, tables)
        for year in years:
            with transaction.atomic():
                self.season = large.add_season(year)
        self.club, self.regular = large.club, large.players[0]
        self.matches = Match.objects.count()
        self.rebuild()
        self.waiting = self._start_an_evening(large)
        user = User.objects.create_user("organiser@example.org")
        Membership.objects.create(club=self.club, user=user, role=Role.ORGANISER)
        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(user)

    def connect(self) -> None:
        connection.close()
        connection.settings_dict["NAME"] = str(self.database)

    def tasks(self) -> dict[str, Callable[[], None]]:
        return {
            TABLE_COLD: self._season_table,
            TABLE_WARM: self._season_table,
            "The page of a player who never missed": self._player_page,
            "Entering a result": self._enter_a_result,
        }

    def time(self, name: str) -> float:
        """After a first call, as on a server that keeps its connection."""
        self.connect()
        task = self.tasks()[name]
        if name == TABLE_COLD:
            cache.clear()
        else:
            task()
        return seconds(task)

    def rebuild(self) -> None:
        request_rebuild(self.club, by=SYSTEM)
        rebuild_ratings(rebuilds_owed().get().pk)

    def openskill_alone(self) -> Callable[[], None]:
        """The least that rates the same matches, which are already in memory."""
        found = results_of(self.club, finished_matches(self.club.pk, GAME))
        results = [(result.sides, tuple(result.places)) for result in found]

        def rate_all() -> None:
            model = PlackettLuce()
            skills = defaultdict(model.rating)
            for sides, places in results:
                after = model.rate([[skills[x] for x in side] for side in sides], list(places))
                for side, team in zip(sides, after, strict=True):
                    for player, skill in zip(side, team, strict=True):
                        skills[player] = skill

        return rate_all

    def _start_an_evening(self, large: LargeClub) -> list[Match]:
        date = self.season.sessions.last().date + datetime.timedelta(weeks=1)
        session = ClubSession.objects.create(club=self.club, season=self.season, date=date)
        tournament = large.new_tournament(session)
        present = [EntryDetails([player.pk]) for player in large.players[: 4 * TABLES_TONIGHT]]
        add_entries(tournament, present, by=SYSTEM)
        draw_round(tournament, publish=True, by=SYSTEM)
        return list(tournament.matches.filter(status=Match.Status.READY))

    def _season_table(self) -> None:
        assert table_as_json(season_table(self.season))["results"]

    def _player_page(self) -> None:
        response = self.client.get(self.regular.get_absolute_url())
        assert response.status_code == 200, response.content

    def _enter_a_result(self) -> None:
        match = self.waiting.pop()
        sheet = {"version": match.version, "totals": [104, 58]}
        path = f"/api/v1/matches/{match.pk}/scoresheet/"
        response = self.client.put(path, sheet, content_type="application/json")
        assert response.status_code == 200, response.content
        assert not rebuilds_owed().exists(), "The result was not rated at once."
