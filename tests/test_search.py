"""Beams, n-best lists, ensembles and confidences, on models with random weights."""

import math

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from parser_graphs import FORMS, GRAPHS
from tiny_models import scrambled
from well_formed import CHECKS

import graphparse
from graphparse import GraphparseError, Parser
from graphparse.parsing import decoder
from graphparse.training.examples import Batch, TrainingSet
from graphparse.training.loss import batch_loss

pytestmark = pytest.mark.usefixtures("untrained_parsers")
sentences = st.lists(st.sampled_from(FORMS), min_size=1, max_size=6)


@pytest.mark.parametrize("framework", GRAPHS)
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), batch=st.lists(sentences, min_size=1, max_size=3))
def test_an_nbest_list_is_well_formed_distinct_and_ranked(framework, seed, batch):
    lists = list(scrambled(framework, seed).parse_nbest(batch, n=3))
    assert len(lists) == len(batch)
    for words, graphs in zip(batch, lists, strict=True):
        scores = [float(graph.metadata["log_probability"]) for graph in graphs]
        assert 1 <= len(graphs) <= 3
        assert scores == sorted(scores, reverse=True)
        for rank, graph in enumerate(graphs):
            assert [token.form for token in graph.tokens] == words
            assert graph not in graphs[:rank]
            CHECKS[framework](graph)


@pytest.mark.parametrize("framework", GRAPHS)
def test_a_beam_does_not_depend_on_its_batch(framework):
    parser = Parser(scrambled(framework, 4).model, beam=3)
    batch = [FORMS[:3], [], FORMS[4:5], FORMS[2:6]]
    assert list(parser.parse_many(batch)) == [parser.parse(words) for words in batch]


def test_a_derivations_probability_is_the_one_that_training_maximises():
    """Wherever a graph in the list came by the oracle's own steps."""
    parser = scrambled("dm", 3)
    scorer, words = parser.model.scorers["dm"], FORMS[:2]
    matches = 0
    for graph in next(parser.parse_nbest([words], n=200)):
        skeleton = scorer.machine.system.lower(graph)
        steps = scorer.machine.derive(graph, skeleton)
        example = TrainingSet(scorer.machine.system, {0: [graph]}, [], False).examples[0]
        batch = Batch([example._replace(moves=steps.moves, features=steps.features, tags={})])
        with torch.no_grad():
            links = scorer.read([graph], parser.model.encoder([words])).links[2:]
            target = torch.zeros_like(links)
            target[0, 0] = len(example.links) > 0
            extra = torch.nn.functional.binary_cross_entropy_with_logits(
                links, target, reduction="sum"
            )
            loss = batch_loss(scorer, batch, parser.model.encoder([words])) - extra
        matches += float(graph.metadata["log_probability"]) == pytest.approx(-loss.item(), abs=2e-3)
    assert matches >= 5


def test_a_wider_beam_finds_a_more_probable_derivation():
    parser, batch = scrambled("dm", 3), [FORMS[start : start + 3] for start in range(6)]
    narrow, wide = (
        [float(graphs[0].metadata["log_probability"]) for graphs in parser.parse_nbest(batch, n=n)]
        for n in (2, 64)
    )
    assert all(w >= n for w, n in zip(wide, narrow, strict=True))
    assert sum(wide) > sum(narrow)


@pytest.mark.parametrize("framework", GRAPHS)
def test_each_edge_has_a_confidence_that_survives_copying(framework):
    graphs = [scrambled(framework, seed).parse(FORMS).copy() for seed in (0, 3, 6)]
    confidences = [edge.confidence for graph in graphs for edge in graph.edges]
    assert all(0 <= confidence <= 1 for confidence in confidences)
    assert any(0 < confidence < 0.9 for confidence in confidences)


def test_confidence_is_the_probability_of_the_edges_move():
    parser = scrambled("ucca", 0)
    scorer = parser.model.scorers["ucca"]
    with torch.no_grad():
        for layer in (scorer.actions, *scorer.labels.values()):
            layer.weight.zero_(), layer.bias.zero_()
        scorer.actions.bias.copy_(-50.0 * torch.arange(len(scorer.actions.bias)))
    [edge] = parser.parse(["cats"]).edges  # SHIFT, then RIGHT-EDGE with any of its labels.
    assert edge.confidence == pytest.approx(1 / len(scorer.choices[4]))


@pytest.mark.parametrize("framework", GRAPHS)
def test_an_ensemble_is_a_product_of_experts(framework):
    first, second = scrambled(framework, 3, fresh=True), scrambled(framework, 6, fresh=True)
    batch = [FORMS[:5], FORMS[3:]]
    alone = list(first.parse_many(batch))
    assert list(Parser([first.model, first.model]).parse_many(batch)) == alone
    ways = [first.model], [second.model], [first.model, second.model]
    best = [next(Parser(models).parse_nbest(batch, n=2))[0] for models in ways]
    assert len({graph.metadata["log_probability"] for graph in best}) == 3
    with torch.no_grad():
        for parameter in second.model.parameters():
            parameter.zero_()  # An expert without opinions changes nothing.
    assert list(Parser([second.model, first.model]).parse_many(batch)) == alone


def test_models_that_choose_differently_make_no_ensemble():
    dm, other = scrambled("dm", 0).model, scrambled("dm", 0, fresh=True).model
    with pytest.raises(GraphparseError, match="a framework in common"):
        Parser([dm, scrambled("eds", 0).model])
    other.scorers["dm"].inventory.labels.reverse()
    with pytest.raises(GraphparseError, match="the same labels"):
        Parser([dm, other])


@pytest.mark.parametrize("framework", ["eud", "eds"])
def test_a_step_fetches_one_array_from_the_device(framework, monkeypatch):
    parser, events = scrambled(framework, 3), []
    scorer = parser.model.scorers[framework]
    for name in ("numpy", "tolist", "item", "cpu", "__bool__", "nonzero"):
        original = getattr(torch.Tensor, name)

        def fetching(*arguments, original=original, **options):
            events.append("fetch")
            return original(*arguments, **options)

        monkeypatch.setattr(torch.Tensor, name, fetching)
    forward = scorer.forward
    monkeypatch.setattr(scorer, "forward", lambda *a: events.append("step") or forward(*a))
    monkeypatch.setattr(decoder, "_tag", lambda *_: {})
    list(parser.parse_many([FORMS, FORMS[:4]]))
    assert events == ["step", "fetch"] * max(len(events) // 2, 10)


def test_a_beam_has_a_limit():
    with pytest.raises(GraphparseError, match="1 to 256"):
        graphparse.Parser(scrambled("dm", 0).model, beam=math.inf)
