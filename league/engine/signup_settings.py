"""Whether and how people can sign up for a tournament."""

from pydantic import AwareDatetime, Field

from gameplugins.contract import N_
from gameplugins.contract.values import Values
from league.engine.settings import MAX_ENTRIES


class SignupSettings(Values):
    open: bool = Field(False, title=N_("People can sign up"))
    limit: int | None = Field(None, ge=1, le=MAX_ENTRIES, title=N_("Places"))
    closes_at: AwareDatetime | None = Field(None, title=N_("Sign-up closes"))
    needs_approval: bool = Field(False, title=N_("An organiser approves each sign-up"))
    questions: tuple[str, ...] = Field((), max_length=5, title=N_("Questions to ask"))
    categories: tuple[str, ...] = Field((), max_length=20, title=N_("Categories to choose from"))
