"""SDP and EDM, whose nodes are identified by their place in the sentence."""

import pytest
from scoring_samples import amr, bilexical

from graphparse import Graph, GraphparseError, evaluate
from graphparse.metrics import Counts


def test_sdp_counts_tops_as_edges_and_keeps_frames_apart():
    gold = bilexical("eat it now", (0, 1, "ARG2"), (2, 0, "loc"), id="1")
    predicted = bilexical("eat it now", (0, 1, "ARG1"), (2, 0, "loc"), id="1")
    for graph in (gold, predicted):
        graph.nodes[0].properties["frame"] = "v:e-i-p"
    same = bilexical("go", id="2")
    score = evaluate([gold, same], [predicted, same])
    assert (score.counts, score["unlabelled"]) == (Counts(4, 4, 3), Counts(4, 4, 4))
    assert (score["exact"].f1, score["exact_unlabelled"].f1) == (0.5, 1)
    assert score["frames"] == Counts(1, 1, 1)


def test_psd_predications_hold_only_the_core_arguments_of_verbs():
    graphs = []
    for adjunct, frame in (("TWHEN", "f1"), ("LOC", "f2")):
        graph = bilexical("eat it now", (0, 1, "PAT-arg"), (0, 2, adjunct), framework="psd")
        graph.tokens[0].properties["xpos"], graph.nodes[0].properties["frame"] = "VB", frame
        graphs.append(graph)
    score = evaluate(*graphs)
    assert (score["predications"], score["semantic_frames"]) == (Counts(1, 1, 1), Counts(1, 1, 0))


def test_sdp_refuses_nodes_without_tokens():
    with pytest.raises(GraphparseError, match="no token"):
        evaluate(amr("(a / cat)"), amr("(a / cat)"), "sdp")


def eds(text, name, verb, constant="Jo"):
    graph = Graph(text=text, framework="eds")
    named = graph.add_node("named", anchors=[name], properties={"carg": constant})
    graph.add_edge(graph.add_node("_go_v_1", anchors=[verb], top=True), named, "ARG1")
    return graph


@pytest.mark.parametrize("metric", ["edm", "mrp"])
def test_anchors_ignore_spaces_and_outer_punctuation(metric):
    gold = eds("Jo went.", (0, 2), (3, 8))
    assert evaluate(gold, eds("Jo   went .", (0, 3), (5, 9)), metric).f1 == 1
    assert evaluate(gold, eds("", (0, 2), (3, 7)), metric).f1 == 1


def test_a_wrong_span_costs_edm_all_that_touches_the_node():
    score = evaluate(eds("Jo went.", (0, 2), (3, 8)), eds("Jo went.", (0, 1), (3, 8)))
    assert [part.correct for part in score.parts.values()] == [2, 1, 0, 0, 1]
    assert score.errors()[0]["target"] == "<0:2>Jo"
