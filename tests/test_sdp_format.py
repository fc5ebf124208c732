from contextlib import suppress

import pytest
from hypothesis import given, settings
from semantic_graphs import damaged, dm_graphs

from graphparse.converters import dumps, loads
from graphparse.errors import FormatError, GraphparseError
from graphparse.graph import Graph

SAMPLE = """\
#SDP 2015
#1
1 # _ SYM - - _

#2
1 Cats cat NNS - - n:x ARG1 _
2 purr purr VBP + + v:e-i _ _
3 now now RB - + _ _ _
4 . _ . - - _ _ _

""".replace(" ", "\t").replace("#SDP\t", "#SDP ")
OLD = "#1\n1\tCats\tcat\tNNS\t-\t-\tACT-arg\n2\tpurr\tpurr\tVBP\t+\t+\t_\n\n"


def test_only_tokens_in_the_graph_are_nodes():
    graph = loads(SAMPLE, "sdp")[1]
    assert (graph.id, graph.framework, graph.text) == ("2", "dm", "Cats purr now .")
    assert [(n.label, n.tokens, n.properties["frame"]) for n in graph.nodes] == [
        ("cat", (0,), "n:x"),
        ("purr", (1,), "v:e-i"),
    ]
    assert graph.tops[0].children("ARG1")[0].label == "cat"
    assert graph.tokens[2].properties == {"lemma": "now", "xpos": "RB"}


@pytest.mark.parametrize("text", [SAMPLE, OLD, OLD + SAMPLE, ""])
def test_both_versions_come_back_byte_for_byte(text):
    assert dumps(loads(text, "sdp"), "sdp") == text


def test_the_framework_comes_from_the_hint_or_the_labels():
    assert [g.framework for g in loads("#0\n1\tOh\toh\tUH\t+\t-\n\n" + OLD, "sdp")] == ["psd"] * 2
    assert loads(OLD, "sdp", framework="dm")[0].framework == "dm"


def test_a_frame_added_to_an_old_file_is_written():
    (graph,) = loads(OLD, "sdp")
    graph.nodes[1].properties["frame"] = "ev-w1f1"
    assert loads(dumps(graph, "sdp"), "sdp") == [graph]


def test_input_without_annotation():
    (graph,) = loads("#SDP 2015\n#1\n1\tHi\thi\tUH\n", "sdp")
    assert (graph.text, graph.nodes) == ("Hi", [])


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\t\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("#SDP 2015\n", ""),
        lambda text: text.replace("#2", "#SDP 2015\n# 2"),
    ],
)
def test_files_as_people_save_them(change):
    graphs = loads(change(SAMPLE), "sdp")
    assert (graphs, [graph.id for graph in graphs]) == (loads(SAMPLE, "sdp"), ["1", "2"])


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("\tARG1", "", 6, "expected 9 columns"),
        ("3\tnow", "4\tnow", 8, "expected token 3"),
        ("RB\t-", "RB\tno", 8, "TOP and PRED"),
        ("ARG1", "", 6, "column 8 is empty"),
        ("\t", " ", 3, "separated by tabs"),
    ],
)
def test_faults_are_named_with_their_line(old, new, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        loads(SAMPLE.replace(old, new), "sdp")
    assert caught.value.line == line


def test_what_the_table_cannot_hold_is_refused():
    graph = Graph(["a"], framework="dm")
    node = graph.add_node(tokens=[0])
    graph.add_edge(node, node, "ARG1")
    graph.add_edge(node, node, "ARG2")
    with pytest.raises(GraphparseError, match="one edge a pair"):
        dumps(graph, "sdp")


@given(dm_graphs())
def test_any_bilexical_graph_comes_back(graph):
    assert loads(dumps([graph, graph], "sdp"), "sdp", framework="dm") == [graph, graph]


@settings(max_examples=300)
@given(damaged(SAMPLE))
def test_damage_raises_only_format_errors(text):
    graphs = []
    with suppress(FormatError):
        graphs = loads(text, "sdp")
    assert loads(dumps(graphs, "sdp"), "sdp") == graphs
