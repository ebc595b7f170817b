"""What a service says has happened. `league.consequences` lists what follows from each event."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.db import transaction

from league.models import Match, Round, Stage, Tournament
from league.queries.access import Actor
from league.queries.draw_input import TakenCut
from league.queries.results.writers import Writer


class Event:
    pass


@dataclass
class Fallout:
    """The later matches that a result reached, each as it was before."""

    rerouted: dict[int, Match] = field(default_factory=dict)  # someone else sits there now
    voided: dict[int, Match] = field(default_factory=dict)  # and what was played no longer counts


@dataclass(frozen=True, kw_only=True)
class MatchChanged(Event):
    """It has a new status or sheet. On its own this is the site's doing, such as a void match."""

    matches: Sequence[Match]  # one, except in an import
    had_result: bool = False


@dataclass(frozen=True, kw_only=True)
class SheetSaved(MatchChanged):
    """Someone wrote down a hand or reported a result, which doesn't count yet."""

    by: Writer


@dataclass(frozen=True, kw_only=True)
class ResultConfirmed(SheetSaved):
    stage: Stage | None
    cuts_before: Sequence[TakenCut] = ()
    fallout: Fallout = field(default_factory=Fallout)  # the handlers fill it in


@dataclass(frozen=True, kw_only=True)
class ResultCorrected(ResultConfirmed):
    """A result that counted was replaced, perhaps by a sheet that isn't complete."""


@dataclass(frozen=True, kw_only=True)
class ResultsImported(ResultConfirmed):
    stage: Stage
    round_numbers: Sequence[int]


@dataclass(frozen=True)
class MatchForfeited(Event):
    """An entry left the tournament before this match was over."""

    match: Match


@dataclass(frozen=True)
class RoundPublished(Event):
    rounds: Sequence[Round]  # one, except in a bracket
    by: Actor


@dataclass(frozen=True)
class EntriesChanged(Event):
    """Who is in the next draw has changed, or what it must allow for, such as a seed or a bye."""

    tournament: Tournament


@dataclass(frozen=True)
class HistoryChanged(Event):
    """Past results were deleted, or moved to another day or another player."""

    club_id: int
    game: str | None = None  # None for every game


@dataclass(frozen=True)
class TournamentChanged(Event):
    """The last event of every change to a tournament."""

    tournament: Tournament


E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Consequence:
    events: tuple[type[Event], ...]
    handlers: Sequence[Callable[[Any], None]]


def after(*events: type[E], do: Sequence[Callable[[E], None]]) -> Consequence:
    """It holds for exactly these types, so that an event's consequences can be read off a list."""
    return Consequence(events, do)


_consequences: list[Consequence] = []


def use_consequences(consequences: Sequence[Consequence]) -> None:
    """The app hands them over as it starts, since the handlers import the services."""
    _consequences[:] = consequences


def emit(event: Event) -> None:
    """Runs the event's handlers now. They stand or fall with the caller's transaction."""
    if not transaction.get_connection().in_atomic_block:
        raise transaction.TransactionManagementError("An event needs a transaction.")
    matching = [each for each in _consequences if type(event) in each.events]
    if not matching:
        raise ImproperlyConfigured(f"Nothing follows from {type(event).__name__}.")
    for consequence in matching:
        for handler in consequence.handlers:
            handler(event)
