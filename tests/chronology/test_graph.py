from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.chronology.graph import reachable, without_shortcuts
from closeread.chronology.results import Before
from closeread.chronology.sequence import steps

NODES = 8
_node = st.integers(0, NODES - 1)
graphs = st.dictionaries(
    st.tuples(_node, _node).filter(lambda pair: pair[0] < pair[1]), st.floats(0.5, 1), max_size=30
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
def test_dropping_shortcuts_keeps_the_order(edges):
    assert closure(without_shortcuts(NODES, edges)) == closure(edges)


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 5)), max_size=NODES))
def test_steps_order_just_the_spans_that_lie_apart(drawn):
    spans = [(first, first + length) for first, length in drawn]
    pairs, complete = steps(spans)
    apart = {
        (a, b) for a, one in enumerate(spans) for b, other in enumerate(spans) if one[1] < other[0]
    }
    assert complete
    assert closure([edge(*pair, 1) for pair in pairs]) == apart


def test_a_full_order_shrinks_to_a_chain():
    edges = [edge(a, b, 0.9) for b in range(NODES) for a in range(b)]
    assert without_shortcuts(NODES, edges) == [edge(a, a + 1, 0.9) for a in range(NODES - 1)]


def test_a_path_scores_as_its_weakest_edge_and_the_best_path_counts():
    edges = [edge(0, 1, 0.9), edge(1, 2, 0.8), edge(0, 2, 0.6), edge(2, 3, 0.95)]
    assert reachable(edges, {0: 1.0}, forward=True) == {0: 1.0, 1: 0.9, 2: 0.8, 3: 0.8}
    assert reachable(edges, {1: 1.0}, forward=False) == {1: 1.0, 0: 0.9}
