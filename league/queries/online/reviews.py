"""What the choices of a finished match cost. It is for whoever may see its replay by now."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from gameplugins import reviews
from gameplugins.contract import View
from gameplugins.reviews import Choice
from league.errors import Conflict
from league.models import Match, PlayState, Review
from league.queries.games import find_game
from league.queries.online.replays import Replay, replay_of
from league.queries.online.seats import seat_names


@dataclass(frozen=True)
class SeatAccuracy:
    seat: int
    name: str  # after a substitution, of all who made its choices
    accuracy: float | None
    choices: int
    mistakes: int


class MatchReview:
    """Only figures and moves are stored. The names are those of today."""

    def __init__(self, match: Match, stored: Review) -> None:
        self.match, self.replay = match, Replay(match, stored.play)
        self.moves, self.is_complete = stored.moves, stored.moves == stored.play.seq
        self.choices = [Choice(**each) for each in stored.choices]
        self.mistakes = reviews.mistakes(self.choices)

    @cached_property
    def seats(self) -> list[SeatAccuracy]:
        return [self._of_seat(*each) for each in enumerate(seat_names(self.match))]

    def names_at(self, choice: Choice) -> list[str]:
        return self.replay.narration.names(choice.seq + 1)

    def views_at(self, choices: Sequence[Choice]) -> dict[int, View]:
        """By `seq`: what the player saw."""
        return self.replay.seat_views({choice.seq: choice.seat for choice in choices})

    def _of_seat(self, seat: int, name: str) -> SeatAccuracy:
        own = [choice for choice in self.choices if choice.seat == seat]
        names = dict.fromkeys(self.names_at(choice)[seat] for choice in own)
        mistakes = sum(choice.seat == seat for choice in self.mistakes)
        accuracy = reviews.accuracy(own, seat)
        return SeatAccuracy(seat, " / ".join(names) or name, accuracy, len(own), mistakes)


def has_reviews(match: Match) -> bool:
    """Whether its game judges moves, and is still the version that was played."""
    game = find_game(match.game)
    if game is None or game.play is None or game.version != match.game_version:
        return False
    return game.play.judges_moves


def play_to_review(match: Match) -> PlayState:
    """Raises `Conflict` as the replay does, and for a game that gives no reviews."""
    replay = replay_of(match)
    if not replay.has_views:
        message = _("The game has changed or gone since this match, so there is no review.")
        raise Conflict("no_review", message)
    if not has_reviews(match):
        raise Conflict("no_review", _("This game doesn't judge moves, so there is no review."))
    return replay.play


def review_of(match: Match, play: PlayState) -> MatchReview | None:
    """`play` is from `play_to_review`. None until it has been worked out."""
    stored = Review.objects.filter(play=play).select_related("play").first()
    return MatchReview(match, stored) if stored else None
