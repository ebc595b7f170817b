"""Years of weekly evenings of partner dominoes, written to the database in bulk."""

import datetime
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from django.db import connection
from django.db.models import Model

from league.models import (
    Attendance,
    Club,
    ClubSession,
    Entry,
    EntryPlayer,
    Match,
    Player,
    Round,
    Scoresheet,
    Season,
    Seat,
    Side,
    Stage,
    StageEntry,
    Tournament,
)
from league.queries.access import SYSTEM
from league.services.clubs import create_club
from league.services.players import PlayerDetails, add_players
from league.services.stages import StagePlan
from league.services.tournaments import create_tournament

GAME, OPTIONS = "domino", {"partners": True, "scoring": "collect", "target": 100}
PLAYERS, ROUNDS = 500, 5
FIRST_EVENING = datetime.datetime(2016, 1, 7, 19, tzinfo=datetime.UTC)


class LargeClub:
    """The same season always has the same players and results, whatever came before it."""

    def __init__(self, evenings: int, tables: int) -> None:
        self.evenings, self.tables = evenings, tables
        self.club: Club = create_club("A large club", by=SYSTEM)
        people = [PlayerDetails(f"Player {number}") for number in range(PLAYERS)]
        self.players: list[Player] = add_players(self.club, people, by=SYSTEM)
        self.ids: Iterator[int] = count(1_000_000)
        self.unwritten: dict[type[Model], list[dict[str, object]]] = defaultdict(list)

    def add_season(self, year: int) -> Season:
        season = Season.objects.create(club=self.club, name=f"Year {year + 1}")
        rng = random.Random(year)
        for week in range(self.evenings):
            self._add_evening(
                season, FIRST_EVENING + datetime.timedelta(weeks=52 * year + week), rng
            )
        return season

    def new_tournament(self, session: ClubSession) -> Tournament:
        return create_tournament(
            self.club,
            name=str(session.date),
            game=GAME,
            options=OPTIONS,
            club_session=session,
            stages=[StagePlan("rotating_partners", {"rounds": ROUNDS})],
            by=SYSTEM,
        )

    def _add_evening(self, season: Season, start: datetime.datetime, rng: random.Random) -> None:
        session = ClubSession.objects.create(club=self.club, season=season, date=start.date())
        tournament = self.new_tournament(session)
        stage = tournament.stages.get()
        # The first player never misses an evening, so theirs is the longest history.
        present = [self.players[0], *rng.sample(self.players[1:], 4 * self.tables - 1)]
        entries = [(player.pk, next(self.ids)) for player in present]
        for seed, (player, entry) in enumerate(entries, start=1):
            self.add(Entry, id=entry, tournament=tournament.pk, seed=seed)
            self.add(StageEntry, stage=stage.pk, entry=entry, seed=seed)
            self.add(EntryPlayer, tournament=tournament.pk, entry=entry, player=player)
            self.add(Attendance, session=session.pk, player=player, status="present")
        for number in range(1, ROUNDS + 1):
            called = start + datetime.timedelta(minutes=30 * number)
            round_ = stage.rounds.create(tournament=tournament, number=number, published_at=called)
            seated = rng.sample(entries, len(entries))
            for table in range(self.tables):
                self._add_match(round_, table + 1, seated[4 * table : 4 * table + 4], rng)
        self._write()
        Stage.objects.filter(pk=stage.pk).update(status="finished", round_count=ROUNDS)
        Tournament.objects.filter(pk=tournament.pk).update(status="finished")

    def _add_match(
        self, round_: Round, table: int, seated: list[tuple[int, int]], rng: random.Random
    ) -> None:
        match, sides = next(self.ids), (seated[:2], seated[2:])
        totals = rng.sample([100 + rng.randrange(20), rng.randrange(100)], 2)
        confirmed = round_.published_at + datetime.timedelta(seconds=900 + rng.randrange(600))
        at = connection.ops.adapt_datetimefield_value(confirmed)
        self.add(
            Match,
            id=match,
            club=self.club.pk,
            tournament=round_.tournament_id,
            round=round_.pk,
            table=table,
            game=GAME,
            game_version=1,
            options=json.dumps(round_.tournament.options),
            status="finished",
            sheet=match,
            played_at=at,
        )
        self.add(
            Scoresheet,
            id=match,
            match=match,
            number=1,
            written=json.dumps({"totals": totals}),
            totals=json.dumps(totals),
            places="[1, 2]" if totals[0] > totals[1] else "[2, 1]",
            lineup=json.dumps([[entry for _player, entry in side] for side in sides]),
            is_complete=True,
            is_confirmed=True,
            created_at=at,
        )
        for index, seats in enumerate(sides):
            self.add(Side, id=(side := next(self.ids)), match=match, index=index)
            for position, (player, entry) in enumerate(seats):
                self.add(Seat, side=side, position=position, player=player, entry=entry)

    def add(self, model: type[Model], **values: object) -> None:
        self.unwritten[model].append(values)

    def _write(self) -> None:
        """In plain SQL, as making a million model instances would take minutes."""
        for model, rows in self.unwritten.items():
            fields = model._meta.concrete_fields
            blank = {x.name: x.get_db_prep_save(x.get_default(), connection) for x in fields}
            columns = ", ".join(connection.ops.quote_name(x.column) for x in fields)
            marks = ", ".join(["%s"] * len(fields))
            with connection.cursor() as cursor:
                cursor.executemany(
                    f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})",
                    [tuple((blank | row).values()) for row in rows],
                )
        self.unwritten.clear()
