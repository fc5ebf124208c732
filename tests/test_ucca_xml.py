import shutil

import pytest
from format_samples import UCCA, accepts, sample
from lxml import etree

from graphparse import FormatError, Graph, Token, dumps, loads, read, write
from graphparse.ucca import token_type

CATEGORIES = UCCA.replace(
    '<edge toID="1.4" type="P"><attributes/>',
    '<edge toID="1.4" type="P"><attributes/><category tag="P" slot="1"/><category tag="A"/>',
)


def tree(element):
    return element.tag, sorted(element.items()), [tree(child) for child in element]


def named(*ids):
    graphs = [sample("ucca") for _ in ids]
    for graph, id in zip(graphs, ids, strict=True):
        graph.id = id
    return graphs


def test_passage_is_read():
    graph = sample("ucca")
    assert (graph.id, graph.text) == ("007", "José gave up trying !")
    (scene,) = graph.tops[0].children("H")
    assert scene.properties == {"uncertain": True, "remarks": "revise"}
    assert scene.children("P")[0].words() == ["gave", "up"]
    assert [edge.target.words() for edge in graph.edges if edge.remote] == [["José"]]


def test_every_element_and_attribute_is_written_back():
    assert tree(etree.fromstring(dumps(sample("ucca"), "ucca-xml"))) == tree(etree.fromstring(UCCA))


def test_categories_are_labels_and_keep_their_slots():
    (graph,) = loads(CATEGORIES, "ucca-xml")
    assert ("P", "A") in [edge.labels for edge in graph.edges]
    assert '<category tag="P" slot="1"/>' in dumps(graph, "ucca-xml")


def test_file_without_layer_1_has_only_tokens():
    (graph,) = loads(UCCA[: UCCA.index('<layer layerID="1"')] + "</root>", "ucca-xml")
    assert (len(graph.tokens), graph.nodes) == (5, [])
    assert 'layerID="1"' not in dumps(graph, "ucca-xml")


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (f'\n<?xml version="1.0"?>\n{UCCA}'.encode(), 1),
        (UCCA.replace("\n", "\r\n").encode("utf-8-sig"), 1),
        (UCCA.encode("utf-16"), 1),
        (f'<?xml version="1.0" encoding="latin1"?>{UCCA}'.encode("latin1"), 1),
        (UCCA.replace("<attributes/>", "<!-- no --><attributes/>").encode() + b"<!-- end -->", 1),
        (UCCA.replace('"True"', '"true"').encode(), 1),
        (f'<?xml version="1.0"?>\n{UCCA}'.encode("utf-8-sig") * 3, 3),
        (b" \n", 0),
    ],
)
def test_untidy_files_read_like_clean_ones(tmp_path, content, count):
    (tmp_path / "a.xml").write_bytes(content)
    assert list(read(tmp_path / "a.xml")) == [sample("ucca")] * count


def test_undeclared_encoding_needs_the_option(tmp_path):
    (tmp_path / "a.xml").write_bytes(UCCA.encode("latin1"))
    with pytest.raises(FormatError, match=r"a\.xml:7: .*--encoding"):
        list(read(tmp_path / "a.xml"))
    assert list(read(tmp_path / "a.xml", encoding="latin1")) == [sample("ucca")]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("gave", "AT&T", 11, "bad XML"),
        ("gave", "a&nbsp;b", 11, "nbsp"),
        ('toID="1.10"', 'toID="1.99"', 28, "leads to no node"),
        ('ID="1.2" type="FN"', 'ID="1.1" type="FN"', 30, "ID of its own"),
        (' text="gave"', "", 10, "needs text"),
        ('layerID="1"', 'layerID="2"', 23, "layers 0 and 1"),
    ],
)
def test_fault_is_refused_with_its_line_even_in_a_joined_file(old, new, line, cause):
    with pytest.raises(FormatError, match=cause) as error:
        loads(UCCA + UCCA.replace(old, new), "ucca-xml")
    assert error.value.line == UCCA.count("\n") + line


@pytest.mark.parametrize(
    "doctype", ['[<!ENTITY e "x">]', '[<!ENTITY e SYSTEM "{}">]', 'SYSTEM "{}"']
)
def test_entities_are_not_resolved(tmp_path, doctype):
    (tmp_path / "own.dtd").write_text('<!ENTITY e "secret">')
    text = f"<!DOCTYPE root {doctype.format(tmp_path / 'own.dtd')}>" + UCCA.replace("gave", "&e;")
    with pytest.raises(FormatError, match=r"(?i)entit"):
        loads(text, "ucca-xml")


def test_other_xml_is_refused():
    with pytest.raises(FormatError, match="<html>"):
        loads("<html><p/></html>", "ucca-xml")


def test_graph_built_by_hand_reads_back_equal():
    graph = Graph(["<b>&", "\x01", "?"], text="<b>&\x0c\x01?\n", metadata={"newdoc id": "d"})
    graph.framework = "ucca"
    word, root, mark = (
        graph.add_node(tokens=[0, 1]),
        graph.add_node(top=True),
        graph.add_node(tokens=[2]),
    )
    graph.add_edge(root, word, "H", "A")
    graph.add_edge(root, mark, "U")
    text = dumps(graph, "ucca-xml")
    assert accepts(text, "ucca-xml", "ucca")
    assert 'type="PNCT"' in text and 'type="Punctuation"' in text
    (back,) = loads(text, "ucca-xml")
    assert (back, back.metadata, back.tops[0].id) == (graph, graph.metadata, "1.1")
    (edited,) = loads(text.replace("Punctuation", "Word"), "ucca-xml")
    assert token_type(edited.tokens[2]) == "Word"


@pytest.mark.parametrize(
    ("form", "kind"), [("…", "Punctuation"), ("``", "Punctuation"), ("$", "Word"), ("a.", "Word")]
)
def test_token_type_from_characters(form, kind):
    assert token_type(Token(form, 0, 1)) == kind


@pytest.mark.parametrize("name", ["folder", "all.xml", "all.zip", "all.tar.xz", "ALL.TGZ"])
def test_several_graphs_read_back_in_order(tmp_path, name):
    write(named(*[None] * 11), tmp_path / name)
    assert [graph.id for graph in read(tmp_path / name)] == [str(n) for n in range(1, 12)]


def test_awkward_ids_get_files_of_their_own_inside_the_folder(tmp_path):
    ids = ["../x", "a/b", "a_b", "A_B", "a_b", ".", "é" * 300]
    write(named(*ids), tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert sorted(graph.id for graph in read(tmp_path / "out")) == sorted(ids)


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_folder_inside_an_archive(tmp_path, kind):
    write(named("10", "9"), tmp_path / "c" / "train")
    write(named("1"), tmp_path / "c" / "train2")
    (tmp_path / "c" / "train" / "._9.xml").write_text("left by macOS")
    archive = shutil.make_archive(tmp_path / "corpus", kind, tmp_path, "c")
    assert [graph.id for graph in read(f"{archive}/c/train")] == ["9", "10"]
    assert len(list(read(archive))) == 3
    with pytest.raises(FormatError, match="under 'c/dev'"):
        list(read(f"{archive}/c/dev"))
