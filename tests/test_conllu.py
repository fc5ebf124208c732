import pytest
from format_samples import EUD, UD, accepts, conllu, sample
from hypothesis import given
from hypothesis import strategies as st

from graphparse import FormatError, Graph, GraphparseError, Token, dumps, loads

WORD = "1 a a X _ _ 0 root 0:root _"


def spans(graph):
    return [graph.text[token.start : token.end] for token in graph.tokens]


def parsed(graph):
    """A flat analysis over the tokens, as a parser would add."""
    graph.framework = "eud"
    nodes = [graph.add_node(tokens=[i], top=not i) for i in range(len(graph.tokens))]
    for index, token in enumerate(graph.tokens):
        token.head, token.deprel = (1, "dep") if index else (0, "root")
    for node in nodes[1:]:
        graph.add_edge(nodes[0], node, "dep")
    return graph


def test_enhanced_graph_is_read():
    graph = sample("eud")
    assert (graph.framework, graph.id, graph.metadata) == ("eud", "s1", {"newdoc id": "d1"})
    assert spans(graph) == ["Ann", "did", "n't", "sing", ",", "Bo", "too"]
    (empty,) = graph.empty_nodes
    assert (empty.after, empty.properties["misc"]) == (6, "CopyOf=4")
    assert empty.parents("conj:and") == graph.tops
    assert empty.children("nsubj")[0].words() == ["Bo"]


def test_basic_tree_has_no_nodes_and_fused_words_share_a_span():
    graph = sample("ud")
    assert (graph.framework, graph.nodes) == ("ud", [])
    assert spans(graph) == ["Viens", "au", "au", "lit"]


@pytest.mark.parametrize(
    "text",
    [
        EUD + UD,
        conllu(f"{WORD}\n2 b b X _ _ 1 obl 1:_and_c|1:obl:2 _"),
        conllu(f"# note = 1\n# note = 2\n#20001001\n# ::snt x=1\n#k=v\n# free\n# text = \n{WORD}"),
        conllu("1 a a X _ n|-|s|-|m 0 root _ A=1|A=2|Gloss=|Translit=|"),
        conllu("# text = a\xa0\n1 a a X _ _ 0 root _ SpacesAfter=\u2028"),
        conllu("# text = not the same\n1 # _ _ _ _ _ _ _ _\n2 _ _ _ _ _ _ _ _ _"),
        conllu("1 a a X _ _ 0 root 0:root>nsubj|1:conj>obj _"),
        conllu("1 a a X _ _ 0 root 0:dep|0:root _"),
        conllu(f"0.1 _ _ _ _ _ _ _ 1:dep _\n{WORD}"),
        conllu(f"# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n{WORD}"),
        "1\tNew York\t_\t_\t_\t_\t_\t_\t_\t_\n\n",
    ],
)
def test_written_back_byte_for_byte(text):
    assert dumps(loads(text, "conllu"), "conllu") == text


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{EUD}\ufeff{UD}",
        (EUD + UD).replace("\n", "\r\n"),
        EUD[:-1] + UD.rstrip(),
        f"\n\n{EUD} \n\t\n{UD}\n\n# the end\n",
        (EUD + UD).replace("\n", " \n"),
    ],
)
def test_untidy_files_read_like_clean_ones(text):
    graphs = loads(text, "conllu")
    assert graphs == [sample("eud"), sample("ud")]
    assert [graph.id for graph in graphs] == ["s1", "s2"]


@pytest.mark.parametrize("header", ["# global.columns = ", "# global.columns="])
def test_plus_columns_are_taken_by_name(header):
    text = conllu(f"{header}ID FORM UPOS MWE\n1 a DET 1:x\n\n1 b NOUN _")
    first, second = loads(text, "conllu")
    assert first.tokens[0].properties == {"upos": "DET", "misc": "MWE=1:x"}
    assert loads(dumps(second, "conllu"), "conllu") == [second]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2 b b X _ _ 1 dep _ _ extra", "found 11"),
        ("2 b b X", "found 4"),
        ("2 b b X _ _ x dep _ _", "HEAD 'x'"),
        ("2 b b X _ _ 3 dep _ _", "HEAD '3'"),
        ("2 b b X _ _ -1 dep _ _", "HEAD '-1'"),
        ("3 b b X _ _ 1 dep _ _", "expected ID 2"),
        ("1 b b X _ _ 0 root _ _", "blank line missing"),
        ("2.1 b b X _ _ _ _ _ _", "expected ID 2"),
        ("2-3 bc _ _ _ _ _ _ _ _", "multiword"),
        ("2 b b X _ _ 1 dep 7:dep _", "DEPS"),
        ("2 b b X _ _ 1 dep 1 _", "DEPS"),
        ("2  b X _ _ 1 dep _ _", "FORM is empty"),
    ],
)
def test_faulty_row_is_refused_with_its_line(row, cause):
    with pytest.raises(FormatError, match=cause) as error:
        loads(conllu(f"# sent_id = 1\n{WORD}\n{row}"), "conllu")
    assert error.value.line == 3


def test_sentence_without_words_is_refused():
    with pytest.raises(FormatError, match="no words"):
        loads(f"# sent_id = 1\n# text = lost\n\n{EUD}", "conllu")


def test_edits_win_over_the_original_comments():
    graph = sample("eud")
    graph.id, graph.metadata = "new", {"note": "one\ntwo"}
    graph.edges[0].label = "obj"
    (back,) = loads(dumps(graph, "conllu"), "conllu")
    assert (back, back.id, back.metadata) == (graph, "new", {"note": "one\ntwo"})


@pytest.mark.parametrize("form", ["a\tb", "a\nb", ""])
def test_form_that_would_corrupt_the_file_is_refused(form):
    with pytest.raises(GraphparseError, match="cannot hold"):
        dumps(Graph([form]), "conllu")


gaps = st.sampled_from(["", " ", "  ", "\n", "\t", "\xa0", "\u2028", "\u200b", "\x0c", "\x1f"])


@given(st.lists(st.tuples(gaps, st.sampled_from(["a", "#", "_", "b c", ","])), max_size=4), gaps)
def test_parser_output_is_valid_and_keeps_its_text(pieces, end):
    graph = Graph(text="")
    for gap, form in pieces:
        graph.text += gap + form
        graph.tokens.append(Token(form, len(graph.text) - len(form), len(graph.text)))
    graph.text += end
    text = dumps(parsed(graph), "conllu")
    assert accepts(text, "conllu", "eud")
    (back,) = loads(text, "conllu")
    assert (back.id, back.text, spans(back)) == ("1", graph.text, spans(graph))


def test_parsing_a_file_without_comments_gives_a_valid_one():
    (source,) = loads(conllu("1 Hi _ _ _ _ _ _ _ SpaceAfter=No\n2 ! _ _ _ _ _ _ _ _"), "conllu")
    assert source.text == "Hi!"
    assert accepts(dumps(parsed(source), "conllu"), "conllu", "eud")
