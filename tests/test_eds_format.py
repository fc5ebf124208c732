import io
import lzma
from contextlib import suppress

import pytest
from delphin.codecs import eds as pydelphin
from hypothesis import given, settings
from semantic_graphs import damaged, eds_graphs, names

from graphparse.converters import dumps, eds, loads, read, write
from graphparse.errors import FormatError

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


def test_the_written_file_holds_its_sentences(corpus):
    write(read(corpus), corpus.with_name("out.eds"))
    assert list(read(corpus.with_name("out.eds"))) == list(read(corpus))
    assert corpus.with_name("out.eds").read_text("utf-8").startswith("#a|snt=Ada+runs\n")


def test_without_sentences_the_file_comes_back_as_it_was(corpus):
    stream = io.StringIO()
    eds.write(read(corpus), stream, sentences=False)
    assert stream.getvalue() == SAMPLE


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
