"""How a fixture is won: by most games of a card, or by being the first to a number of them."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, StrictInt

from gameplugins.contract import N_, Exact, Game, Hand, InvalidInput, Length, Options, Score, _
from gameplugins.contract.values import Values

MAX_GAMES = 99


class CardPart(Values):
    """Games of one kind on a team's card, such as its six singles."""

    name: str = Field(min_length=1, max_length=40, title=N_("Name"))
    players: int = Field(1, ge=1, le=2, title=N_("Players a side"))
    count: int = Field(1, ge=1, le=MAX_GAMES, title=N_("Games"))
    game: str | None = Field(None, title=N_("Game"))
    options: dict[str, Any] = Field(default_factory=dict, title=N_("Game options"))
    best_of: int | None = Field(None, ge=1, le=MAX_GAMES, title=N_("Best of"))
    most_per_player: int | None = Field(
        None, ge=1, le=MAX_GAMES, title=N_("Most that one player plays")
    )


class CardLine(Hand):
    """One game of a fixture, in the order of the card. Pairs of figures have home first."""

    players: tuple[tuple[StrictInt, ...], tuple[StrictInt, ...]] = ((), ())
    winner: Annotated[StrictInt, Field(ge=0, le=1)] | None = None  # None for a draw
    score: tuple[Exact, Exact] | None = None  # in games won, where this one is a best-of
    forfeit: bool = False  # with no winner, neither team filled it
    pending: bool = False  # still to be played, on a card that is saved for later


class FixtureRule(Options):
    """With neither a card nor `best_of`, any score stands, as in a football league."""

    card: tuple[CardPart, ...] = ()
    best_of: int | None = None

    @property
    def games(self) -> int | None:
        """The most that are played."""
        return sum(part.count for part in self.card) or self.best_of

    @property
    def takes_a_card(self) -> bool:
        """Its games come from its own sheet. A best-of's sheet comes from its games."""
        return bool(self.card) or self.best_of is None


class GamesWon(Game[FixtureRule, CardLine]):
    """Scores a fixture's own match. It is no plugin, and the only game without a key."""

    key = ""
    version = 1
    name = N_("Fixture")
    rules = ""
    players = range(2, 3)
    options_type = FixtureRule
    hand_type = CardLine

    def score_hand(self, options: FixtureRule, hand: CardLine) -> Sequence[Score]:
        return [int(hand.winner == side) for side in (0, 1)]

    def length(self, options: FixtureRule) -> Length:
        return Length.UNTIL_OVER if options.games else Length.OPEN

    def is_over(self, options: FixtureRule, totals: Sequence[Score], hands_played: int) -> bool:
        if options.best_of and not options.card:
            return max(totals) > options.best_of // 2
        return hands_played >= (options.games or 1)

    def check_totals(self, options: FixtureRule, totals: Sequence[Score], *, stopped: bool) -> None:
        if min(totals) < 0:
            raise InvalidInput(_("A score can't be less than 0."))
        if options.games and sum(totals) > options.games:
            message = _("This fixture has only %(games)s games.")
            raise InvalidInput(message % {"games": options.games})
        if options.games and any(total.denominator != 1 for total in totals):
            raise InvalidInput(_("Count the games in whole numbers."))
        needed = (options.best_of or 1) // 2 + 1
        if not (options.takes_a_card or stopped) and max(totals) != needed:
            message = _("The winner of a best of %(games)s has won exactly %(needed)s games.")
            raise InvalidInput(message % {"games": options.best_of, "needed": needed})


GAMES_WON = GamesWon()
