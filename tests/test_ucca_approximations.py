import re

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ucca_samples import bracketed, graphs, primary_only, typed

from graphparse import Graph, GraphparseError, validate
from graphparse.ucca import APPROXIMATIONS, approximate, from_approximation

RELATIVE = "[H [A [F The] [C#m man] [E [R who] [P left] [A*m] [A]]] [S is Jo Ann]] [U .]"
STRUCTURAL = {"top", "cycle", "edge-label", "token-parent", "primary-parent", "parallel-edges"}
STRUCTURAL |= {"category", "only-remotes", "linkage"}


def arcs(graph):
    return {(e.source.tokens[0] + 1, e.target.tokens[0] + 1): e.label for e in graph.edges}


def test_the_labels_of_a_relative_clause():
    assert arcs(approximate(bracketed(RELATIVE), "bilexical-dag")) == {
        (2, 1): "F",
        (5, 2): "A",
        (4, 3): "R",
        (2, 4): "E!A/P&A*~1-of",
        (5, 6): "word",
        (5, 7): "word",
        (5, 8): "U@root^H/S",
    }


def test_a_gap_becomes_a_second_constituent():
    graph = bracketed("[H [A#x [C a]] [A b] [P#p c] [A#x [E d]] [P#p e]]")
    tree = approximate(graph, "constituency")
    assert [edge.label for edge in tree.tops[0].children()[0].outgoing] == (
        ["A", "A", "P", "A_cont2", "P_cont"]
    )


@settings(max_examples=150)
@given(graphs())
def test_the_dag_keeps_everything(graph):
    dag = approximate(graph, "bilexical-dag")
    assert not validate(dag)
    assert networkx.is_directed_acyclic_graph(dag.to_networkx())
    assert len(arcs(dag)) == len(dag.edges)
    assert from_approximation(dag, "bilexical-dag") == graph


@pytest.mark.parametrize("kind", ["bilexical-tree", "constituency"])
@settings(max_examples=100)
@given(graphs())
def test_trees_keep_all_but_remote_edges(kind, graph):
    tree = approximate(graph, kind)
    assert tree.framework == f"ucca-{kind}"
    assert not validate(tree)
    assert from_approximation(tree, kind) == primary_only(graph)


@given(graphs())
def test_constituents_are_continuous_and_safe_in_brackets(graph):
    tree = approximate(graph, "constituency")
    for indices in (node.token_indices() for node in tree.nodes):
        assert indices == list(range(indices[0], indices[-1] + 1))
    assert all(re.fullmatch(r"[\w+!]+", edge.label) for edge in tree.edges)


def test_arcs_alone_are_enough_as_in_sdp():
    gold = bracketed(RELATIVE)
    dag = approximate(gold, "bilexical-dag")
    dag.framework = "dm"
    for token in dag.tokens:
        token.head, token.deprel, token.properties = None, None, {}
    assert from_approximation(dag, "bilexical-dag") == gold


@pytest.mark.parametrize("kind", APPROXIMATIONS)
def test_an_unseen_label_backs_off_to_the_nearest(kind):
    def labels(graph):
        return {e.label for e in graph.edges} | {t.deprel for t in graph.tokens if t.deprel}

    seen = bracketed("[H [A [C man] [E [R who] [P left]]] [P won]] [U .]")
    known = labels(approximate(seen, kind))
    new = bracketed("[H [A [C#m man] [E [R who] [P left] [A*m] [D]]] [P won]] [U .]")
    backed_off = approximate(new, kind, labels=known)
    assert labels(backed_off) == known
    assert from_approximation(backed_off, kind) == seen


PIECES = [*"ACHPUx/@^&*~!+12", "word", "root", "-of", "_cont", "LA", "@root", "A*", "9" * 5000]
LABELS = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)


@st.composite
def parser_output(draw):
    """Any arcs, tops and basic tree over any nodes."""
    graph = Graph(draw(st.lists(st.sampled_from(["a", "b", ",", "&"]), max_size=7)))
    size = len(graph.tokens)
    if draw(st.booleans()):
        typed(graph)
    for index, token in enumerate(graph.tokens):
        token.head, token.deprel = draw(st.none() | st.integers(-1, size + 1)), draw(LABELS)
        for _ in range(draw(st.sampled_from([1, 1, 1, 0, 2]))):
            graph.add_node(tokens=[index])
    for _ in range(draw(st.integers(0, 4))):
        graph.add_node()
    if graph.nodes:
        nodes = st.sampled_from(graph.nodes)
        graph.tops = draw(st.lists(nodes, max_size=3, unique=True))
        for source, target, label in draw(st.lists(st.tuples(nodes, nodes, LABELS), max_size=15)):
            graph.add_edge(source, target, label)
    return graph


@settings(max_examples=250)
@given(parser_output())
def test_any_output_gives_a_well_formed_graph(output):
    for kind in APPROXIMATIONS:
        graph = from_approximation(output, kind)
        assert [token.form for token in graph.tokens] == [token.form for token in output.tokens]
        assert [p for p in validate(graph) if p.rule in STRUCTURAL | {"punctuation"}] == []


@pytest.mark.parametrize("kind", APPROXIMATIONS)
def test_deep_nesting_needs_no_recursion(kind):
    graph = bracketed("[H " + "[E [C a] " * 1200 + "]" * 1201)
    assert len(from_approximation(approximate(graph, kind), kind).nodes) == len(graph.nodes)


def test_an_unknown_kind_is_refused():
    with pytest.raises(GraphparseError, match="bilexical-dag, bilexical-tree, constituency"):
        approximate(bracketed("[H Hi]"), "tree")
