"""A hand type unlike any built-in game's still gets a form."""

from typing import Literal

from pydantic import Field

from gameplugins.contract import Hand
from league.web.results.hand_form import HandForm


class Deal(Hand):
    tricks: tuple[int, ...]
    doubled: tuple[bool, ...]
    bid: tuple[Literal["pass", "solo"], ...]
    bonus: tuple[int, ...] | None = None
    trumps: Literal["hearts", "spades"]
    stake: int = 1
    dealer: int = Field(json_schema_extra={"x-side": True})


def test_every_kind_of_field_comes_back_typed_and_can_be_shown_again():
    typed = {
        **{"tricks.0": "9", "tricks.1": "4", "doubled.1": "on", "bid.0": "solo", "bid.1": "pass"},
        **{"trumps": "spades", "dealer": "0"},
    }
    form = HandForm(Deal, ["Ada", "Mei"], {f"hand-{name}": each for name, each in typed.items()})

    assert form.is_valid()
    hand = Deal.parse(form.hand)
    assert hand == Deal(
        tricks=(9, 4), doubled=(False, True), bid=("solo", "pass"), trumps="spades", dealer=0
    )
    again = HandForm(Deal, ["Ada", "Mei"], current=hand.as_json())
    assert [box.value() for box in again.columns[2].boxes] == ["solo", "pass"]
    assert [field.value() for field in again.extras] == ["spades", 1, 0]
