"""The oracle, bound by the decoder's preconditions, rebuilds any gold graph."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from parser_graphs import GRAPHS

from graphparse import Graph, loads
from graphparse.transition_systems import make_system, replay


def replayed(graph, framework=None):
    return next(replay([graph], framework))


def eud(forms, arcs):
    graph = Graph(forms, framework="eud")
    nodes = [graph.add_node(tokens=[index]) for index in range(len(forms))]
    for head, dependent, label in arcs:
        if head:
            graph.add_edge(nodes[head - 1], nodes[dependent - 1], label)
        else:
            graph.tops.append(nodes[dependent - 1])
    return graph


@pytest.mark.parametrize("framework", GRAPHS)
@settings(max_examples=250)
@given(data=st.data())
def test_rebuilds_generated_graphs(framework, data):
    result = replayed(data.draw(GRAPHS[framework]))
    assert result.error is None
    assert result.is_exact


@pytest.mark.parametrize("framework", GRAPHS)
@settings(max_examples=25)
@given(data=st.data())
def test_python_and_compiled_code_agree(framework, data):
    graph, uncompiled = data.draw(GRAPHS[framework]), make_system(framework)
    uncompiled.compiled = False
    plain, fast = replayed(graph, uncompiled), replayed(graph)
    assert plain.is_exact
    for first, second in zip(plain.derivation[:3], fast.derivation[:3], strict=True):
        assert first.tolist() == second.tolist()


def test_derives_exactly_the_connected_graphs_of_three_words():
    arcs = [(h, d, "dep") for h in range(4) for d in range(1, 4) if h != d]
    subsets = [chosen for n in range(10) for chosen in itertools.combinations(arcs, n)]
    graphs = [eud(["a", "b", "c"], chosen) for chosen in subsets]
    for graph, result in zip(graphs, replay(graphs), strict=True):
        reached = {node for top in graph.tops for node in top.descendants()}
        assert result.is_exact == (len(reached) == 3)
        assert (result.error is None) == result.is_exact


def test_a_changed_graph_is_not_exact():
    result = replayed(eud(["Go", "home"], [(0, 1, "root"), (1, 2, "obl")]))
    result.graph.edges[0].label = "obj"
    assert not result.is_exact


def test_steps_show_stack_buffer_and_a_label_that_points():
    arcs = [(0, 1, "root"), (1, 3, "obl:because_of"), (3, 2, "case")]
    graph = eud(["Left", "Because", "rain"], arcs)
    assert "RIGHT-EDGE obl:{word}_of @2" in [step.action for step in replayed(graph)]
    first, second, third = list(replayed(graph))[:3]
    assert (first.stack, first.buffer, first.action) == (
        ["ROOT"],
        ["Left", "Because", "rain"],
        "SHIFT",
    )
    assert (second.action, third.stack) == ("RIGHT-EDGE root", ["ROOT", "Left"])


def test_the_basic_tree_has_one_root_and_prefers_conj():
    arcs = [(0, 1, "root"), (0, 4, "root"), (1, 2, "obj"), (1, 3, "obj"), (2, 3, "conj:or")]
    tokens = replayed(eud(["Buy", "tea", "milk", "go"], arcs)).graph.tokens
    assert [token.head for token in tokens] == [0, 1, 2, 1]
    assert [token.deprel for token in tokens][:2] == ["root", "obj"]


def test_ucca_linkage_is_left_out_and_a_loose_token_is_reported():
    graph = Graph(["Go", "-"], framework="ucca")
    root, scene = graph.add_node(top=True), graph.add_node(tokens=[0])
    graph.add_edge(root, scene, "H")
    graph.add_edge(graph.add_node(), scene, "LA")
    result = replayed(graph)
    assert sorted(edge.label for edge in result.graph.edges) == ["H", "U"]
    assert not result.is_exact


def test_a_graph_of_another_framework_is_refused():
    assert "it is eud, not ucca" in str(replayed(eud(["Go"], [(0, 1, "root")]), "ucca").error)


def test_amr_names_and_numbers_are_read_off_the_words():
    [graph] = loads(
        """# ::snt Ada B-Lee sold two hundred boats
        (s / sell-01 :ARG0 (p / person :name (n / name :op1 "Ada" :op2 "B-Lee"))
           :ARG1 (b / boat :quant 200))""",
        "penman",
    )
    result = replayed(graph)
    assert result.is_exact
    made = [
        " ".join(s.action.split()) for s in result if s.action.startswith(("CONF", "ENT", "NEW"))
    ]
    assert made == ["ENTITY person", "CONFIRM sell-01", "CONFIRM number", "CONFIRM {word-s}"]
