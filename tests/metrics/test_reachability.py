from hypothesis import given
from hypothesis import strategies as st

from metrix.metrics.reachability import joined_along

NODES = 7


@given(st.lists(st.lists(st.integers(0, NODES - 1), max_size=3), min_size=NODES, max_size=NODES))
def test_each_node_gets_the_sets_of_all_that_it_leads_to(edges):
    reached = [{node} for node in range(NODES)]
    for _ in range(NODES):
        reached = [nodes.union(*(edges[node] for node in nodes)) for nodes in reached]
    expected = [sum(1 << node for node in nodes) for nodes in reached]
    assert joined_along(edges, [1 << node for node in range(NODES)]) == expected
