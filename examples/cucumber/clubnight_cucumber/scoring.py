"""All that a tournament at real tables needs."""

from typing import Annotated

from pydantic import Field

from gameplugins.contract import N_, Direction, Game, Hand, InvalidInput, Options, _


class CucumberOptions(Options):
    target: int = Field(default=30, ge=1, le=200, title=N_("Play to"))
    hand_size: int = Field(default=7, ge=1, le=7, title=N_("Cards each"))


class CucumberHand(Hand):
    points: tuple[Annotated[int, Field(ge=0, le=13)], ...] = Field(title=N_("Penalty points"))


class CucumberScoring(Game[CucumberOptions, CucumberHand]):
    key = "cucumber"
    version = 1
    name = N_("Cucumber")
    rules = N_(
        "There are four cards each of 1 to 13. In turn, lay a card at least as high as any in the "
        "trick, or else your lowest. The last of the highest cards takes the trick and leads."
        "\n\n"
        "Whoever takes the last trick gets the value of their card as penalty points. When someone "
        "reaches the target, the lowest total wins."
    )
    credits = N_("A simplified form of a traditional card game.")
    players = range(2, 7)
    options_type = CucumberOptions
    hand_type = CucumberHand

    def score_hand(self, options: CucumberOptions, hand: CucumberHand) -> tuple[int, ...]:
        if sum(points > 0 for points in hand.points) != 1:
            raise InvalidInput(_("Exactly one player takes the last trick."), "points")
        return hand.points

    def direction(self, options: CucumberOptions) -> Direction:
        return Direction.LOWEST

    def target(self, options: CucumberOptions) -> int:
        return options.target
