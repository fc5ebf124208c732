import logging
import re

import pytest
from any_graphs import any_graphs
from format_samples import EUD, FILES, UCCA, accepts, conllu, sample
from hypothesis import given, settings
from typer.testing import CliRunner

from graphparse import FormatError, Graph, GraphparseError, convert, dumps, loads, read, write
from graphparse.cli import build_app
from graphparse.converters import losses

LOSSLESS = ["conllu", "penman", "mrp", "eds", "ucca-xml"]
STRUCTURE = re.compile(r"nodes?|edges?|tops")


def through(graph, format, *edits):
    text = dumps(graph, format)
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    (back,) = loads(text, format)
    return back


@pytest.fixture
def xml(tmp_path):
    (tmp_path / "in.xml").write_text(UCCA, encoding="utf-8")
    return tmp_path / "in.xml"


@pytest.mark.parametrize("format", LOSSLESS)
@pytest.mark.parametrize("framework", FILES)
def test_every_framework_comes_back_equal(framework, format):
    graph = sample(framework)
    back = through(graph, format)
    assert (back, back.metadata) == (graph, graph.metadata)
    assert back.id == graph.id or graph.id is None


@pytest.mark.parametrize("format", [*LOSSLESS, "sdp"])
@pytest.mark.parametrize("framework", FILES)
def test_output_suits_the_formats_own_reader(framework, format):
    assert accepts(dumps(sample(framework), format), format, framework)


@pytest.mark.parametrize("format", LOSSLESS)
@settings(max_examples=40)
@given(any_graphs())
def test_any_graph_comes_back_equal(format, graph):
    back = through(graph, format)
    assert (back, back.id, back.metadata) == (graph, graph.id, graph.metadata)


@settings(max_examples=40)
@given(any_graphs())
def test_sdp_keeps_every_edge_of_any_graph(graph):
    back = through(graph, "sdp")
    assert sorted(edge.labels for edge in back.edges) == sorted(e.labels for e in graph.edges)
    assert (len(back.nodes), len(back.tops)) == (len(graph.nodes), len(graph.tops))


@pytest.mark.parametrize("framework", FILES)
def test_sdp_loses_no_structure(framework):
    graph = sample(framework)
    assert not any(map(STRUCTURE.search, losses.count(graph, through(graph, "sdp"))))


@pytest.mark.parametrize("format", [*LOSSLESS, "sdp"])
def test_node_ids_are_kept(format):
    ids = {node.id for node in through(sample("ucca"), format).nodes}
    assert ids == {node.id for node in sample("ucca").nodes}


@pytest.mark.parametrize(
    ("format", "edit"),
    [
        ("conllu", (":H\t", ":L\t")),
        ("penman", (":H ", ":L ")),
        ("eds", ("[H ", "[L ")),
        ("sdp", ("\tH\t", "\tL\t")),
    ],
)
def test_edited_label_comes_back(format, edit):
    assert [edge.label for edge in through(sample("ucca"), format, edit).tops[0].outgoing].count(
        "L"
    )


def test_unit_added_in_conllu_comes_back():
    row = "4.1\t_\t_\t_\t_\t_\t_\t_\t0.2:D\t_\n5\t!"
    (scene,) = through(sample("ucca"), "conllu", ("5\t!", row)).tops[0].children("H")
    assert [unit.words() for unit in scene.children("D")] == [[]]


@pytest.mark.parametrize("format", ["conllu", "penman", "eds"])
def test_word_changed_everywhere_comes_back(format):
    back = through(sample("ucca"), format, ("José", "Josephine"))
    assert [back.text[t.start : t.end] for t in back.tokens][:2] == ["Josephine", "gave"]


def test_contradictory_edit_is_refused():
    with pytest.raises(FormatError, match="sentence 007: w1 is aligned"):
        through(sample("ucca"), "penman", ("/ José", "/ Jo"))


@pytest.mark.parametrize("format", ["conllu", "penman", "eds", "sdp", "ucca-xml"])
def test_a_bad_edit_is_refused_with_a_line_of_its_graph(format):
    first, second = sample("eds"), sample("eds")
    first.id, second.id = "1", "2"
    first.framework, second.framework = "mine", "other"
    text = dumps([first, second], format)
    with pytest.raises(FormatError, match="sentence 2: 'o!' is not the name") as caught:
        loads(text.replace("other", "o!"), format)
    assert dumps(first, format).count("\n") < caught.value.line <= text.count("\n")


@pytest.mark.parametrize("format", [*LOSSLESS, "sdp"])
def test_a_number_is_written_as_text(format):
    graph = sample("eds" if format == "ucca-xml" else "ucca")
    graph.nodes[0].properties["size"], graph.edges[0].attributes["p"] = 3, 0.5
    back = through(graph, format)
    assert "3" in [node.properties.get("size") for node in back.nodes]
    assert "0.5" in [edge.attributes.get("p") for edge in back.edges]


@pytest.mark.parametrize(
    ("framework", "format"), [("eud", "conllu"), ("dm", "sdp"), ("eds", "eds"), ("amr", "penman")]
)
def test_write_reports_what_a_frameworks_own_format_has_no_place_for(framework, format, caplog):
    graph = sample(framework)
    dumps(graph, format)
    assert not caplog.text
    graph.edges[0].attributes["score"] = "0.9"
    dumps(graph, format)
    assert "edge score (1)" in caplog.text


def test_a_framework_hint_is_used_in_any_case_or_else_reported(tmp_path, caplog):
    write(sample("dm"), source := tmp_path / "a.sdp")
    convert(source, tmp_path / "a.mrp", framework="PSD")
    assert (next(read(tmp_path / "a.mrp")).framework, caplog.text) == ("psd", "")
    convert(source, tmp_path / "a.mrp", framework="pds")
    assert "read as dm, not pds" in caplog.text


@pytest.mark.parametrize(("short", "full"), [("xml", "ucca-xml"), ("amr", "penman")])
def test_a_format_may_go_by_its_extension(tmp_path, short, full):
    graph = sample("dm")
    write(graph, tmp_path / "a.data", short)
    convert(tmp_path / "a.data", tmp_path / "b.data", from_format=short, to_format=short)
    assert list(read(tmp_path / "b.data", full)) == loads(dumps(graph, short), short) == [graph]


def test_an_empty_file_in_a_folder_is_reported(xml, caplog):
    xml.with_name("lost.xml").touch()
    assert len(list(read(xml.parent))) == 1
    assert "lost.xml is empty" in caplog.text


def test_mrp_output_does_not_depend_on_the_day():
    assert '"time": "1970-01-01"' in dumps(sample("amr"), "mrp")


@pytest.mark.parametrize(("format", "cells"), [("conllu", "_\tperson"), ("sdp", "person\tperson")])
def test_a_label_typed_as_a_form_is_not_dropped(format, cells):
    back = through(sample("amr"), format, (cells, "dog\t_"))
    assert "dog" in [node.label for node in back.nodes]
    with pytest.raises(FormatError, match="LEMMA"):
        through(sample("amr"), format, (cells, "dog\tperson"))


def test_stand_in_top_does_not_clash_with_a_word():
    assert "parts_ / graph-parts" in dumps(sample("dm"), "penman")


def test_graph_without_framework_is_written_by_its_shape():
    graph = Graph(["a", "b"])
    graph.add_edge(graph.add_node(tokens=[0], top=True), graph.add_node(tokens=[1]), "obj")
    assert through(graph, "conllu").framework == "eud"
    assert through(graph, "penman") == graph


def test_losses_are_counted_and_reported(tmp_path, caplog):
    (tmp_path / "a.conllu").write_text(EUD * 2)
    with caplog.at_level(logging.WARNING):
        lost = convert(tmp_path / "a.conllu", tmp_path / "a.sdp")
    assert (lost["token upos"], lost["multiword tokens"], lost["edges"]) == (14, 2, 0)
    assert "2 of 2 graphs" in caplog.text and "token upos (14)" in caplog.text


def test_strict_refuses_a_loss_in_the_frameworks_own_format(tmp_path):
    graph = sample("eds")
    graph.tops.append(graph.nodes[0])
    with pytest.raises(GraphparseError, match=r"sentence 5: eds cannot hold tops \(1\)"):
        write(graph, tmp_path / "a.eds", strict=True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("kind", "name", "remotes"),
    [
        ("bilexical-dag", "a.conllu", 1),
        ("bilexical-dag", "a.sdp", 1),
        ("bilexical-tree", "a.conllu", 0),
        ("bilexical-tree", "a.sdp", 0),
        ("constituency", "a.ptb", 0),
        ("constituency", "a.xml", 0),
    ],
)
def test_approximation_inverts_without_our_mark(xml, kind, name, remotes):
    file, out = xml.with_name(name), xml.with_name("back.xml")
    lost = convert(xml, file, approximation=kind)
    assert (lost["edges"], lost["remote edges"], lost["token type"]) == (0, 1 - remotes, 0)
    if name != "a.xml":
        plain = re.sub(r"# graphparse.*\n|\|graphparse.*", "", file.read_text("utf-8"))
        file.write_text(plain, "utf-8")
    convert(file, out, approximation=kind, framework="ucca")
    (back,) = read(out)
    assert back.framework == "ucca"
    assert len(back.edges) == len(sample("ucca").edges) - 1 + remotes


def test_marked_approximation_becomes_ucca_unasked(xml):
    convert(xml, xml.with_name("a.conllu"), approximation="bilexical-dag")
    convert(xml.with_name("a.conllu"), xml.with_name("back.xml"))
    assert next(read(xml.with_name("back.xml"))).framework == "ucca"


def test_wrong_kind_of_approximation_is_refused(tmp_path):
    (tmp_path / "a.conllu").write_text(conllu("1 a _ _ _ _ 0 root _ _"))
    with pytest.raises(GraphparseError, match="not UCCA or its constituency"):
        convert(tmp_path / "a.conllu", tmp_path / "a.xml", approximation="constituency")


def test_command_splits_and_joins_through_another_format(tmp_path):
    passage = Graph(["Go", ".", "Run", "."], framework="ucca", id="5")
    root = passage.add_node(top=True)
    for index, label in enumerate("HUHU"):
        passage.add_edge(root, passage.add_node(tokens=[index]), label)
    source, middle, back = (str(tmp_path / name) for name in ("a.xml", "b.conllu", "c.xml"))
    write(passage, source)
    for arguments in ([source, middle, "--split", "--strict"], [middle, back, "--join"]):
        assert CliRunner().invoke(build_app(), ["convert", *arguments]).exit_code == 0
    assert [graph.text for graph in read(middle)] == ["Go .", "Run ."]
    assert list(read(back)) == [passage]
