"""Recognises the plays of a log that the club already has."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gameplugins.contract import Score
from league.engine.stored_results import stored_score
from league.files import PlayRow
from league.models import Match, Seat
from league.queries.sessions.planning import day_at
from league.services.imports.planning import Plan

UNDATED = "undated"  # in place of an identity, for a play that took the day of its import
MOST_COMPARED = 50  # of one game's plays with the same day and scores

Occasion = tuple[str, datetime.date | None]  # a game and a day
Totals = tuple[Score | None, ...]


class StoredPlay(NamedTuple):
    game: str
    sides: list[list[int]]  # the players who have a name
    totals: Totals


class StoredPlays:
    """By the exporting app's identity, or else by game, day and players.

    Scores are not compared, so a play that was corrected or struck out here is not added again.
    """

    def __init__(self, plan: Plan, plays: Sequence[PlayRow]) -> None:
        self.plan = plan
        loose = Match.objects.filter(club=plan.club, tournament=None)
        plan.read(lambda: list(loose.values_list("id", flat=True)))
        seated: dict[int, dict[int, list[int]]] = defaultdict(dict)
        seats = Seat.objects.filter(side__match__in=loose).order_by("side__index", "position")
        for match, side, player in seats.values_list("side__match", "side", "player").iterator():
            seated[match].setdefault(side, []).extend([player] if player else [])

        named = {play.identity for play in plays} - {""}
        self.identified: dict[str, StoredPlay] = {}
        self.alike: dict[tuple[Occasion, Totals], list[StoredPlay]] = defaultdict(list)
        self.unclaimed: Counter[tuple[Occasion, frozenset[int]]] = Counter()
        self.claimed: set[str] = set()  # identities, which a file may repeat
        fields = ("id", "game", "imported_as", "club_session__date", "played_at", "sheet__totals")
        for match, game, identity, day, played_at, totals in loose.values_list(*fields).iterator():
            sides = list(seated.pop(match, {}).values())
            play = StoredPlay(game, sides, tuple(map(stored_score, totals or [None] * len(sides))))
            if identity in named:
                self.identified[identity] = play
            elif identity == UNDATED:
                self._keep(play, None)
            elif (day or played_at) and not (identity and named):
                self._keep(play, day or day_at(plan.club, played_at))

    def _keep(self, play: StoredPlay, day: datetime.date | None) -> None:
        self.alike[(play.game, day), play.totals].append(play)
        self.unclaimed[(play.game, day), frozenset(x for side in play.sides for x in side)] += 1

    def has_identity(self, play: PlayRow) -> bool:
        return play.identity in self.identified

    def game_of(self, plays: Sequence[PlayRow], first_key: str) -> str:
        """For a game that was renamed. It has kept its `first_key`, and its plays."""
        own = (self.identified[x.identity].game for x in plays if self.has_identity(x))
        return next(own, first_key if any(self.like(x, first_key) for x in plays) else "")

    def like(self, play: PlayRow, game: str) -> list[StoredPlay]:
        """Those that it may be, whoever sat at them."""
        if self.has_identity(play):
            return [self.identified[play.identity]]
        totals = tuple(side.score for side in play.sides)
        totals = (None,) * len(totals) if None in totals else totals
        return self.alike.get(((game, play.date), totals), [])[:MOST_COMPARED]

    def claim(self, play: PlayRow, game: str) -> bool:
        """Whether it is stored. Each stored play stands for only one of the file's."""
        if self.has_identity(play) or play.identity in self.claimed:
            return True
        if play.identity:
            self.claimed.add(play.identity)
        people = (person for side in play.sides for person in side.players)
        gathering = (game, play.date), frozenset(self.plan.roster.player_of(x).pk for x in people)
        self.unclaimed[gathering] -= 1
        return self.unclaimed[gathering] >= 0
