import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html
from typer.testing import CliRunner

import graphparse
from graphparse import Graph, GraphparseError
from graphparse.cli import build_app
from graphparse.drawing import draw, to_dot, to_html, to_svg, to_text, to_tikz

CONLLU = """\
# sent_id = tea
1 Ann _ PROPN _ _ 2 nsubj 2:nsubj _
2 likes _ VERB _ _ 0 root 0:root _
3 tea _ NOUN _ _ 2 obj 2:obj _
4 Bo _ PROPN _ _ 2 conj 4.1:nsubj _
4.1 likes _ VERB _ _ _ _ 2:conj _
5 milk _ NOUN _ _ 4 orphan 4.1:obj _

# sent_id = go
1 Go _ VERB _ _ 0 root 0:root _

"""
CONLLU = re.sub(r"(?m)^\d.*", lambda row: row[0].replace(" ", "\t"), CONLLU)
AMR = "(w / want-01 :ARG0 (b / boy :ARG1-of (t / tall)) :ARG1 (g / go-02 :ARG0 b :polarity -))"
NASTY = "</svg><script>&amp;\"'\\input{x}$%#_^~\\N\x00\x1b\ud800]]>"


def amr(notation=AMR):
    return graphparse.loads(notation, "penman")[0]


def ucca():
    graph = Graph(["Eating", "late", ",", "Bo", "left"], framework="ucca")
    root, first, second = graph.add_node(top=True), graph.add_node(), graph.add_node()
    units = [graph.add_node(tokens=[index]) for index in range(5)]
    for parent, child, label in [
        *[(root, first, "H"), (root, units[2], "U"), (root, second, "H")],
        *[(first, units[0], "P"), (first, units[1], "T"), (first, graph.add_node(), "A")],
        *[(second, units[3], "A"), (second, units[4], "P")],
    ]:
        graph.add_edge(parent, child, label)
    graph.add_edge(first, units[3], "A", remote=True)
    return graph


def spelt(text, framework):
    """A graph with `text` wherever a user's text can be."""
    graph = Graph([text, "b"], framework=framework, id=text)
    first = graph.add_node(text, tokens=[0], properties={"frame": text}, top=True)
    graph.add_edge(first, graph.add_node(tokens=[1]), text, note=text)
    graph.tokens[0].properties["upos"] = text
    return graph


def texts(svg):
    return [element.text for element in etree.fromstring(svg).iter("{*}text")]


def marks(predicted, gold):
    found = texts(to_svg(predicted, gold))
    return sorted(text for text in found if text.startswith(("[-]", "[+]")))


def test_a_bilexical_graph_prints_as_a_table():
    assert str(graphparse.loads(CONLLU, "conllu")[0]).splitlines() == [
        "# eud tea",
        "# Ann likes tea Bo milk",
        "1    Ann    PROPN  nsubj <- likes/2",
        "2    likes  VERB   root",
        "3    tea    NOUN   obj <- likes/2",
        "4    Bo     PROPN  nsubj <- likes/4.1",
        "4.1  likes  VERB   conj <- likes/2",
        "5    milk   NOUN   obj <- likes/4.1",
    ]


def test_ucca_prints_as_a_tree():
    assert str(ucca()).splitlines()[2:] == [
        "ROOT",
        "  H",
        "    A* -> Bo",
        "    A IMPLICIT",
        "    P Eating",
        "    T late",
        "  U ,",
        "  H",
        "    A Bo",
        "    P left",
    ]


def test_amr_prints_as_an_outline():
    assert str(amr()).splitlines()[1:] == [
        "want-01 (top)",
        "  ARG0 -> boy #1",
        "    ARG1 <- tall",
        "  ARG1 -> go-02",
        "    ARG0 -> boy #1",
        "    polarity -> -",
    ]


def test_a_notebook_shows_remotes_dashed_and_implicit_units():
    svg = ucca()._repr_svg_()
    assert {"A*", "IMPLICIT"} <= set(texts(svg))
    assert len(etree.fromstring(svg).findall("{*}path[@stroke-dasharray]")) == 1


def test_basic_arcs_show_where_the_enhanced_graph_lacks_them():
    shown = texts(to_svg(graphparse.loads(CONLLU, "conllu")[0]))
    assert [shown.count(text) for text in ("orphan", "conj", "nsubj", "4.1")] == [1, 2, 2, 1]


@pytest.mark.parametrize("framework", [None, "eud", "ucca", "amr", "new"])
@pytest.mark.parametrize("tokens", [[], ["bare"]])
@pytest.mark.parametrize("render", [to_text, to_svg, to_html, to_tikz, to_dot])
def test_a_graph_without_nodes_still_shows(framework, tokens, render):
    graph = Graph(tokens, framework=framework)
    assert ("bare" in render(graph)) == ("bare" in render(graph, graph)) == bool(tokens)


def test_differences_between_words():
    gold, predicted = (graphparse.loads(CONLLU, "conllu")[0] for _ in range(2))
    predicted.edges[0].label = "iobj"
    predicted.tops = [predicted.nodes[0]]
    assert marks(predicted, gold) == ["[+] iobj", "[+] root", "[-] nsubj", "[-] root"]


def test_differences_survive_another_tokenisation():
    def graph(*forms):
        result = Graph(forms, text="e-mail Bo now", framework="dm")
        nodes = [result.add_node(tokens=[index]) for index in range(len(forms))]
        result.add_edge(nodes[0], nodes[-2], "ARG2")
        result.add_edge(nodes[-1], nodes[-2], "loc")
        return result

    predicted, gold = graph("e", "-", "mail", "Bo", "now"), graph("e-mail", "Bo", "now")
    assert marks(predicted, gold) == ["[+] ARG2", "[-] ARG2"]


def test_differences_between_units():
    predicted = ucca()
    predicted.remove_edge(predicted.edges[-1])
    predicted.edges[4].label = "D"
    assert marks(predicted, ucca()) == ["[+] D", "[-] A*", "[-] T"]


def test_differences_between_concepts_ignore_names_and_order():
    predicted = amr("(a / want-01 :ARG1 (c / go-01 :ARG0 (d / boy :ARG1-of (e / tall))) :ARG0 d)")
    assert marks(predicted, amr()) == ["[+] go-01", "[-] -", "[-] go-02", "[-] polarity"]
    for render in to_text, to_dot:
        assert "[-] go-02" in render(predicted, amr())


def test_a_sentence_with_no_prediction_is_all_missing():
    gold = graphparse.loads(CONLLU, "conllu")
    assert marks(gold[:1], gold) == ["[-] root"]


def test_frameworks_must_agree():
    with pytest.raises(GraphparseError, match="gold is ucca but the prediction is dm"):
        to_svg(spelt("a", "dm"), spelt("a", "ucca"))


@pytest.mark.parametrize("framework", ["dm", "ucca", "eds"])
@given(text=st.just(NASTY) | st.text(min_size=1))
def test_text_stays_text(framework, text):
    graph = spelt(text, framework)
    tags = {etree.QName(element).localname for element in etree.fromstring(to_svg(graph)).iter()}
    assert tags <= {"svg", "rect", "path", "polygon", "text"}
    assert not html.fromstring(to_html(graph)).xpath("//script | //*[@src or @href]")
    assert not re.search("[\x00-\t\x0b-\x1f\x7f-\x9f]", to_text(graph))
    for content in re.findall(r"(?m)^\\node\[.*?\] at \(.*?\) \{(.*)\};$", to_tikz(graph)):
        harmless = r"\\UseTextSymbol\{T1\}\{\\textquotedbl\}|\\(text[a-z]+|`)\{\}|\\[#$%&_{}]|\{\}"
        assert not re.search(r"[\\{}#$%&_^~]", re.sub(harmless, "", content))
    assert '"' not in re.sub(r'"(\\[\\"n]|[^"\\])*"', "", to_dot(graph))


def test_markup_in_a_word_is_shown():
    assert "<b>&amp;" in texts(to_svg(spelt("<b>&amp;", "dm")))
    assert r"{\textbackslash{}a\_\{\%}" in to_tikz(spelt(r"\a_{%", "dm"))


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
@pytest.mark.parametrize("framework", ["dm", "ucca", "eds"])
def test_graphviz_shows_the_text(framework):
    word = '"&amp;\\N\\'
    source = to_dot(spelt(word, framework), spelt(word, framework)).encode()
    svg = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True).stdout
    assert f"{word} b" in texts(svg)


def test_svg_and_tikz_share_a_layout():
    def order(xs):
        return sorted(range(len(xs)), key=lambda index: float(xs[index]))

    svg = [text.get("x") for text in etree.fromstring(to_svg(ucca())).iter("{*}text")]
    assert order(svg) == order(re.findall(r"\] at \((.*?),", to_tikz(ucca())))


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "in.conllu").write_text(CONLLU)
    return tmp_path / "in.conllu"


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.svg", "<svg"),
        ("a.HTML", "<!DOCTYPE"),
        ("a.tex", r"\documentclass"),
        ("a.tikz", r"\begin{tikzpicture}"),
        ("a.gv", "digraph"),
        ("a.txt", "# eud"),
    ],
)
def test_the_extension_names_the_format(corpus, name, start):
    graphparse.draw(corpus, corpus.with_name(name))
    content = corpus.with_name(name).read_text(encoding="utf-8")
    assert content.startswith(start)
    assert "milk" in content
    assert "Go" in content


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [("a.png", {}, "use one of .svg"), ("a.svg", {"ids": ["nope"]}, "no graph has the id 'nope'")],
)
def test_a_failure_leaves_the_old_file(corpus, name, options, message):
    corpus.with_name(name).write_text("old")
    with pytest.raises(GraphparseError, match=message):
        draw(corpus, corpus.with_name(name), **options)
    assert corpus.with_name(name).read_text() == "old"


def test_command(corpus):
    predicted = corpus.with_name("predicted")
    predicted.write_text(CONLLU.replace("2:obj", "2:iobj"))
    arguments = ["draw", str(predicted), "--from", "conllu", "--gold", str(corpus), "--id", "tea"]
    output = CliRunner().invoke(build_app(), arguments).output
    assert "[-] obj <- likes/2" in output
    assert "[+] iobj <- likes/2" in output
    assert "Go" not in output


def test_drawing_and_tokenising_do_without_torch():
    code = (
        "import sys, graphparse.drawing.differences, graphparse.tokenization;"
        "sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
