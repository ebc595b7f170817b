from itertools import combinations, pairwise
from math import cos, dist, radians, sin

from hypothesis import given, settings
from hypothesis import strategies as st

from gameplugins.double_six.board.chain import lay_out


@st.composite
def chains(draw):
    """Up to a whole set, with more doubles than any set has."""
    numbers = draw(st.lists(st.integers(0, 2), min_size=2, max_size=29))
    return list(pairwise(numbers)), draw(st.integers(0, len(numbers) - 2))


def halves(tile):
    """Each half's number and centre."""
    dx, dy = round(cos(radians(tile.angle))) / 2, round(sin(radians(tile.angle))) / 2
    return [(tile.near, (tile.x - dx, tile.y - dy)), (tile.far, (tile.x + dx, tile.y + dy))]


@given(chains())
@settings(derandomize=True, deadline=None, max_examples=60)
def test_nothing_overlaps_and_all_is_in_the_picture(drawn):
    layout = lay_out(*drawn)
    left, top, width, height = map(float, layout.view_box.split())

    squares = [centre for tile in layout.tiles for _number, centre in halves(tile)]
    squares += [(end.x, end.y) for end in layout.ends]

    for (x, y), (other_x, other_y) in combinations(squares, 2):
        assert max(abs(x - other_x), abs(y - other_y)) >= 1
    for x, y in squares:
        assert left + 0.5 <= x <= left + width - 0.5
        assert top + 0.5 <= y <= top + height - 0.5


@given(chains())
@settings(derandomize=True, deadline=None, max_examples=60)
def test_neighbours_touch_with_their_equal_halves(drawn):
    chain, first = drawn

    for (_outer, shared), pair in zip(chain, pairwise(lay_out(chain, first).tiles), strict=False):
        gap, *numbers = min(
            (dist(here, there), one, other)
            for one, here in halves(pair[0])
            for other, there in halves(pair[1])
        )
        assert gap < 1.2
        assert numbers == [shared, shared]


def test_tiles_keep_their_places_as_the_chain_grows():
    chain = list(pairwise([0, 1, 2, 2, 3, 4, 5, 6, 6, 0, 2, 4, 6, 1]))

    assert lay_out(chain, 5).tiles[2:-2] == lay_out(chain[2:-2], 3).tiles
