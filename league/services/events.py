"""What a service says has happened. `league.consequences` lists what follows from each event."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.core.exceptions import ImproperlyConfigured
from django.db import transaction

from league.models import Entry, Match, Round, Seat, Side, Stage, Tournament
from league.queries.access import Actor
from league.queries.draw_input import TakenCut
from league.queries.results.writers import Writer


class Event:
    pass


@dataclass
class LaterMatches:
    """Those that a result reached, each as it was before."""

    rerouted: dict[int, Match] = field(default_factory=dict)  # someone else sits there now
    voided: dict[int, Match] = field(default_factory=dict)  # and what was played no longer counts


# These three only say what kinds of event carry. They are never emitted themselves.


@dataclass(frozen=True, kw_only=True)
class MatchEvent(Event):
    matches: Sequence[Match]  # one, except in an import or a corrected line-up
    had_result: bool = False


@dataclass(frozen=True, kw_only=True)
class SheetEvent(MatchEvent):
    by: Writer


@dataclass(frozen=True, kw_only=True)
class ResultEvent(SheetEvent):
    stage: Stage | None
    cuts_before: Sequence[TakenCut] = ()
    later: LaterMatches = field(default_factory=LaterMatches)  # the handlers fill it in


class MatchChanged(MatchEvent):
    """A new status or sheet that nobody wrote down, such as a walkover or a void match."""


class FixtureMoved(MatchEvent):
    """It has its result, and its games now count on another date."""


class CardGamesWritten(MatchEvent):
    """Matches of one game were made from the cards that are now confirmed."""


class SheetSaved(SheetEvent):
    """Someone wrote down a hand or reported a result, which doesn't count yet."""


class ResultConfirmed(ResultEvent):
    pass


class ResultCorrected(ResultEvent):
    """A result that counted was replaced, perhaps by a sheet that isn't complete."""


class LineupCorrected(ResultEvent):
    """Two entries changed places in a published round, at one match or at two."""


@dataclass(frozen=True, kw_only=True)
class ResultsImported(ResultEvent):
    stage: Stage
    round_numbers: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class EveningsImported(MatchEvent):
    """Results of tournaments that nobody is playing, which have no tables or drafts to move."""

    evenings: Sequence[ResultsImported]


class PlaysImported(MatchEvent):
    """Of any number of games, and outside any tournament or session."""


@dataclass(frozen=True)
class MatchForfeited(Event):
    """An entry left the tournament before this match was over."""

    match: Match


@dataclass(frozen=True)
class ForfeitUndone(Event):
    """The entry is back, and the match is to be played after all."""

    match: Match
    side: Side


@dataclass(frozen=True)
class SeatsHandedOver(Event):
    """Someone else sits there now, in matches that are still to end."""

    seats: Sequence[Seat]  # as they were


@dataclass(frozen=True)
class RoundPublished(Event):
    rounds: Sequence[Round]  # one, except in a bracket
    by: Actor


@dataclass(frozen=True)
class RoundsTakenBack(Event):
    """They were published, and are about to be deleted."""

    tournament: Tournament
    rounds: Sequence[Round]


@dataclass(frozen=True)
class EntriesChanged(Event):
    """Who is in the next draw has changed, or what it must allow for, such as a seed or a bye."""

    tournament: Tournament


@dataclass(frozen=True)
class EntriesArrived(Event):
    """They are new or back, and already belong to the stage that is running, if one is."""

    tournament: Tournament
    entries: Sequence[Entry]


@dataclass(frozen=True)
class EntryRemoved(Event):
    """It has lost its players, and is deleted once the handlers have run."""

    entry: Entry
    players: Sequence[int]  # ids


@dataclass(frozen=True)
class HistoryChanged(Event):
    """Past results were deleted, or moved to another day or another player."""

    club_id: int
    game: str | None = None  # None for every game


@dataclass(frozen=True)
class TournamentChanged(Event):
    """The last event of any change that could move a tournament on."""

    tournament: Tournament


@dataclass(frozen=True)
class TournamentFinished(Event):
    tournament: Tournament


@dataclass(frozen=True)
class TournamentReopened(Event):
    """It was finished, and has something to play again."""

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
    """`league.apps` hands them over at the start, since the handlers import the services."""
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
