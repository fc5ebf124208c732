import pytest
from hypothesis import given
from ucca_samples import bracketed, graphs

import graphparse
from graphparse import Graph, GraphparseError
from graphparse.ucca import join, split

PASSAGE = (
    "[H#a [A#j Jo] [P ate]] [U .] [L#l Then] [H#b [A*j] [A] [P slept]] [U !] "
    "[H [A*j] [P woke]] {LR:l LA:a LA:b}"
)


def texts(passage):
    return [sentence.text for sentence in split(passage)]


def through_xml(sentences):
    return graphparse.loads(graphparse.dumps(sentences, "ucca-xml"), "ucca-xml")


def without_notes(graph):
    for node in graph.nodes:
        node.properties.clear()
    return graph


def test_a_remote_edge_out_of_the_sentence_becomes_an_implicit_unit():
    sentences = split(bracketed(PASSAGE, "12"))
    assert [sentence.id for sentence in sentences] == ["12000", "12001", "12002"]
    assert without_notes(sentences[1]) == bracketed("[L Then] [H [A] [A] [P slept]] [U !]")


def test_join_restores_remotes_and_linkage_after_xml_files(tmp_path):
    passages = [
        bracketed(PASSAGE, "12"),
        bracketed("[H Hi]", "13000"),
        bracketed("[H Hi]", "13001"),
    ]
    graphparse.write((s for passage in passages for s in split(passage)), tmp_path / "sentences")
    joined = list(join(graphparse.read(tmp_path / "sentences")))
    assert joined == passages
    assert [(p.id, p.metadata) for p in joined] == [("12", {}), ("13000", {}), ("13001", {})]


@given(graphs())
def test_join_undoes_split(graph):
    assert list(join(through_xml(split(graph)))) == [graph]


@given(graphs())
def test_sentences_are_not_cut_again(graph):
    assert all(split(sentence) == [sentence] for sentence in split(graph))


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("[H [A Mr [U .] Li] [P left]] [U .]", ["Mr . Li left ."]),
        ("[H [P Go] [U .]] [H Now] [U ?] [U !] [U )]", ["Go .", "Now ? ! )"]),
        ('[U "] [H Go] [U .] [U "] [U "] [H No] [U "]', ['" Go . "', '" No "']),
        ("[U »] [H Ja] [U .] [U «] [U »] [H Nein] [U «]", ["» Ja . «", "» Nein «"]),
        ("[H Well] [U ...] [H maybe]", ["Well ... maybe"]),
        ("[U .] [U .] [H Go]", [". . Go"]),
        ("[H#x [P Go]] [U .] [H So] [U .] [H#x [D on]]", ["Go . So . on"]),
        ("", [""]),
    ],
)
def test_where_sentences_end(passage, expected):
    assert texts(bracketed(passage)) == expected


def test_a_paragraph_ends_a_sentence_and_its_space_comes_back():
    passage = bracketed("[H Title] [H Text]")
    passage.text = "Title\nText"
    for token, paragraph in zip(passage.tokens, "12", strict=True):
        token.properties["paragraph"] = paragraph
    assert texts(passage) == ["Title", "Text"]
    assert list(join(through_xml(split(passage)))) == [passage]


def test_a_parser_s_output_gets_no_gold_edges():
    gold = split(bracketed(PASSAGE, "12"))
    (joined,) = join(without_notes(sentence) for sentence in gold)
    assert not any(edge.remote or edge.label == "LR" for edge in joined.edges)


def test_edges_into_a_missing_sentence_stay_implicit():
    (joined,) = join(split(bracketed(PASSAGE, "12"))[1:])
    expected = "[L Then] [H [A] [A] [P slept]] [U !] [H [A] [P woke]]"
    assert without_notes(joined) == bracketed(expected)


def test_published_sentences_are_joined_by_their_ids():
    ids = ["5000", "5001", "25815", "25816", "0042-0001", "0042-0002", "other"]
    joined = [(p.id, len(p.tokens)) for p in join(bracketed("[H Hi]", id) for id in ids)]
    assert joined == [("5", 2), ("25815", 1), ("25816", 1), ("0042", 2), ("other", 1)]


@pytest.mark.parametrize("damage", ["{", "[1]", '[[null,[["0:0-0:A:0",1,2]]]]'])
def test_a_damaged_note_is_refused(damage):
    sentences = split(bracketed(PASSAGE, "12"))
    sentences[0].tops[0].properties["passage_edges"] = damage
    with pytest.raises(GraphparseError, match="passage 12: passage_edges is damaged"):
        list(join(sentences))


def test_other_frameworks_are_refused():
    with pytest.raises(GraphparseError, match="it is amr, not ucca"):
        split(Graph(["Hi"], framework="amr"))
