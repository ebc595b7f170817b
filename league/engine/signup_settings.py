"""Whether and how people can sign up for a tournament."""

from pydantic import AwareDatetime, Field, ValidationInfo, field_validator

from gameplugins.contract import N_, InvalidInput, _
from gameplugins.contract.values import Values
from league.engine.settings import MAX_ENTRIES

LONGEST = {"questions": 200, "categories": 40}


class SignupSettings(Values):
    open: bool = Field(False, title=N_("People can sign up"))
    limit: int | None = Field(None, ge=1, le=MAX_ENTRIES, title=N_("Places"))
    closes_at: AwareDatetime | None = Field(None, title=N_("Sign-up closes"))
    needs_approval: bool = Field(False, title=N_("An organiser approves each sign-up"))
    questions: tuple[str, ...] = Field((), max_length=5, title=N_("Questions to ask"))
    categories: tuple[str, ...] = Field((), max_length=20, title=N_("Categories to choose from"))

    @field_validator("questions", "categories")
    @classmethod
    def _distinct_lines(cls, given: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        lines = tuple(" ".join(each.split()) for each in given)
        most = LONGEST[str(info.field_name)]
        for index, line in enumerate(lines):
            if not line:
                raise InvalidInput(_("Enter text."), index)
            if len(line) > most:
                message = _("Use at most %(max_length)s characters.")
                raise InvalidInput(message % {"max_length": most}, index)
            if "," in line and info.field_name == "categories":  # an entry would get two
                raise InvalidInput(_("A category's name can't have a comma."), index)
            if line in lines[:index]:
                raise InvalidInput(_("This is in the list twice."), index)
        return lines
