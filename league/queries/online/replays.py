"""A finished match, step by step, with all hands open."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from gameplugins import playout
from gameplugins.contract import Event, Move, Step, View
from league.errors import Conflict
from league.models import Match, Mode, PlayState
from league.queries.games import match_ruleset, plugin_guard
from league.queries.online.game_rules import rules_of, version_of
from league.queries.online.narration import HostLine, Narration
from league.queries.online.seats import play_of
from league.queries.online.views import NumberedEvent, is_open, seed_hash


@dataclass(frozen=True)
class ReplayStep:
    seq: int  # moves made; step 0 is the set-up, which has no seat, move or origin
    happenings: Sequence[NumberedEvent]
    host_lines: Sequence[HostLine]
    seat: int | None = None
    move: Move | None = None
    origin: str | None = None  # one of `models.online.Move.Origin`

    @property
    def events(self) -> list[Event]:
        return [each.event for each in self.happenings]


class Replay:
    """The steps come from the stored log, so they outlive the game's version. Views don't."""

    def __init__(self, match: Match, play: PlayState) -> None:
        self.match, self.play = match, play
        self.seed, self.seed_hash = play.secret, seed_hash(play)
        self.narration = Narration(match, play)
        self.has_views = match.game_version == play.state_version == version_of(match.game)

    @cached_property
    def steps(self) -> list[ReplayStep]:
        hosts = self.narration.host_lines_at
        opening = [NumberedEvent(0, event) for event in self.play.opening_events]
        steps = [ReplayStep(0, opening, hosts(0))]
        for row in self.play.moves.all():
            seq = row.seq + 1
            happenings = [NumberedEvent(seq, event) for event in row.events]
            steps.append(ReplayStep(seq, happenings, hosts(seq), row.seat, row.move, row.origin))
        return steps

    def view_after(self, seq: int) -> View | None:
        """All hands open, after this many moves. None if the game has changed since."""
        if not self.has_views or not 0 <= seq < len(self.steps):
            return None
        played_again = self.played_again()
        with plugin_guard(self.match.game, secret=True):
            return rules_of(self.match.game).open_view(next(islice(played_again, seq, None)).state)

    def seat_views(self, seats: Mapping[int, int]) -> dict[int, View]:
        """For each number of moves made, what the seat that is given for it saw then."""
        rules, steps = rules_of(self.match.game), self.played_again()
        with plugin_guard(self.match.game, secret=True):
            needed = enumerate(islice(steps, max(seats, default=-1) + 1))
            return {seq: rules.view(step.state, seats[seq]) for seq, step in needed if seq in seats}

    def played_again(self) -> Iterator[Step[Any]]:
        """From the secret and the moves alone."""
        moves = [(s.seat, s.move) for s in self.steps if s.seat is not None and s.move is not None]
        rules, options = rules_of(self.match.game), match_ruleset(self.match).options
        return playout.replay(rules, options, self.play.seating, bytes.fromhex(self.seed), moves)


def replay_of(match: Match) -> Replay:
    """Raises `Conflict` until every match that shares its deals has ended."""
    play = play_of(match)
    if play is None and match.mode == Mode.ONLINE and match.status in Match.STILL_OUT:
        raise Conflict("no_replay", _("The replay opens when the match has ended."))
    if play is None or not play.state:
        raise Conflict("no_replay", _("This match has not been played online."))
    if play.is_under_way:
        raise Conflict("replay_not_ready", _("The replay opens when the match has ended."))
    if not is_open(play):
        message = _("Other tables play the same deals, so the replay opens when the round is over.")
        raise Conflict("replay_not_ready", message)
    return Replay(match, play)
