"""What a hand is worth, the same at a real table and online."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from gameplugins.contract import Score
from gameplugins.domino.options import DominoOptions

LONGEST_IN_A_ROW = 500  # hands; level sides could otherwise go on beyond what a sheet holds

Total = TypeVar("Total", int, Score)


class SheetLine(NamedTuple):
    """One hand, by side. Only a match that counts hands may do without the pips."""

    pips: tuple[int, ...] = ()
    went_out: int | None = None
    won_by: int | None = None
    bonus: tuple[int, ...] = ()


def best_sides(options: DominoOptions, line: SheetLine) -> list[int]:
    """The side that won the hand, or those that tied for it, as far as the line tells."""
    pips, went_out, won_by, _bonus = line
    if won_by is not None:
        return [won_by]
    if went_out is not None:
        alone = not options.partners
        if options.hand_winner == "out" or alone or (pips and pips[went_out] == 0):
            return [went_out]
    elif options.lightest_player_wins and all(pips):
        return list(range(len(pips)))
    fewest = min(pips, default=0)
    return [side for side, left in enumerate(pips) if left == fewest]


def hand_points(options: DominoOptions, line: SheetLine, sides: int) -> tuple[int, ...]:
    if options.scoring == "penalty":
        return line.pips
    points = list(line.bonus or [0] * sides)
    match best_sides(options, line):
        case [winner] if options.scoring == "hands":
            points[winner] += 1
        case [winner]:
            own = line.pips[winner] if options.collect_from == "opponents" else 0
            points[winner] += sum(line.pips) - own
    return tuple(points)


def totals_after(
    options: DominoOptions, totals: Sequence[Total], line: SheetLine
) -> tuple[Total, ...]:
    points = hand_points(options, line, len(totals))
    # "Behind" rather than "on 0", since a referee's points can leave both sides off 0.
    if options.in_a_row and any(points) and max(totals) > max(totals[points.index(1)], 0):
        return (0,) * len(totals)
    return tuple(total + more for total, more in zip(totals, points, strict=True))


def most_hands(options: DominoOptions) -> int | None:
    return options.max_hands or (LONGEST_IN_A_ROW if options.in_a_row else None)


def reached_the_end(options: DominoOptions, totals: Sequence[Score], hands_played: int) -> bool:
    most = most_hands(options)
    return (most is not None and hands_played >= most) or max(totals) >= options.goal


def leaders(options: DominoOptions, totals: Sequence[int]) -> list[int]:
    best = min(totals) if options.scoring == "penalty" else max(totals)
    return [side for side, total in enumerate(totals) if total == best]
