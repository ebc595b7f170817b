"""Telling this process's listeners at once that something has changed.

It is only a hint. What counts is in the database: the versions, and a play's `seq`.
"""

from collections.abc import Callable
from functools import partial
from typing import Literal

from django.db import transaction

Kind = Literal["match", "tournament"]
Listener = Callable[[Kind, int], None]

_listeners: list[Listener] = []


def subscribe(listener: Listener) -> Callable[[], None]:
    """Returns the function that ends the subscription. A listener must not block."""
    _listeners.append(listener)
    return partial(_listeners.remove, listener)


def announce(kind: Kind, id: int) -> None:
    """Call it inside the transaction. Listeners hear of it once that has committed."""

    def tell() -> None:
        for listener in tuple(_listeners):
            listener(kind, id)

    transaction.on_commit(tell, robust=True)
