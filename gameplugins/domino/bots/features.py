"""What a player can tell about a move at a glance, as small numbers.

Of `held`, only the mover's own row is read.
"""

from typing import NamedTuple

import numpy as np

from gameplugins.domino.bots.lines import LinesOfPlay
from gameplugins.double_six.bots.tile_masks import CODES, PIPS_SHIFT, Bytes, Ints, mask
from gameplugins.double_six.tiles import NUMBERS, TILES

_ONCE_EACH = mask(TILES)
_NUMBERS = np.arange(7, dtype=np.uint8)[:, None]
_SHIFTS = 7 * np.arange(7)[:, None]
_ONE = np.uint8(1)
_SUM_OF_HALVES = np.array(
    [sum(n for n in NUMBERS if bits >> n & 1) for bits in range(128)], dtype=np.uint8
)
count = np.bitwise_count


class Candidates(NamedTuple):
    """Moves that one seat could make, in order of line."""

    line: Ints
    against: Ints  # the half that touches the chain
    opens: Ints  # the half that becomes an end
    leaves: Ints  # the number at the other end


def features(lines: LinesOfPlay, seat: int, moves: Candidates) -> Bytes:
    """A column for each move. Changing a row means training the weights again."""
    seats, line = len(lines.held), moves.line
    others = [(seat + step) % seats for step in ((1,) if seats == 2 else (1, 2, -1))]
    unseen = (lines.unlaid - lines.held[seat])[line]
    kept = lines.held[seat][line] - CODES[moves.against, moves.opens]
    tiles_left = lines.counts[others].take(line, axis=1)
    lacks = lines.lacks[[*others, seat]].take(line, axis=1)
    opened = lines.opened[[*others, seat]].take(line, axis=1)

    # The hand as a whole, with a row for each number.
    mine, hidden = _suits(kept, _SHIFTS), _suits(unseen, _SHIFTS)
    lengths, hidden_lengths = count(mine), count(hidden)
    covered, covered_twice = _as_bits(lengths > 0), _as_bits(lengths > 1)
    commanded = _as_bits((lengths > 0) & (lengths >= hidden_lengths))
    doubles = _as_bits(mine >> _NUMBERS & _ONE)
    nearly_gone = _as_bits(hidden_lengths < 2)
    next_may_hold = hidden & ~lacks[0] * (~lacks[0] >> _NUMBERS & _ONE)

    # The three numbers that the move concerns, with a row for each.
    shifts = 7 * np.array(moves[1:])
    number = np.array(moves[1:], dtype=np.uint8)
    held, out = _suits(kept, shifts), _suits(unseen, shifts)
    replies = out & ~lacks[0] * (~lacks[0] >> number & _ONE)
    laid = [count(_suits(lines.laid[each][line], shifts)) for each in (*others, seat)]
    _against, opens, leaves = number
    differ = opens != leaves
    my_link, their_link = held[1] >> leaves & _ONE, replies[1] >> leaves & _ONE
    my_fits = count(held[1]) + (count(held[2]) - my_link) * differ
    their_fits = count(replies[1]) + (count(replies[2]) - their_link) * differ
    pool = (_sum(count(next_may_hold)) + _sum(next_may_hold >> _NUMBERS & _ONE)) >> 1
    pips, unseen_count = kept >> PIPS_SHIFT, count(unseen & _ONCE_EACH)
    mean_pips = (unseen >> PIPS_SHIFT & 255) / np.maximum(unseen_count, 1)
    next_passes = _CHANCE_OF_NONE[pool, their_fits, tiles_left[0]]
    rows = [
        number,
        count(held),
        held == 0,
        held >> number & _ONE,
        _SUM_OF_HALVES.take(held),
        count(held & covered_twice),
        count(held & commanded),
        count(out),
        out >> number & _ONE,
        count(replies),
        replies == 0,
        count(replies & ~covered),
        count(replies & commanded),
        *laid,
        *(each >> number & _ONE for each in (*lacks[:-1], *opened)),
        tiles_left,
        tiles_left == 1,
        count(kept & _ONCE_EACH),
        pips,
        np.clip(mean_pips * tiles_left[0] - pips, -20, 20) + 20,
        count(covered),
        count(covered_twice),
        count(commanded),
        count(covered & lacks[0]),
        count(doubles),
        _SUM_OF_HALVES.take(doubles),
        count(doubles & ~covered_twice),
        count(doubles & nearly_gone),
        _sum((lengths == 1) & (mine & covered_twice == 0)),
        _sum(hidden_lengths * (lengths == 0)),
        number[0] == opens,
        differ,
        my_link,
        their_link,
        my_fits,
        my_fits == 0,
        their_fits,
        their_fits == 0,
        next_passes,
        np.full(len(line), lines.stock),
        np.full(len(line), lines.options.scoring == "penalty"),
    ]
    return np.vstack(rows, dtype=np.uint8, casting="unsafe")


def _suits(tiles: Ints, shifts: Ints) -> Bytes:
    """For each number, seven bits: the other halves of the tiles that show it."""
    return (tiles >> shifts).astype(np.uint8) & np.uint8(127)


def _sum(rows: Bytes) -> Bytes:
    total: Bytes = rows.sum(axis=0, dtype=np.uint8)
    return total


def _as_bits(for_each_number: Bytes) -> Bytes:
    return _sum(for_each_number * (_ONE << _NUMBERS))


def _chance_of_none() -> Bytes:
    """In percent, by the tiles that a hand may hold, how many of those fit, and its size."""
    pool, fits, drawn = np.ogrid[: len(TILES) + 1, :15, :14]
    misses = np.maximum(pool - fits - drawn, 0) / np.maximum(pool - drawn, 1)
    chances = np.insert(misses, 0, 1, axis=2).cumprod(axis=2)
    return np.rint(100 * chances).astype(np.uint8)


_CHANCE_OF_NONE = _chance_of_none()
