import lzma
from contextlib import suppress

import pytest
from delphin.codecs import eds as pydelphin
from hypothesis import given, settings
from semantic_graphs import damaged, eds_graphs, names

from graphparse import Graph
from graphparse.converters import dumps, loads, read, write
from graphparse.errors import FormatError
from graphparse.metrics import evaluate

SAMPLE = """\
#a
{e2:
 _1:proper_q<0:3>[BV x3]
 x3:named<0:3>("A(d,a)"){x PERS 3, NUM sg}[]
 e2:_Run\xa0/vb_u_unknown<4:8>{e}[ARG1 x3]
}

#b
{
 e1:unknown<-1:-1>[]
}

"""


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "dev.txt.xz").write_bytes(lzma.compress(b"b\tOh\na\tAda runs\n"))
    (tmp_path / "dev.eds").write_text(SAMPLE, encoding="utf-8")
    return tmp_path / "dev.eds"


def test_reads_graphs_with_the_sentences_beside_them(corpus):
    first, second = read(corpus)
    assert (first.id, first.text, second.text, second.tops) == ("a", "Ada runs", "Oh", [])
    (name,) = first.tops[0].children("ARG1")
    assert name.properties == {"carg": "A(d,a)", "PERS": "3", "NUM": "sg"}
    assert (name.words(), first.tops[0].label) == (["Ada"], "_Run\xa0/vb_u_unknown")


def test_a_written_file_has_plain_ids_and_its_sentences_beside_it(corpus):
    out, own = corpus.with_name("out.eds"), corpus.with_name("out.txt")
    own.write_text("a\tThe user's own\n")
    write(read(corpus), out)
    assert (out.read_text("utf-8"), own.read_text()) == (SAMPLE, "a\tThe user's own\n")
    assert corpus.with_name("out.eds.txt").read_text() == "a\tAda runs\nb\tOh\n"
    assert list(read(out)) == list(read(corpus))


def test_a_stream_holds_its_sentences_and_pairs_with_the_gold(corpus):
    text = dumps(list(read(corpus))[::-1], "eds")
    assert "#a|snt=Ada+runs\n" in text
    assert evaluate(corpus, loads(text, "eds")).f1 == 1


@pytest.mark.parametrize("name", ["dev.eds", "dev.eds.gz", "dev"])
def test_any_ids_and_sentences_come_back_from_a_file(corpus, name):
    sentences = [("a", " x\ty "), ("a", ""), (None, "z"), ("b c", "z"), ("#d", ""), ("e", "x\ny")]
    graphs = [Graph(text=text, id=id, framework="eds") for id, text in sentences]
    for graph in graphs:
        graph.add_node("unknown", top=True)
    write(graphs, corpus.with_name(name), "eds")
    assert [(graph.id, graph.text) for graph in read(corpus.with_name(name), "eds")] == sentences


def test_a_failed_write_leaves_neither_file(corpus):
    corpus.write_text(SAMPLE + "junk", encoding="utf-8")
    with pytest.raises(FormatError):
        write(read(corpus), corpus.with_name("out.eds"))
    assert not list(corpus.parent.glob("out*"))


@pytest.mark.parametrize(
    ("sentences", "cause"),
    [("a\tAda runs\n", "no sentence for b"), ("a\tAda\n", "<4:8> is not in the sentence")],
)
def test_sentences_that_do_not_fit(corpus, sentences, cause):
    corpus.with_name("dev.txt").write_text(sentences)
    with pytest.raises(FormatError, match=cause):
        list(read(corpus))


def test_an_unrelated_text_file_is_reported_and_not_used(corpus, caplog):
    corpus.with_name("dev.txt").write_text("Some notes\n")
    assert [graph.text for graph in read(corpus)] == ["", ""]
    assert "dev.txt is not used" in caplog.text


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", " \r\n\r\n"),
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("{e2:", "{e2: (fragmented)").replace(" _1:", "|_1:"),
    ],
)
def test_other_layouts(change):
    assert loads(change(SAMPLE), "eds") == loads(SAMPLE, "eds")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("BV x3", "BV x9", 3, "x9, which is no node"),
        (" _1:", " x3:", 4, "defined twice"),
        ("{e2:", "{e9:", 2, "top e9"),
        ("[BV x3]", "[BV]", 3, "expected } or a node"),
        ("NUM sg", "PERS 1", 4, "PERS twice"),
        ("[]\n}\n\n", "[]", 10, "end of the file"),
        ("#b", "b", 8, "expected #id"),
    ],
)
def test_faults_are_named_with_their_line(old, new, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        loads(SAMPLE.replace(old, new), "eds")
    assert caught.value.line == line


@settings(max_examples=150)
@given(eds_graphs(), names)
def test_any_eds_comes_back_and_pydelphin_reads_it(graph, name):
    graph.id = name
    text = dumps(graph, "eds")
    (back,) = loads(text, "eds")
    assert (back, back.id) == (graph, name)
    (theirs,) = pydelphin.loads(text)
    assert (len(theirs.nodes), theirs.top is None) == (len(graph.nodes), not graph.tops)


@settings(max_examples=300)
@given(damaged(SAMPLE))
def test_damage_raises_only_format_errors(text):
    graphs = []
    with suppress(FormatError):
        graphs = loads(text, "eds")
    assert loads(dumps(graphs, "eds"), "eds") == graphs
