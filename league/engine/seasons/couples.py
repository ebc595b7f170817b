"""A season retold with couples in the place of players, so that the same sums rank them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from league.engine.seasons.records import (
    Bonus,
    Meeting,
    Participation,
    PlayedRound,
    Roster,
    Turnout,
)

Couple = tuple[int, ...]
Together = dict[int, tuple[Participation, list[PlayedRound]]]  # by player


class Couples:
    """Those that are `named` or, if none are, every two who played as one entry or loose side.

    A couple takes the place of a player under its number in `players`.
    """

    def __init__(self, meetings: Sequence[Meeting], named: Sequence[Couple]) -> None:
        sides = [list(_sides(meeting)) for meeting in meetings]
        found = {tuple(sorted(side)) for each in sides for side in each if len(side) == 2}
        self.players = dict(enumerate(sorted(named or found), start=1))
        self._are_named = bool(named)
        self._of: dict[int, set[int]] = defaultdict(set)
        for index, couple in self.players.items():
            for player in couple:
                self._of[player].add(index)
        self.meetings = [self._meeting(*each) for each in zip(meetings, sides, strict=True)]

    def bonuses(self, given: Sequence[Bonus]) -> list[Bonus]:
        return [replace(each, player=couple) for each in given for couple in self._of[each.player]]

    def roster(self, of_players: Roster) -> Roster:
        """A couple is in the higher of its players' classes."""
        classes = {
            index: min(own)
            for index, couple in self.players.items()
            if (own := [of_players.classes[x] for x in couple if x in of_players.classes])
        }
        return Roster(classes)

    def _meeting(self, meeting: Meeting, sides: list[Together]) -> Meeting:
        outings: dict[int, dict[object, Participation]] = defaultdict(dict)
        for side in sides:
            for couple in self._earning(side):
                own = [side[player] for player in self.players[couple] if player in side]
                outing = own[0][0]
                plays = [
                    same[0]._replace(penalty=sum(each.penalty for each in same))
                    for same in zip(*(plays for _outing, plays in own), strict=False)
                ]
                key = (outing.tournament, outing.game, outing.tournament and outing.entry)
                known = outings[couple].get(key, outing._replace(plays=()))
                outings[couple][key] = known._replace(plays=(*known.plays, *plays))
        turnouts = {}
        for couple in sorted({index for player in meeting for index in self._of[player]}):
            listed = [meeting[player] for player in self.players[couple] if player in meeting]
            played, guest = tuple(outings[couple].values()), any(x.guest for x in listed)
            excused = not played and any(each.excused for each in listed)
            if played or excused or (len(listed) > 1 and not any(x.outings for x in listed)):
                turnouts[couple] = Turnout(played, excused, guest)
        return turnouts

    def _earning(self, side: Together) -> set[int]:
        """A named couple also earns what one of them does with somebody else."""
        each = [self._of[player] for player in side]
        if self._are_named:
            return set().union(*each)
        return each[0] & each[1] if len(each) == 2 else set()


def _sides(meeting: Meeting) -> Iterator[Together]:
    """Who shared each match or bye. Partners who were drawn are two entries, and share nothing."""
    found: dict[object, Together] = defaultdict(dict)
    for player, turnout in meeting.items():
        for outing in turnout.outings:
            for play in outing.plays:
                entry = outing.tournament and outing.entry
                side = found[outing.tournament, entry, play.match, play.side]
                side.setdefault(player, (outing, []))[1].append(play)
    yield from found.values()
