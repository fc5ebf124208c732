import pytest
from format_samples import AMR, DM, EDS, EUD, FILES, UCCA, sample

from graphparse import FormatError, dumps, read

FORMATS = ["conllu", "ucca-xml", "penman", "sdp", "eds", "mrp"]


def sentences(path, format, **options):
    graphs = read(path, format, **options)
    return [(g.id, g.text, g.metadata, g.tokens, g.multiword_tokens) for g in graphs]


def saved(tmp_path, text):
    (tmp_path / "input").write_text(text, encoding="utf-8")
    return tmp_path / "input"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("framework", FILES)
def test_sentences_are_the_same_in_any_format(tmp_path, framework, format):
    path = saved(tmp_path, dumps([sample(framework)] * 2, format))
    assert sentences(path, format, annotation=False) == sentences(path, format)


@pytest.mark.parametrize("framework", ["eud", "ucca", "dm", "eds", "amr"])
def test_no_node_is_built(tmp_path, framework):
    text, format = FILES[framework]
    (graph,) = read(saved(tmp_path, text), format, annotation=False)
    assert graph.text and not graph.nodes


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("# ::snt Kim left\n(l / leave-11~e.1)\n", "penman"),
        (EDS.replace('"Kim"', '"}\\"{"') + EDS.replace("\n", " "), "eds"),
        (UCCA.replace('<node ID="1.2"', '<!-- </layer> --><node ID="1.2"') * 2, "ucca-xml"),
    ],
)
def test_what_is_passed_over_cannot_mislead(tmp_path, text, format):
    path = saved(tmp_path, text)
    assert sentences(path, format, annotation=False) == sentences(path, format)


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (EUD + EUD.replace("4\tsing", "5\tsing"), "conllu"),
        (DM + DM.replace("2\tparts", "2 parts"), "sdp"),
        (EDS.replace("\n}", "") + EDS, "eds"),
        (EDS.replace("\n}", "") + EDS.replace('("Kim"){x PERS 3}', ""), "eds"),
        (AMR.replace("p))", "p)") + "\n" + AMR, "penman"),
        (UCCA + UCCA.replace('text="up"', ""), "ucca-xml"),
        (UCCA.replace("</root>", "<odd/></root>"), "ucca-xml"),
        (UCCA[:-200] + UCCA, "ucca-xml"),
    ],
)
def test_faults_get_the_same_message(tmp_path, text, format):
    messages = set()
    for annotation in (True, False):
        with pytest.raises(FormatError) as error:
            list(read(saved(tmp_path, text), format, annotation=annotation))
        messages.add(str(error.value))
    assert len(messages) == 1
