"""The cheapest way to pair off the vertices of a graph."""

from collections.abc import Mapping

import rustworkx

from league.engine.formats.base import Pair


def cheapest_matching(size: int, costs: Mapping[Pair, int]) -> list[Pair]:
    """As many pairs as possible from the vertices 0 to `size` - 1, at the least total cost."""
    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    graph.add_edges_from([(one, other, ceiling - cost) for (one, other), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(each), max(each)) for each in found)
