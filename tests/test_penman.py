from contextlib import suppress

import penman
import pytest
from hypothesis import given, settings
from penman.models.amr import model
from semantic_graphs import amr_graphs, damaged, names, texts

from graphparse.converters import dumps, loads
from graphparse.converters.penman import from_penman, to_penman
from graphparse.errors import FormatError, GraphparseError
from graphparse.graph import Graph

SAMPLE = """\
# A corpus of two sentences

# ::id s1 ::annotator A ::preferred
# ::tok Ada 's teacher did not leave
# ::alignments 5-1
# ::node one
# ::node two
(l / leave-11~e.5 :polarity~e.4 -~e.4
   :time (d / day :poss p~e.2)
   :ARG0 (p / person :ARG0-of (t / teach-01~e.2
                        :ARG2 (p2 / person :name (n / name :op1 "Ada"~e.0,1)))))

# ::snt I use std::vector :: daily
(u / use-01 :ARG0 (i / i))

# The end

"""


def one(text):
    (graph,) = loads(text, "penman")
    return graph


def triples(graph):
    return [(edge.source.label, edge.label, edge.target.label) for edge in graph.edges]


def test_reads_sentences_and_metadata():
    first, second = loads(SAMPLE, "penman")
    assert (first.id, first.text, len(first.tokens)) == ("s1", "Ada 's teacher did not leave", 6)
    assert first.metadata == {
        "annotator": "A",
        "preferred": "",
        "alignments": "5-1",
        "node": "one\ntwo",
    }
    assert (second.text, second.tokens, second.metadata) == ("I use std::vector :: daily", [], {})


def test_reads_inverse_roles_constants_and_alignments():
    graph = loads(SAMPLE, "penman")[0]
    assert ("teach-01", "ARG0", "person") in triples(graph)
    constants = {n.label: (n.properties["constant"], n.tokens) for n in graph.nodes if n.properties}
    assert constants == {"-": ("symbol", (4,)), "Ada": ("string", (0, 1))}


def test_an_unedited_file_comes_back_as_it_was():
    assert dumps(loads(SAMPLE, "penman"), "penman") == SAMPLE


def test_an_edit_wins_and_keeps_the_rest_of_the_layout():
    graph = loads(SAMPLE, "penman")[0]
    graph.tops[0].label, graph.id = "go-02", "new"
    text = dumps(graph, "penman")
    assert "(l / go-02~e.5 :polarity~e.4 -~e.4" in text
    assert ":poss p~e.2" in text
    assert "::alignments" not in text
    assert (one(text), one(text).id) == (graph, "new")


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("# ::snt", "\ufeff# ::snt"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n\n", "\n \n\n"),
        lambda text: text.replace("   :", "\xa0\t:").replace("day ", "day\xa0"),
        lambda text: text.replace("   :time", "\n   :time"),
    ],
)
def test_files_as_people_save_them(change):
    assert loads(change(SAMPLE), "penman") == loads(SAMPLE, "penman")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("(a / b))\n(c / d)", 1, "outside any graph"),
        ("(a / b)\nNone\n(c / d)", 2, "outside any graph"),
        ("```\n(a / b)", 1, "outside any graph"),
        ("(a / b :x (c / d))\n :y (e / f))", 2, "too early"),
        ("\n(a / b :x (c / d)\n\n# ::id 2\n(e / f)", 2, "lacks 1 closing"),
        ("(a / b\n# note\n)", 2, "inside a graph"),
        ("# ::snt failed\n\n(a / b)", 3, "blank line"),
        ("# ::snt failed\n\n# ::id 2\n(a / b)", 4, "blank line"),
        ("# ::snt failed\n# ::snt next\n(a / b)", 2, "given twice"),
        ("(n / dog\n :mod (n / cat))", 2, "defined twice"),
        ("(a / b\n :time 12:30)", 2, ":30 has no value"),
        ("(a / b\n :quant ~5)", 2, "has no value"),
        ("(a / b\n :quant 3~5)", 2, "needs quotes"),
        ("(a / b\n :quant 1/2)", 2, "needs quotes"),
        ("(a / b\n :x (c / ))", 2, "no concept"),
        ("(a / b\n :ARG0 x2)", 2, "never defined"),
        ('(a / b\n :x "open)', 2, "quote is not closed"),
        ("# ::tok one\n(a / b~e.1)", 2, "aligned past"),
        ("(a / b :x " * 301, 1, "limit of 300"),
    ],
)
def test_faults_are_named_with_their_line(text, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        loads(text, "penman")
    assert caught.value.line == line


def test_a_sentence_without_a_graph_stays_apart():
    graphs = loads("# ::snt failed\n\n# ::id 2\n# ::snt fine\n(a / b)\n# ::snt last", "penman")
    assert [(g.id, g.text, len(g.nodes)) for g in graphs] == [
        (None, "failed", 0),
        ("2", "fine", 1),
        (None, "last", 0),
    ]


def test_roles_that_only_look_inverse():
    text = "(a / army :consist-of (m / man :consist-of-of (c / crowd)))"
    assert triples(one(text)) == [("army", "consist-of", "man"), ("crowd", "consist-of", "man")]
    assert dumps(one(text), "penman").strip() == text


def test_duplicate_triples_keep_their_own_alignments():
    graph = one("# ::tok no no\n(a / b :polarity -~e.0 :polarity -~e.1)")
    assert [node.tokens for node in graph.tops[0].children()] == [(0,), (1,)]


def test_constants_stay_text():
    graph = one('(a / b :x 1.10 :x "C:\\new" :x "a\u2028~\\"b" :x "\\u00e9")')
    values = [node.label for node in graph.tops[0].children()]
    assert values == ["1.10", "C:\\new", 'a\u2028~"b', "é"]


def test_respelt_tokens_are_found_in_the_sentence():
    graph = one("# ::snt B-Raf binds.\n# ::tok B @-@ Raf binds .\n(b / bind-01)")
    assert [graph.text[t.start : t.end] for t in graph.tokens] == ["B", "-", "Raf", "binds", "."]


def test_layout_of_a_graph_built_by_hand():
    graph = Graph(framework="amr")
    boy, go, want = (graph.add_node(label) for label in ("boy", "go-02", "want-01"))
    graph.tops = [boy]
    graph.add_edge(go, boy, "ARG0")
    graph.add_edge(want, go, "ARG1")
    graph.add_edge(want, boy, "ARG0")
    graph.add_edge(boy, graph.add_node("big"), "mod")
    assert " ".join(dumps(graph, "penman").split()) == (
        "(b / boy :mod (b2 / big) :ARG0-of (w / want-01 :ARG1 (g / go-02 :ARG0 b)))"
    )


def test_no_variable_is_spelt_like_a_constant():
    graph = Graph(framework="amr")
    name = graph.add_node("name", top=True, id="n")
    graph.add_edge(name, graph.add_node("n", properties={"constant": "symbol"}), "op1")
    assert dumps(graph, "penman").strip() == "(n2 / name :op1 n)"


def test_blank_input_is_one_graph_for_us_and_for_penman():
    text = dumps([Graph(framework="amr")] * 2, "penman")
    assert loads(text, "penman") == [Graph(framework="amr")] * 2
    assert len(penman.loads(text)) == 2


def test_nesting_up_to_the_limit():
    text = "".join(f"(a{n} / b :x " for n in range(300)) + "1" + ")" * 300
    graph = one(text).copy()
    assert dumps(graph, "penman").strip() == text
    graph.add_edge(graph.nodes[299], graph.add_node("deeper"), "x")
    assert "graph-parts" in dumps(graph, "penman")


@pytest.mark.parametrize("backwards", [False, True])
def test_a_graph_of_any_depth_is_written_in_parts_and_comes_back(backwards):
    graph = Graph(framework="amr")
    nodes = [graph.add_node(f"c{index}", top=not index) for index in range(1000)]
    for index, node in enumerate(nodes[1:]):
        graph.add_edge(*(node, nodes[index])[:: 1 if backwards else -1], "ARG0")
        graph.add_edge(node, graph.add_node("-", properties={"constant": "symbol"}), "polarity")
    text = dumps(graph, "penman")
    assert one(text) == graph
    assert len(penman.decode(text, model=model).instances()) == 1001


def test_to_and_from_the_objects_of_penman():
    graph = loads(SAMPLE, "penman")[0]
    theirs = to_penman(graph)
    assert ("t", ":ARG0", "p") in theirs.triples
    assert penman.surface.alignments(theirs)["l", ":instance", "leave-11"].indices == (5,)
    assert from_penman(theirs) == graph
    assert from_penman(penman.parse("(a / b :x-of (c / d))")) == one("(a / b :x-of (c / d))")
    with pytest.raises(GraphparseError, match="lay out"):
        from_penman(penman.Graph([("a", ":instance", "b"), ("c", ":instance", "d")]))


@settings(max_examples=150)
@given(amr_graphs(), texts, names)
def test_any_amr_comes_back_and_penman_reads_it(graph, name, note):
    graph.id, graph.metadata = name, {"note": note}
    text = dumps(graph, "penman")
    back = one(text)
    assert (back, back.id, back.metadata) == (graph, name, graph.metadata)
    assert dumps(back, "penman") == text
    assert len(penman.loads(text, model=model)) == 1


@settings(max_examples=300)
@given(damaged(SAMPLE))
def test_damage_raises_only_format_errors(text):
    graphs = []
    with suppress(FormatError):
        graphs = loads(text, "penman")
    assert loads(dumps(graphs, "penman"), "penman") == graphs


def test_a_refusal_is_the_only_message(caplog):
    with pytest.raises(FormatError):
        loads("(a / b :time)", "penman")
    assert not caplog.records
