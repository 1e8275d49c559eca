from closeread.timeline.graph import earliest_first, reachable, without_cycles, without_shortcuts
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.chronology.results import Before

NODES = 8
_node = st.integers(0, NODES - 1)
graphs = st.dictionaries(
    st.tuples(_node, _node).filter(lambda pair: pair[0] != pair[1]), st.floats(0.5, 1), max_size=30
).map(lambda scores: [edge(*pair, score) for pair, score in scores.items()])


def edge(earlier, later, score):
    return Before(earlier=earlier, later=later, score=score, basis="model")


def closure(edges):
    pairs = {(e.earlier, e.later) for e in edges}
    for middle in range(NODES):
        pairs |= {(a, d) for a, b in pairs for c, d in pairs if b == c == middle}
    return pairs


@settings(derandomize=True, deadline=None)
@given(graphs)
def test_only_the_weakest_edge_of_some_cycle_is_dropped(edges):
    kept = without_cycles(NODES, edges)
    assert all(a != b for a, b in closure(kept))
    for dropped in set(edges) - set(kept):
        stronger = [e for e in edges if e.score >= dropped.score]
        assert (dropped.later, dropped.earlier) in closure(stronger)


@settings(derandomize=True, deadline=None)
@given(graphs)
def test_dropping_shortcuts_keeps_the_order(edges):
    kept = without_cycles(NODES, edges)
    assert closure(without_shortcuts(NODES, kept)) == closure(kept)
    order = earliest_first(range(NODES), kept)
    assert all(order.index(a) < order.index(b) for a, b in closure(kept))


def test_a_full_order_shrinks_to_a_chain():
    edges = [edge(a, b, 0.9) for b in range(NODES) for a in range(b)]
    assert without_shortcuts(NODES, edges) == [edge(a, a + 1, 0.9) for a in range(NODES - 1)]


def test_a_cycle_longer_than_the_call_stack():
    edges = [edge(n, (n + 1) % 5000, 0.6 if n == 77 else 0.9) for n in range(5000)]
    assert set(edges) - set(without_cycles(5000, edges)) == {edge(77, 78, 0.6)}


def test_a_path_scores_as_its_weakest_edge_and_the_best_path_counts():
    edges = [edge(0, 1, 0.9), edge(1, 2, 0.8), edge(0, 2, 0.6), edge(2, 3, 0.95)]
    assert reachable(edges, {0: 1.0}, forward=True) == {0: 1.0, 1: 0.9, 2: 0.8, 3: 0.8}
    assert reachable(edges, {1: 1.0}, forward=False) == {1: 1.0, 0: 0.9}
