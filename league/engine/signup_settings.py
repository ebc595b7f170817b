"""Whether and how people can sign up for a tournament."""

from typing import Annotated

from pydantic import AwareDatetime, BeforeValidator, Field, ValidationInfo, field_validator

from gameplugins.contract import N_, InvalidInput, _
from gameplugins.contract.values import Values
from league.engine.settings import MAX_ENTRIES

_ON_ONE_LINE = BeforeValidator(lambda x: " ".join(x.split()) if isinstance(x, str) else x)
Question = Annotated[str, Field(max_length=200), _ON_ONE_LINE]
Category = Annotated[str, Field(max_length=40), _ON_ONE_LINE]


class SignupSettings(Values):
    open: bool = Field(False, title=N_("People can sign up"))
    limit: int | None = Field(None, ge=1, le=MAX_ENTRIES, title=N_("Places"))
    closes_at: AwareDatetime | None = Field(None, title=N_("Sign-up closes"))
    needs_approval: bool = Field(False, title=N_("An organiser approves each sign-up"))
    questions: tuple[Question, ...] = Field((), max_length=5, title=N_("Questions to ask"))
    categories: tuple[Category, ...] = Field(
        (), max_length=20, title=N_("Categories to choose from")
    )

    @field_validator("questions", "categories")
    @classmethod
    def _distinct_lines(cls, lines: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        for index, line in enumerate(lines):
            if not line:
                raise InvalidInput(_("Enter text."), index)
            if "," in line and info.field_name == "categories":  # an entry would get two
                raise InvalidInput(_("A category's name can't have a comma."), index)
            if line in lines[:index]:
                raise InvalidInput(_("This is in the list twice."), index)
        return lines
