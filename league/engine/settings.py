"""The settings that any stage takes. Each format adds its own."""

from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from gameplugins.contract import N_, InvalidInput, _
from league.engine.fixtures import MAX_GAMES, CardPart

# It is public under this module's path.
from league.engine.standings_settings import StandingsSettings as StandingsSettings

MAX_ENTRIES = 4096
MAX_ROUND_GAMES = 100
MAX_SQUAD = 200


class StageSettings(StandingsSettings):
    advance: int | None = Field(
        None,
        ge=1,
        le=MAX_ENTRIES,
        title=N_("How many go on"),
        description=N_("To the next stage, from all groups together. Leave empty for everyone."),
    )
    options: dict[str, Any] = Field(
        default_factory=dict,
        title=N_("Game options for this stage"),
        description=N_("Only those that differ from the tournament's, such as a longer final."),
    )
    games: tuple[str | None, ...] = Field(
        (),
        max_length=MAX_ROUND_GAMES,
        title=N_("Another game each round"),
        description=N_("A round with no game of its own plays the tournament's."),
    )
    round_minutes: int | None = Field(
        None,
        ge=1,
        le=1440,
        title=N_("Minutes a round"),
        description=N_("Left empty, rounds have no clock."),
    )
    play_by_days: int | None = Field(
        None,
        ge=1,
        le=365,
        title=N_("Days to play each round"),
        description=N_("For a cup that is not played in one sitting. The sides agree a time."),
    )
    first_table: int = Field(
        1,
        ge=1,
        le=10_000,
        title=N_("First table number"),
        description=N_("For when another event in the hall has the lower numbers."),
    )

    best_of: int | None = Field(
        None,
        ge=1,
        le=MAX_GAMES,
        title=N_("Best of"),
        description=N_("An odd number of matches for each meeting of two sides."),
    )
    longer_best_of: int | None = Field(
        None,
        ge=1,
        le=MAX_GAMES,
        title=N_("In the last rounds, best of"),
        description=N_("Left empty, they are as long as the others."),
    )
    longer_rounds: int = Field(
        1,
        ge=1,
        le=MAX_GAMES,
        title=N_("How many last rounds"),
        description=N_("In a knockout, 1 is the final, and 3 is from the quarter-finals."),
    )
    card: tuple[CardPart, ...] | None = Field(
        None, title=N_("The card"), description=N_("The games of a fixture between two teams.")
    )
    squad_limit: int | None = Field(
        None,
        ge=1,
        le=MAX_SQUAD,
        title=N_("Most players in a squad"),
        description=N_("Left empty, a team can have any number."),
    )

    @field_validator("best_of", "longer_best_of")
    @classmethod
    def _has_a_winner(cls, games: int | None) -> int | None:
        if games and games % 2 == 0:
            raise InvalidInput(_("Choose an odd number, so that one side wins most."))
        return games

    @model_validator(mode="after")
    def _last_rounds_are_longer(self) -> Self:
        if self.longer_best_of and self.card:
            message = _("A card says itself which of its games are a best-of.")
            raise InvalidInput(message, "longer_best_of")
        if self.longer_best_of and self.longer_best_of < (self.best_of or 1):
            message = _("The last rounds can't be shorter than the others.")
            raise InvalidInput(message, "longer_best_of")
        return self

    def why_not_scored(self, sides: int) -> str:
        if self.is_best_of and sides > 2:
            message = _("A best-of needs tables of two sides, not of %(sides)s.")
            return message % {"sides": sides}
        if self.card and sides > 2:
            return _("A card needs tables of two sides, not of %(sides)s.") % {"sides": sides}
        return super().why_not_scored(sides)

    def check_sides(self, sides: int) -> None:
        if self.is_best_of and sides > 2:
            setting = "best_of" if (self.best_of or 1) > 1 else "longer_best_of"
            raise InvalidInput(self.why_not_scored(sides), setting)
        if self.card and sides > 2:
            raise InvalidInput(self.why_not_scored(sides), "card")
        super().check_sides(sides)

    @property
    def is_best_of(self) -> bool:
        return max(self.best_of or 1, self.longer_best_of or 1) > 1

    def best_of_with(self, rounds_left: int | None) -> int | None:
        """The length of a meeting that has so many rounds after it, if that is known."""
        if not self.is_best_of:
            return None
        is_late = rounds_left is not None and rounds_left < self.longer_rounds
        return (self.longer_best_of if is_late else None) or self.best_of or 1

    @property
    def has_fixtures(self) -> bool:
        """Whether a meeting takes several games. Between teams it does, whatever this says."""
        return bool(self.card) or self.is_best_of

    @property
    def draws_partners(self) -> bool:
        """Whether single players enter a game of pairs."""
        return False

    def entries_per_side(self, seats_per_side: int) -> int:
        return seats_per_side if self.draws_partners else 1

    # Only some formats have these two settings, each with a default and a help text of its own.

    @property
    def chosen_table_size(self) -> int | None:
        return getattr(self, "table_size", None)

    @property
    def chosen_rounds(self) -> int | None:
        return getattr(self, "rounds", None)
