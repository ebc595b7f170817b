"""What a player can tell about a move at a glance, as small numbers.

Of `held`, only the mover's own row is read.
"""

from typing import NamedTuple

import numpy as np

from gameplugins.domino.bots.lines import LinesOfPlay
from gameplugins.double_six.bots.tile_masks import CODES, PIPS_SHIFT, Bytes, Flags, Ints, mask
from gameplugins.double_six.tiles import NUMBERS, TILES

_ONCE_EACH = mask(TILES)
_NUMBERS = np.arange(7, dtype=np.uint8)[:, None]
_SHIFTS = 7 * np.arange(7)[:, None]
_ONE = np.uint8(1)
_SUM_OF_HALVES = np.array(
    [sum(n for n in NUMBERS if bits >> n & 1) for bits in range(128)], dtype=np.uint8
)
_count = np.bitwise_count


class Candidates(NamedTuple):
    """Moves that one seat could make, in order of line."""

    line: Ints
    against: Ints  # the half that touches the chain
    opens: Ints  # the half that becomes an end
    leaves: Ints  # the number at the other end


def features(lines: LinesOfPlay, seat: int, moves: Candidates) -> Bytes:
    """A column for each move. Changing a row, or their order, means training the weights again."""
    seats, line = len(lines.held), moves.line
    others = [(seat + step) % seats for step in ((1,) if seats == 2 else (1, 2, -1))]
    everyone = [*others, seat]
    unseen = (lines.unlaid - lines.held[seat])[line]
    kept = lines.held[seat][line] - CODES[moves.against, moves.opens]
    tiles_left = lines.counts[others].take(line, axis=1)
    lacks = lines.lacks[others].take(line, axis=1)
    opened = lines.opened[everyone].take(line, axis=1)
    next_lacks, next_tiles = lacks[0], tiles_left[0]

    # The hand after the move, with a row for each number.
    mine, hidden = _suits(kept, _SHIFTS), _suits(unseen, _SHIFTS)
    lengths, hidden_lengths = _count(mine), _count(hidden)
    next_may_hold = _without(next_lacks, hidden, _NUMBERS)

    # Sets of numbers, with a bit for each.
    covered, covered_twice = _as_bits(lengths > 0), _as_bits(lengths > 1)
    commanded = _as_bits((lengths > 0) & (lengths >= hidden_lengths))
    doubles = _as_bits(_has(mine, _NUMBERS))
    nearly_gone = _as_bits(hidden_lengths < 2)

    # The three numbers that the move concerns, with a row for each.
    shifts = 7 * np.array(moves[1:])
    number = np.array(moves[1:], dtype=np.uint8)
    held, out = _suits(kept, shifts), _suits(unseen, shifts)
    replies = _without(next_lacks, out, number)
    about_the_numbers = [
        number,
        _count(held),
        held == 0,
        _has(held, number),  # the mover keeps its double
        _SUM_OF_HALVES.take(held),
        _count(held & covered_twice),
        _count(held & commanded),
        _count(out),
        _has(out, number),  # its double is hidden
        _count(replies),
        replies == 0,
        _count(replies & ~covered),
        _count(replies & commanded),
        *(_count(_suits(lines.laid[each][line], shifts)) for each in everyone),
        *(_has(each, number) for each in (*lacks, *opened)),
    ]

    pips = kept >> PIPS_SHIFT
    mean_hidden_pips = (unseen >> PIPS_SHIFT & 255) / np.maximum(_count(unseen & _ONCE_EACH), 1)
    about_the_hands = [
        tiles_left,
        tiles_left == 1,
        _count(kept & _ONCE_EACH),
        pips,
        np.clip(mean_hidden_pips * next_tiles - pips, -20, 20) + 20,  # the lead in a block
        _count(covered),
        _count(covered_twice),
        _count(commanded),
        _count(covered & next_lacks),
        _count(doubles),
        _SUM_OF_HALVES.take(doubles),
        _count(doubles & ~covered_twice),
        _count(doubles & nearly_gone),
        _sum((lengths == 1) & (mine & covered_twice == 0)),  # halves of tiles that stand alone
        _sum(hidden_lengths * (lengths == 0)),  # hidden halves that the mover can't answer
    ]

    # A link is the tile that fits both ends, which must not be counted twice.
    against, opens, leaves = number
    differ = opens != leaves
    my_link, their_link = _has(held[1], leaves), _has(replies[1], leaves)
    my_fits = _count(held[1]) + (_count(held[2]) - my_link) * differ
    their_fits = _count(replies[1]) + (_count(replies[2]) - their_link) * differ
    pool = (_sum(_count(next_may_hold)) + _sum(_has(next_may_hold, _NUMBERS))) >> 1  # in tiles
    about_the_ends = [
        against == opens,
        differ,
        my_link,
        their_link,
        my_fits,
        my_fits == 0,
        their_fits,
        their_fits == 0,
        _CHANCE_OF_NONE[pool, their_fits, next_tiles],  # that the next player passes
    ]

    about_the_match = [
        np.full(len(line), lines.stock),
        np.full(len(line), lines.options.scoring == "penalty"),
    ]
    rows = [*about_the_numbers, *about_the_hands, *about_the_ends, *about_the_match]
    return np.vstack(rows, dtype=np.uint8, casting="unsafe")


def _suits(tiles: Ints, shifts: Ints) -> Bytes:
    """For each number, seven bits: the other halves of the tiles that show it."""
    return (tiles >> shifts).astype(np.uint8) & np.uint8(127)


def _has(bits: Bytes, number: Bytes) -> Bytes:
    found: Bytes = bits >> number & _ONE
    return found


def _without(lacks: Bytes, suits: Bytes, numbers: Bytes) -> Bytes:
    """The suits of these numbers, less every tile that shows a number in `lacks`."""
    possible: Bytes = suits & (~lacks * _has(~lacks, numbers))
    return possible


def _sum(rows: Bytes) -> Bytes:
    total: Bytes = rows.sum(axis=0, dtype=np.uint8)
    return total


def _as_bits(for_each_number: Bytes | Flags) -> Bytes:
    return _sum(for_each_number * (_ONE << _NUMBERS))


def _chance_of_none() -> Bytes:
    """In percent, by the tiles that a hand may hold, how many of those fit, and its size."""
    pool, fits, drawn = np.ogrid[: len(TILES) + 1, :15, :14]
    misses = np.maximum(pool - fits - drawn, 0) / np.maximum(pool - drawn, 1)
    chances = np.insert(misses, 0, 1, axis=2).cumprod(axis=2)
    percent: Bytes = np.rint(100 * chances).astype(np.uint8)
    return percent


_CHANCE_OF_NONE = _chance_of_none()
