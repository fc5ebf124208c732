import pytest
from format_samples import accepts, sample

from graphparse import GraphparseError, dumps, loads, write


def rated(framework):
    graph = sample(framework)
    for number, edge in enumerate(graph.edges):
        edge.confidence = number / 32
    return graph


def confidences(graph):
    return sorted((edge.label, round(edge.confidence, 4)) for edge in graph.edges)


@pytest.mark.parametrize("framework", ["eud", "ucca", "dm", "eds", "amr"])
def test_mrp_reads_them_back(framework):
    graph = rated(framework)
    text = dumps(graph, "mrp", confidence=True)
    (back,) = loads(text, "mrp")
    assert back == graph and confidences(back) == confidences(graph)
    assert dumps(back, "mrp").count('"confidence"') == len(graph.edges)


@pytest.mark.parametrize(
    ("framework", "format"), [("eud", "conllu"), ("ucca", "ucca-xml"), ("amr", "mrp")]
)
def test_they_are_written_only_when_asked_for(framework, format):
    graph = rated(framework)
    assert accepts(dumps(graph, format, confidence=True), format, framework)
    assert dumps(graph, format) == dumps(sample(framework), format)


def test_misc_names_each_arc():
    rows = dumps(rated("eud"), "conllu", confidence=True).splitlines()
    misc = {row.split("\t")[0]: row.split("\t")[-1] for row in rows}
    assert misc["7"] == "Confidence=4:dep:0.1562,6.1:advmod:0.1875"
    assert misc["6.1"] == "Confidence=4:conj:and:0.2188|CopyOf=4"
    assert misc["4"] == "SpaceAfter=No"


def test_ucca_xml_has_them_in_extra():
    assert '<extra confidence="0.125"/>' in dumps(rated("ucca"), "ucca-xml", confidence=True)


@pytest.mark.parametrize(("framework", "format"), [("dm", "sdp"), ("amr", "amr"), ("dm", "conllu")])
def test_other_formats_refuse(tmp_path, framework, format):
    with pytest.raises(GraphparseError, match=r"no place for .*confidence"):
        write(rated(framework), tmp_path / "out", format, confidence=True)
    assert not list(tmp_path.iterdir())


def test_framework_chooses_the_format_where_no_graph_can(tmp_path):
    write([], tmp_path / "folder", framework="UCCA")
    write([], tmp_path / "file", framework="dm")
    write(sample("dm"), tmp_path / "named.mrp", framework="dm")
    assert (tmp_path / "folder").is_dir() and (tmp_path / "file").is_file()
    assert (tmp_path / "named.mrp").read_text().startswith("{")
