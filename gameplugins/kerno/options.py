"""Kerno's options, and what a scorer writes down."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from gameplugins.contract import N_, Hand, Options
from gameplugins.kerno.deck import Deck, read_deck

STARTING_CHIPS = 20
HAND_SIZE = 5
MIDDLE_SIZE = 8
RETHROWS = 2
BONUS = 5
MOST_TURNS = 200


class KernoOptions(Options):
    cards_to_end: int = Field(
        default=5,
        ge=1,
        le=20,
        title=N_("Cards to end the game"),
        description=N_("The first player to lay this many ends the game, and gets 5 extra points."),
        json_schema_extra={"x-suggestions": [3, 5, 7]},
    )
    steal: bool = Field(
        default=False,
        title=N_("Stealing"),
        description=N_("Instead of claiming, the buyer may take a card that another player laid."),
    )
    secret_chips: bool = Field(
        default=False,
        title=N_("Secret chips"),
        description=N_("Nobody sees how many chips the others have."),
    )
    overbid: Literal["refuse", "cards"] = Field(
        default="refuse",
        title=N_("Bidding more than you have"),
        description=N_("At a real table, whoever bids too much always pays the rest in cards."),
        json_schema_extra={
            "x-labels": {
                "refuse": N_("Refuse the bid"),
                "cards": N_("Pay the rest with laid cards"),
            },
            "x-online": True,
        },
    )
    deck: str = Field(
        default="",
        max_length=30_000,
        title=N_("Deck"),
        description=N_(
            "Leave empty for Clubnight's own deck. For another, paste CSV text with the headings "
            "dice and points, then a row per card, such as 1122,8. Letters stand for any face: "
            "AABB is any two different pairs."
        ),
        json_schema_extra={"x-multiline": True, "x-online": True},
    )

    @field_validator("deck")
    @classmethod
    def _readable(cls, text: str) -> str:
        text = text if text.strip() else ""
        read_deck(text)
        return text

    @property
    def points(self) -> Deck:
        return read_deck(self.deck)


Figures = tuple[Annotated[int, Field(ge=0, le=9999)], ...]


class KernoHand(Hand):
    card_points: Figures = Field(
        title=N_("Card points"), description=N_("The sum of the laid cards, without the bonus.")
    )
    chips: Figures = Field(title=N_("Chips"), description=N_("The chips left at the end."))
    highest_card: Figures = Field(
        title=N_("Highest card"),
        description=N_("The points of the best laid card, or 0 for none. It settles a tie."),
    )
    ended_by: int | None = Field(
        default=None,
        title=N_("Laid the last card"),
        description=N_("This player gets 5 extra points. Leave empty if the game was stopped."),
        json_schema_extra={"x-side": True},
    )
