"""Points for a win, a draw and a loss, as leagues of two sides give them."""

from typing import Any, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from gameplugins.contract import N_, Exact, InvalidInput, _
from gameplugins.contract.values import Values


class ResultPoints(Values):
    win: Exact = Field(title=N_("Points for a win"))
    draw: Exact = Field(title=N_("Points for a draw"))
    loss: Exact = Field(title=N_("Points for a loss"))
    per_score: Exact | None = Field(
        None,
        title=N_("Extra points for each point scored"),
        description=N_("Multiplied by the side's own game score, whether it wins or loses."),
    )
    near_loss: Exact | None = Field(
        None,
        title=N_("Points for a near loss"),
        description=N_("In place of the points for a loss."),
    )
    near_margin: Exact | None = Field(
        None,
        title=N_("Margin of a near loss"),
        description=N_("A loss by this much or less is a near loss."),
    )

    @model_validator(mode="after")
    def _better_results_pay_more(self) -> Self:
        if self.draw > self.win:
            raise InvalidInput(_("A draw can't be worth more than a win."), "draw")
        if self.loss > self.draw:
            raise InvalidInput(_("A loss can't be worth more than a draw."), "loss")
        if (self.near_loss is None) != (self.near_margin is None):
            missing = "near_loss" if self.near_loss is None else "near_margin"
            raise InvalidInput(_("A near loss needs both its points and its margin."), missing)
        if self.near_loss is not None and not self.loss <= self.near_loss <= self.win:
            message = _("A near loss is worth at least a loss, and at most a win.")
            raise InvalidInput(message, "near_loss")
        if self.near_margin is not None and self.near_margin < 0:
            raise InvalidInput(_("Enter %(ge)s or more.") % {"ge": 0}, "near_margin")
        return self

    @model_serializer(mode="wrap")
    def _only_what_was_given(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if value is not None}
