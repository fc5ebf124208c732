import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphparse.converters import loads
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.transition_systems.amr_alignment import align


def aligned(*entries):
    graphs = loads("".join(f"# ::tok {words}\n{tree}\n" for words, tree in entries), "penman")
    align(graphs)
    return graphs


def shown(graph):
    """The sentence, with each token's labels after it."""
    return " ".join(
        "=".join([token.form, *(node.label for node in graph.nodes if node.tokens == (index,))])
        for index, token in enumerate(graph.tokens)
    )


@pytest.mark.parametrize(
    ("expected", "tree"),
    [
        (
            "Ada=person=name=Q7=Ada King=King left=leave-11",
            '(l / leave-11 :ARG0 (p / person :wiki "Q7" :name (n / name :op1 "Ada" :op2 "King")))',
        ),
        (
            "The teacher=person=teach-01 is unhappy=happy-01=-",
            "(h / happy-01 :polarity - :ARG1 (p / person :ARG0-of (t / teach-01)))",
        ),
        (
            "People=person who teach=teach-01 can=possible-01 not=- rest=rest-01",
            "(p / possible-01 :polarity - :ARG1 (r / rest-01 :ARG0 (x / person"
            " :ARG0-of (t / teach-01))))",
        ),
        (
            "Wait=wait-01=you=imperative six=6 years=temporal-quantity=year",
            "(w / wait-01 :mode imperative :ARG1 (y / you)"
            " :duration (t / temporal-quantity :quant 6 :unit (y2 / year)))",
        ),
        (
            "Who=amr-unknown came=come-01 on 3=3 March=date-entity=3 ?",
            "(c / come-01 :ARG1 (a / amr-unknown) :time (d / date-entity :month 3 :day 3))",
        ),
        (
            "The red=red cat=cat sees=see-01 a very=very old=old cat=cat",
            "(s / see-01 :ARG1 (c / cat :mod (o / old :degree (v / very)))"
            " :ARG0 (c2 / cat :mod (r / red)))",
        ),
        (
            "I=i really=real said=say-01 my name=name",
            "(s / say-01 :ARG0 (i / i) :mod (r / real) :ARG1 (n / name :poss i))",
        ),
        (
            "B=enzyme=name=B-Raf - Raf binds=bind-01",
            '(b / bind-01 :ARG1 (e / enzyme :name (n / name :op1 "B-Raf")))',
        ),
    ],
)
def test_conventions(expected, tree):
    words = " ".join(token.split("=")[0] for token in expected.split())
    assert shown(aligned((words, tree))[0]) == expected


def test_a_word_that_does_not_spell_its_concept_is_learnt_from_the_corpus():
    entries = [
        (f"{filler} {verb} hound", f"(v / {verb}-01 :ARG0 (d / dog))")
        for filler, verb in [("yonder", "bark"), ("lo", "sleep"), ("ah", "jump"), ("hark", "howl")]
    ]
    assert all(shown(graph).endswith("hound=dog") for graph in aligned(*entries))


def test_alignments_of_the_file_are_kept_and_cut_to_one_token():
    (graph,) = aligned(
        ("cats like big dogs", "(l / like-01 :ARG0 (c / cat~e.1) :ARG1 (d / dog~e.2,3))")
    )
    assert [node.tokens for node in graph.nodes[1:]] == [(1,), (3,)]


def test_nodes_need_tokens():
    align([Graph(framework="amr")])
    with pytest.raises(GraphparseError, match="no tokens"):
        align(loads("# ::snt Go\n(g / go-02)", "penman"))


@st.composite
def graphs(draw):
    words = st.sampled_from(["a", "1", "not", "name", ".", "", "-", "unit", "İ", "1e999"])
    graph = Graph(draw(st.lists(words, min_size=1, max_size=4)), framework="amr")
    labels = words | st.sampled_from([None, "person", "you", "multi-sentence", "mass-quantity"])
    for label in draw(st.lists(labels, min_size=1, max_size=6)):
        graph.add_node(label, properties={"constant": "symbol"} if draw(st.booleans()) else {})
    nodes = st.sampled_from(graph.nodes)
    roles = st.sampled_from(["name", "op1", "op2", "unit", "wiki", "polarity", "ARG0"])
    for source, target, role in draw(st.lists(st.tuples(nodes, nodes, roles), max_size=8)):
        graph.add_edge(source, target, role)
    return graph


@given(st.lists(graphs(), max_size=3))
def test_every_node_of_any_graph_gets_one_token_and_always_the_same(corpus):
    copies = [graph.copy() for graph in corpus]
    align(corpus)
    align(copies)
    assert corpus == copies
    assert all(len(node.tokens) == 1 for graph in corpus for node in graph.nodes)
