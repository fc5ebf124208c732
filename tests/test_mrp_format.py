import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from semantic_graphs import amr_graphs, any_graphs, dm_graphs, eds_graphs

from graphparse.converters import dumps, loads
from graphparse.errors import FormatError


def anchors(*spans):
    return [{"from": start, "to": end} for start, end in spans]


def record(framework, flavor, text, nodes, edges):
    head = {"id": "7", "flavor": flavor, "framework": framework, "version": 1.0}
    return head | {"time": "2020-01-01", "input": text, "tops": [0], "nodes": nodes, "edges": edges}


def edge(source, target, label, **more):
    return {"source": source, "target": target, "label": label, **more}


DM = record(
    "dm",
    0,
    "Cats do purr.",
    [
        {"id": 2, "label": "cat", "properties": ["pos"], "values": ["NNS"]}
        | {"anchors": anchors((0, 4))},
        {"id": 0, "label": "purr", "properties": ["pos", "frame"], "values": ["VB", "v:e-i"]}
        | {"anchors": anchors((8, 12))},
    ],
    [edge(0, 2, "ARG1", id=0)],
)
UCCA = record(
    "ucca",
    1,
    "New York!",
    [
        {"id": 0},
        {"id": 1, "anchors": anchors((0, 3), (4, 8))},
        {"id": 2, "anchors": anchors((8, 9))},
    ],
    [
        edge(0, 1, "A"),
        edge(0, 1, "S"),
        edge(0, 1, "A", properties=["remote"], values=[True]),
        edge(0, 2, "U"),
    ],
)
AMR = record(
    "amr",
    2,
    "",
    [
        {"id": 0, "label": "city", "properties": ["quant"], "values": ["2"]},
        {"id": 1, "label": "name", "properties": ["op1"], "values": ["2"]},
        {"id": 2, "label": "see-01"},
        {"id": 3, "label": "big"},
    ],
    [edge(0, 1, "name"), edge(0, 2, "ARG1-of", normal="ARG1"), edge(0, 3, "mod", normal="domain")],
)


def one(fields):
    (graph,) = loads(json.dumps(fields), "mrp")
    return graph


@pytest.mark.parametrize("fields", [DM, UCCA, AMR])
def test_official_records_come_back_unchanged(fields):
    assert json.loads(dumps(one(fields), "mrp")) == fields


def test_dm_gets_tokens_from_anchors_and_the_text_between():
    graph = one(DM)
    assert [token.form for token in graph.tokens] == ["Cats", "do", "purr", "."]
    assert graph.tokens[2].properties == {"lemma": "purr", "xpos": "VB"}
    top = graph.tops[0]
    assert (top.tokens, top.spans, top.properties) == ((2,), (), {"frame": "v:e-i"})


def test_parallel_edges_of_ucca_are_one_with_several_categories():
    graph = one(UCCA)
    assert [(e.label, e.remote) for e in graph.edges] == [("A+S", False), ("A", True), ("U", False)]
    assert [token.properties["type"] for token in graph.tokens] == ["Word", "Word", "Punctuation"]


def test_amr_has_the_shape_that_penman_gives():
    text = '(c / city :quant 2 :name (n / name :op1 "2") :ARG1-of (s / see-01) :mod (b / big))'
    (graph,) = loads(text, "penman")
    assert one(AMR) == graph
    assert json.loads(dumps(graph, "mrp"))["edges"] == AMR["edges"]


def test_alignments_are_not_written_as_anchors():
    text = dumps(loads("# ::tok Go\n(g / go-02~e.0)", "penman"), "mrp")
    assert json.loads(text)["nodes"] == [{"id": 0, "label": "go-02", "tokens": [0], "name": "g"}]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tops": [9]}, "no node 9"),
        ({"nodes": [{"id": 0}, {"id": 0}]}, "two nodes have the id 0"),
        ({"nodes": [{"label": "a"}]}, '"id" is missing'),
        ({"nodes": [{"id": 0, "anchors": anchors((0, 99))}]}, "0:99 is not in the input"),
        ({"nodes": [{"id": 0, "properties": ["a"], "values": []}]}, "1 names for 0"),
        ({"input": 3}, "must be a string"),
    ],
)
def test_faults_are_named_with_their_line(change, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        loads(f"{json.dumps(DM)}\n\n{json.dumps(DM | change)}", "mrp")
    assert caught.value.line == 3


@pytest.mark.parametrize("text", ['{"id": "1",', "[]", "{}", "[" * 100_000])
def test_lines_that_are_no_graph(text):
    with pytest.raises(FormatError):
        loads(text, "mrp")


@settings(max_examples=300)
@given(any_graphs() | amr_graphs() | dm_graphs() | eds_graphs())
def test_any_graph_comes_back(graph):
    graph.id, graph.metadata = "x", {"note": "y"}
    (back,) = loads(dumps(graph, "mrp"), "mrp")
    assert (back, back.id, back.metadata) == (graph, "x", {"note": "y"})


_KEYS = "id input tops nodes edges label anchors properties values tokens constants source from"


@settings(max_examples=300)
@given(
    st.sampled_from([DM, UCCA, AMR]),
    st.sampled_from([None, "nodes", "edges"]),
    st.sampled_from(_KEYS.split()),
    st.sampled_from([None, True, -1, 0, 1.5, "a", [], [0], [9], ["a"], [[]], [{}], {}, {"a": 1}]),
)
def test_damage_raises_only_format_errors(fields, part, key, value):
    fields = json.loads(json.dumps(fields))
    (fields[part][-1] if part else fields)[key] = value
    graphs = []
    with suppress(FormatError):
        graphs = [one(fields)]
    assert loads(dumps(graphs, "mrp"), "mrp") == graphs
