"""What a hand is worth, the same at a real table and online, and the sheet that keeps it."""

from collections.abc import Sequence

from gameplugins.contract import Score
from gameplugins.domino.options import DominoOptions

SheetLine = tuple[tuple[int, ...], int | None]
"""Each side's pips, and the side that went out."""


def best_sides(pips: Sequence[int], went_out: int | None) -> list[int]:
    """The side that won the hand, or those that tied for it."""
    if went_out is not None and pips[went_out] == 0:
        return [went_out]
    fewest = min(pips)
    return [side for side, left in enumerate(pips) if left == fewest]


def hand_points(
    options: DominoOptions, pips: Sequence[int], went_out: int | None
) -> tuple[int, ...]:
    if options.scoring == "penalty":
        return tuple(pips)
    points = [0] * len(pips)
    winner, *tied = best_sides(pips, went_out)
    if not tied:
        points[winner] = sum(pips) - (pips[winner] if options.collect_from == "opponents" else 0)
    return tuple(points)


def reached_the_end(options: DominoOptions, totals: Sequence[Score], hands_played: int) -> bool:
    out_of_hands = options.max_hands is not None and hands_played >= options.max_hands
    return out_of_hands or max(totals) >= options.goal


def leaders(options: DominoOptions, totals: Sequence[int]) -> list[int]:
    best = min(totals) if options.scoring == "penalty" else max(totals)
    return [side for side, total in enumerate(totals) if total == best]


def with_line(sheet: str, line: SheetLine) -> str:
    """The finished hands are one short text, such as `0,23/0 41,5/`.

    The host loads and stores the state at every move. A text costs it next to nothing, where a
    list of a hundred hands would double the work.
    """
    pips, went_out = line
    return f"{sheet} {','.join(map(str, pips))}/{'' if went_out is None else went_out}".lstrip()


def lines_of(sheet: str, last: int | None = None) -> list[SheetLine]:
    texts = sheet.split() if last is None else sheet.rsplit(maxsplit=last)[-last:]
    return [_parsed(text) for text in texts]


def _parsed(text: str) -> SheetLine:
    pips, went_out = text.split("/")
    return tuple(map(int, pips.split(","))), int(went_out) if went_out else None
