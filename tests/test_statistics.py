import json

from typer.testing import CliRunner
from ucca_samples import bracketed

import graphparse
from graphparse import Graph
from graphparse.cli import build_app
from graphparse.statistics import Statistics, statistics

SAMPLE = (
    "[H#a [A#j Jo] [P#p gave] [A it] [P#p up]] [L#l and] "
    "[H#b [A*j] [A] [P#q ran] [U -] [P#q off]] {LR:l LA:a LA:b}"
)


def test_ucca_counts_leave_out_punctuation_gaps_and_linkage_parents():
    assert statistics(bracketed(SAMPLE)) == Statistics(
        graphs=1,
        tokens=8,
        nodes=11,
        edges=13,
        discontinuous=1,
        reentrant=1,
        implicit=1,
        remote=1,
        linkage=1,
        longest=8,
    )


def test_a_basic_tree_counts_as_nodes_and_edges():
    graph = Graph(["Jo", "ran"], framework="ud")
    graph.tokens[0].head, graph.tokens[1].head = 2, 0
    assert statistics([graph]) == Statistics(graphs=1, tokens=2, nodes=2, edges=1, longest=2)


def test_unanchored_concepts_are_not_implicit():
    graph = Graph(text="look it up", framework="eds")
    graph.add_node("pron")
    graph.add_node("_look_v_up", anchors=[(0, 4), (8, 10)])
    found = statistics(graph)
    assert (found.tokens, found.implicit, found.discontinuous) == (3, 0, 1)


def test_an_empty_corpus_has_shares_of_zero():
    assert set(statistics([]).shares.values()) == {0}


def test_the_command_reports_each_input(tmp_path):
    paths = [str(tmp_path / name) for name in ("a.xml", "b.xml")]
    graphparse.write(bracketed(SAMPLE), paths[0])
    graphparse.write(bracketed("[H Hi]"), paths[1])
    rows = json.loads(CliRunner().invoke(build_app(), ["stats", *paths, "--json"]).stdout)
    assert [(row["input"], row["remote_share"]) for row in rows] == [
        (paths[0], 1 / 13),
        (paths[1], 0),
    ]
    assert "7.69%" in CliRunner().invoke(build_app(), ["stats", paths[0]]).stdout
