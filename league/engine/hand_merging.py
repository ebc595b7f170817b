"""Where a hand that a phone sends belongs, on a sheet that others write on too.

Each row of a sheet has an id, which it keeps through corrections. A phone gives each hand an
identity and says which hand it follows. A receipt records the row that the hand became or joined.
"""

import hashlib
import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import Enum, StrEnum, auto

from gameplugins.contract import Json

IDENTITY_LENGTH = 40
# No colon, which sets apart the ids of rows that came without an identity.
IDENTITY_PATTERN = rf"[A-Za-z0-9._-]{{1,{IDENTITY_LENGTH}}}"


class Choice(StrEnum):
    """The writer's answer to a clash."""

    THEIRS = "theirs"
    MINE = "mine"
    BOTH = "both"  # mine came first; a hand that came later is simply sent for the next row


@dataclass(frozen=True)
class TypedHand:
    figures: Json
    position: int  # its row on the sheet as the writer saw it, from 0
    lineup: str = ""  # `lineup_of` the match that a new hand was typed for
    is_last: bool = False  # of a new hand, where the table decides when to stop
    sure_of: Collection[str] = ()  # the doubts that the writer has seen, and stands by
    identity: str = ""  # a plain form gives none
    after: str = ""  # the identity or row that it follows; without one, `position` decides
    choice: Choice | None = None


@dataclass(frozen=True)
class Row:
    id: str
    figures: Json


@dataclass(frozen=True)
class Receipt:
    row: str  # empty for a hand that never reached the sheet
    fingerprint: str
    is_taken_back: bool = False


Receipts = Mapping[str, Receipt]  # by identity


class Fit(Enum):
    NEXT = auto()  # its row is free
    SAME = auto()  # its row holds it already, from another phone
    BEFORE = auto()
    INSTEAD = auto()
    DIFFERS = auto()  # its row holds other figures
    ADRIFT = auto()  # the hand that it follows is not on the sheet


@dataclass(frozen=True)
class Placement:
    fit: Fit
    position: int


def place(hand: TypedHand, rows: Sequence[Row], receipts: Receipts) -> Placement:
    """Equal figures are one hand only in one row, so two equal hands in a row both count."""
    position = _position(hand, rows, receipts)
    if position is None or position > len(rows):
        return Placement(Fit.ADRIFT, len(rows))
    if position == len(rows):
        return Placement(Fit.NEXT, position)
    if rows[position].figures == hand.figures:
        return Placement(Fit.SAME, position)
    chosen = {Choice.THEIRS: Fit.SAME, Choice.MINE: Fit.INSTEAD, Choice.BOTH: Fit.BEFORE}
    return Placement(chosen[hand.choice] if hand.choice else Fit.DIFFERS, position)


def merged(rows: Sequence[Row], new: Row, placement: Placement) -> list[Row]:
    """A row that gets other figures keeps its id, since other phones' hands may follow it."""
    at = placement.position
    if placement.fit is Fit.INSTEAD:
        return [*rows[:at], Row(rows[at].id, new.figures), *rows[at + 1 :]]
    return [*rows[:at], new, *rows[at:]]


def is_abandoned(row: Row, receipts: Receipts) -> bool:
    """Whether all who wrote it have taken it back, and nobody has corrected it."""
    first = receipts.get(row.id)
    if first is None or first.fingerprint != fingerprint(row.figures):
        return False
    return all(each.is_taken_back for each in receipts.values() if each.row == row.id)


def fingerprint(figures: Json) -> str:
    return hashlib.sha256(json.dumps(figures, sort_keys=True).encode()).hexdigest()[:16]


def plain_ids(revision: int, count: int) -> list[str]:
    """For hands that came without an identity: the revision and row where they first stood."""
    return [f"{revision}:{position}" for position in range(count)]


def carried_ids(before: Sequence[Row], hands: Sequence[Json], revision: int) -> list[str]:
    """For a sheet that is sent whole: hands that stayed, moved or were corrected keep their id."""
    old, new = [fingerprint(row.figures) for row in before], [fingerprint(each) for each in hands]
    if len(old) == len(new) and sum(a != b for a, b in zip(old, new, strict=True)) < 2:
        return [row.id for row in before]
    ids = plain_ids(revision, len(hands))
    for _change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        for row, position in zip(before[start:end], range(new_start, new_end), strict=False):
            ids[position] = row.id
    return ids


def _position(hand: TypedHand, rows: Sequence[Row], receipts: Receipts) -> int | None:
    if not hand.after:
        return hand.position
    follows = receipts[hand.after].row if hand.after in receipts else hand.after
    return next((at + 1 for at, row in enumerate(rows) if row.id == follows), None)
