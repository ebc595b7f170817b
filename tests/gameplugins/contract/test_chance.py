import hmac
from collections import Counter

import pytest

from gameplugins.contract import Rng


def test_a_stream_is_the_words_of_hmac_blocks():
    blocks = b"".join(hmac.digest(b"secret", b"dice/%d" % n, "sha256") for n in range(2))
    words = [int.from_bytes(blocks[at : at + 4], "big") for at in range(0, 64, 4)]
    rng = Rng(b"secret", "dice")

    assert [rng.below(2**32) for _ in words] == words


def test_a_shuffle_swaps_from_the_last_item_down():
    items, draws = list("abcde"), Rng(b"secret", "deal")
    for last in (4, 3, 2, 1):
        other = draws.below(last + 1)
        items[last], items[other] = items[other], items[last]

    assert Rng(b"secret", "deal").shuffled("abcde") == items


def test_a_named_stream_is_the_same_whatever_came_before():
    fresh, used = Rng(b"secret", "move:1"), Rng(b"secret", "move:40")
    used.dice(9)

    assert fresh.stream("deal:3").dice(20) == used.stream("deal:3").dice(20)
    assert fresh.stream("deal:3").dice(20) != fresh.stream("deal:4").dice(20)


def test_a_large_bound_favours_no_part_of_its_range():
    rng = Rng(b"secret", "thirds")

    thirds = Counter(rng.below(3 * 2**30) >> 30 for _ in range(3000))

    assert all(900 < thirds[third] < 1100 for third in range(3))


@pytest.mark.parametrize("bound", [0, -1, 2**32 + 1])
def test_a_bound_out_of_range_is_refused(bound):
    with pytest.raises(ValueError, match="bound"):
        Rng(b"secret", "x").below(bound)
