"""An import's refusals that name a row of its file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from league.errors import Conflict, InvalidInput, Refused
from league.files.errors import at_row


class BadRow(InvalidInput):
    row: int
    detail: dict[str, object]  # as a `Conflict` has


def bad_row(row: int, message: str, **detail: object) -> InvalidInput:
    error = BadRow(at_row(row, message))
    error.row, error.detail = row, detail
    return error


def conflict_in(row: int, code: str, message: str, **detail: object) -> Conflict:
    return Conflict(code, at_row(row, message), row=row, **detail)


def row_of(error: InvalidInput | Refused) -> int | None:
    """The file's row that an import was refused for, if it was for one."""
    if isinstance(error, Refused):
        return row if isinstance(row := error.detail.get("row"), int) else None
    return error.row if isinstance(error, BadRow) else None


def names_to_match(error: InvalidInput | Refused) -> dict[str, str]:
    """For `Choices.names`, if the file seems to have a player's former name."""
    detail = error.detail if isinstance(error, BadRow | Refused) else {}
    return {str(detail["name"]): str(detail["stored"])} if "stored" in detail else {}


@contextmanager
def in_rows(rows: Sequence[int]) -> Iterator[None]:
    """Turns a problem with the nth item of a list into one with the row that it came from."""
    try:
        yield
    except InvalidInput as invalid:
        problem = invalid.problems[0]
        if problem.path and isinstance(problem.path[0], int):
            raise bad_row(rows[problem.path[0]], problem.message) from None
        raise
