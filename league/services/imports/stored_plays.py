"""Recognises the plays of a log that the club already has."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence

from league.files import PlayRow
from league.models import Match, Seat
from league.queries.sessions.planning import day_at
from league.services.imports.planning import Plan

UNDATED = "undated"  # in place of an identity, for a play that took the day of its import

Gathering = tuple[str, datetime.date | None, frozenset[int]]  # a game, a day, and who played


class StoredPlays:
    """By the exporting app's identity, or else by game, day and players.

    Scores are not compared, so a play that was corrected or struck out here is not added again.
    """

    def __init__(self, plan: Plan, plays: Sequence[PlayRow]) -> None:
        self.plan = plan
        loose = Match.objects.filter(club=plan.club, tournament=None)
        plan.read(lambda: list(loose.values_list("id", flat=True)))
        seated = defaultdict(set)
        seats = Seat.objects.filter(side__match__in=loose).exclude(player=None).order_by()
        for match, player in seats.values_list("side__match", "player").iterator():
            seated[match].add(player)

        named = {play.identity for play in plays} - {""}
        self.games: dict[str, str] = {}  # by identity
        self.unclaimed: Counter[Gathering] = Counter()
        fields = ("id", "game", "imported_as", "club_session__date", "played_at")
        for match, game, identity, day, played_at in loose.values_list(*fields).iterator():
            if identity in named:
                self.games[identity] = game
            elif identity == UNDATED:
                self.unclaimed[game, None, frozenset(seated[match])] += 1
            elif (day or played_at) and not (identity and named):
                day = day or day_at(plan.club, played_at)
                self.unclaimed[game, day, frozenset(seated[match])] += 1

    def has_identity(self, play: PlayRow) -> bool:
        return play.identity in self.games

    def game_of(self, plays: Sequence[PlayRow]) -> str | None:
        return next((self.games[x.identity] for x in plays if self.has_identity(x)), None)

    def claim(self, play: PlayRow, game: str) -> bool:
        """Whether it is stored. Each stored play stands for only one of the file's."""
        if self.has_identity(play):
            return True
        if play.identity:
            self.games[play.identity] = game
        people = (person for side in play.sides for person in side.players)
        gathering = game, play.date, frozenset(self.plan.roster.player_of(x).pk for x in people)
        self.unclaimed[gathering] -= 1
        return self.unclaimed[gathering] >= 0
