"""How long work tells whoever is waiting how far it has come."""

from collections.abc import Callable

# Given what is done and the total, in a unit of the work's choosing. It is called often, so it
# must be cheap, and it must not write to the database.
Progress = Callable[[int, int], None]


def no_progress(done: int, total: int) -> None:
    """For when nobody is waiting."""
