"""The cheapest way to pair off a long line, in which likely pairs stand near each other."""

from collections.abc import Callable

from league.engine.formats.base import Pair
from league.engine.formats.tables import cheapest_matching

FIRST_BAND = 12  # how many possible opponents further down the line each entry is offered
WHOLE_GRAPH = 64  # up to this many entries a band saves nothing
MOST_EDGES = 300_000  # widening stops here, which is the whole graph up to 547 entries


def band_edges(
    length: int, cost: Callable[[int, int], int], clash: int, band: int
) -> dict[Pair, int]:
    """Each place's cost against those below it, as far as the `band`th that is no `clash`."""
    found = {}
    for one in range(length):
        wanted = band
        for other in range(one + 1, length):
            found[one, other] = price = cost(one, other)
            wanted -= price < clash
            if not wanted:
                break
    return found


def cheapest_in_band(
    size: int, edges_in: Callable[[int], dict[Pair, int]], flaw: int
) -> list[Pair]:
    """Widens the band for as long as the matching has a pair that costs `flaw` or more."""
    band = size if size <= WHOLE_GRAPH else FIRST_BAND
    while True:
        edges = edges_in(band)
        pairs = cheapest_matching(size, edges)
        whole = 2 * len(pairs) == size
        clean = all(edges[each] < flaw for each in pairs)
        widest = band >= size or 2 * len(edges) > MOST_EDGES
        if whole and (clean or widest):
            return pairs
        band *= 2
