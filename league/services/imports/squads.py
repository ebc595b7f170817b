"""Who played for whom on imported cards: the squads that follow, and what looks wrong."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.engine.card_limits import breaches
from league.engine.cards import SIDES, games_on
from league.engine.fixtures import CardLine, CardPart
from league.files import FixtureRow, GameRow
from league.files.errors import at_row
from league.files.fixtures.games import in_games_file
from league.models import SquadMember, Stage, Team
from league.services.imports.cards import Cards
from league.services.imports.planning import Plan
from league.services.imports.teams import TeamBook


class _Appearance(NamedTuple):
    team: Team
    date: datetime.date | None
    row: int


class Squads:
    """Players who have never been in a squad join their team's. Other squads are left alone."""

    def __init__(self, plan: Plan, stage: Stage, teams: TeamBook) -> None:
        self.plan = plan
        self.config = stage.config
        self.teams = teams
        self.appearances: dict[int, list[_Appearance]] = defaultdict(list)  # by player
        spells = SquadMember.objects.filter(team__club=plan.club)
        plan.read(lambda: list(spells.values_list("id", "joined_on", "left_on")))
        self.spells: dict[int, list[SquadMember]] = defaultdict(list)
        for spell in spells:
            self.spells[spell.player_id].append(spell)

    def take(self, cards: Cards, rows: Sequence[FixtureRow]) -> None:
        for fixture in sorted(rows, key=lambda row: row.date or datetime.date.min):
            if games := cards.games[fixture.row]:
                lines = [cards.line(game) for game in games]
                self._check_card(cards.rules[fixture.row].card, games, lines)
                self._note_appearances(fixture, games, lines)
        sizes: Counter[str] = Counter()
        for player, appearances in self.appearances.items():
            if self.spells[player]:
                self._check_spells(player, appearances)
            else:
                sizes[self._add_spells(player, appearances).name] += 1
        limit = self.config.squad_limit
        for team, size in sizes.items():
            if limit and size > limit:
                message = _("%(team)s fielded %(size)s players, and a squad has at most %(limit)s.")
                self.plan.report.warnings.append(
                    message % {"team": team, "size": size, "limit": limit}
                )

    def _check_card(
        self, card: Sequence[CardPart], games: Sequence[GameRow], lines: Sequence[CardLine]
    ) -> None:
        for game, place in zip(games, games_on(card, lines), strict=True):
            for oddity in _oddities(game, place.part.players):
                self._warn(game.row, oddity)
        for breach in breaches(card, lines, self.plan.roster.names):
            self._warn(games[breach.game].row, breach.message)

    def _note_appearances(
        self, fixture: FixtureRow, games: Sequence[GameRow], lines: Sequence[CardLine]
    ) -> None:
        """Of someone who is down for both teams, the card doesn't say where they belong."""
        last_first = list(zip(games, lines, strict=True))[::-1]
        rows = [
            {x: game.row for game, line in last_first for x in line.players[side]} for side in SIDES
        ]
        for side, team in enumerate(self.teams.teams_of(fixture)):
            for player, row in reversed(rows[side].items()):
                if player not in rows[1 - side]:
                    self.appearances[player].append(_Appearance(team, fixture.date, row))

    def _check_spells(self, player: int, appearances: Sequence[_Appearance]) -> None:
        for team, date, row in appearances:
            own = (spell for spell in self.spells[player] if spell.team_id == team.pk)
            if not any(date is None or spell.covers(date) for spell in own):
                message = _("%(player)s is not in the squad of %(team)s on that day.")
                self._warn(row, message % (self._named(player) | {"team": team}))
                break

    def _add_spells(self, player: int, appearances: Sequence[_Appearance]) -> Team:
        """A change of team that lasts is a transfer. Returns the team that they end up in."""
        starts = [next(run) for _team, run in groupby(appearances, lambda each: each.team.pk)]
        if len(starts) > 1:
            message = _("%(player)s has also played for %(team)s.")
            self._warn(starts[1].row, message % (self._named(player) | {"team": starts[0].team}))
        teams, days = {each.team.pk for each in starts}, {each.date for each in starts} - {None}
        if len(starts) > 1 and not len(teams) == len(days) == len(starts):
            times = Counter(each.team.pk for each in appearances)
            starts = [max(starts, key=lambda each: times[each.team.pk])]
        changes = [each.date for each in starts[1:]]
        for start, joined, left in zip(starts, [None, *changes], [*changes, None], strict=True):
            self.plan.rows.add(
                SquadMember, team_id=start.team.pk, player_id=player, joined_on=joined, left_on=left
            )
        return starts[-1].team

    def _named(self, player: int) -> dict[str, object]:
        return {"player": self.plan.roster.names[player]}

    def _warn(self, row: int, message: str) -> None:
        self.plan.report.warnings.append(in_games_file(at_row(row, message)))


def _oddities(game: GameRow, players: int) -> Iterator[str]:
    sizes = [len(side) for side in game.players]
    if game.winner is not None and not sizes[game.winner] and any(sizes):
        yield _("The side with no name has won this game.")
    if len({*sizes, players} - {0}) > 1:
        yield _("A side of this game has too few or too many players.")
