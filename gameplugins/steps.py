"""For rules that make a new state from an old one, in several steps."""

from collections.abc import Sequence
from typing import TypeVar

from gameplugins.contract import Event, Step

T = TypeVar("T")


def after(events: Sequence[Event], step: Step[T]) -> Step[T]:
    """The step, with these events before its own."""
    return Step(step.state, (*events, *step.events))


def changed(each_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*each_seat[:seat], value, *each_seat[seat + 1 :])
