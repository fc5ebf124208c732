"""Inference in 8 bits, against the same layers in floats."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from tiny_models import save_tiny_bert
from transformers import AutoConfig, AutoModel, AutoTokenizer

from graphparse.encoders import int8
from graphparse.encoders.huggingface import HuggingFaceEncoder
from graphparse.encoders.int8 import Int8Linear
from graphparse.encoders.int8_bert import Int8Bert

WORDS = ["the", "Cat", "ab", "McAb", "a.b", "[SEP]", "\u200b", "’", "x" * 40]


def error(found, expected):
    return ((found - expected).norm() / expected.norm()).item()


def saved_encoder(kind, folder):
    tokenizer = AutoTokenizer.from_pretrained(save_tiny_bert(folder / "bert"))
    shape = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    shape |= {"intermediate_size": 96, "max_position_embeddings": 26, "initializer_range": 0.1}
    torch.manual_seed(0)
    config = AutoConfig.for_model(kind, vocab_size=70, pad_token_id=0, **shape)
    encoder = HuggingFaceEncoder(AutoModel.from_config(config), tokenizer, shared=True).eval()
    for parameter in encoder.requires_grad_(False).parameters():
        parameter += 0.05 * torch.randn_like(parameter)  # Biases and case start as zeros.
    encoder.save(folder)
    return encoder


@pytest.fixture(scope="module", params=["bert", "roberta", "xlm-roberta", "camembert"])
def encoders(request, tmp_path_factory):
    floats = saved_encoder(request.param, folder := tmp_path_factory.mktemp("encoder"))
    assert Int8Bert.suits(folder)
    return floats, Int8Bert(folder, floats.state_dict())


def test_vectors_are_close_to_those_in_floats(encoders):
    floats, integers = encoders
    sentences = [WORDS, ["ab"] * 30, ["a"]]
    assert integers.lengths(sentences) == floats.lengths(sentences)
    assert error(integers(sentences), floats(sentences)) < 0.03


@settings(max_examples=10)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=4), min_size=2, max_size=30))
def test_a_sentence_has_exactly_the_same_vectors_in_any_batch(encoders, batch):
    integers = encoders[1]
    assert torch.equal(integers(batch), torch.cat([integers([words]) for words in batch]))


def test_another_architecture_is_left_in_floats(tmp_path):
    saved_encoder("electra", tmp_path)
    assert not Int8Bert.suits(tmp_path)


@torch.no_grad()
def test_a_huge_column_does_not_drown_the_others():
    torch.manual_seed(0)
    linear, spread = torch.nn.Linear(64, 32), torch.tensor([300.0] + [1.0] * 63)
    linear.weight[:, 0] /= 300
    inputs = torch.randn(50, 64) * spread
    assert error(Int8Linear(linear, spread)(inputs), linear(inputs)) < 0.02
    assert error(Int8Linear(linear, None)(inputs), linear(inputs)) > 0.2


@torch.no_grad()
def test_a_row_of_zeros_gives_the_bias():
    linear = torch.nn.Linear(8, 4)
    assert torch.equal(Int8Linear(linear, None)(torch.zeros(1, 8))[0], linear.bias)


@torch.no_grad()
def test_processors_without_vnni_get_the_same_sums(monkeypatch):
    linear, inputs = torch.nn.Linear(64, 8, bias=False), torch.ones(3, 64)
    linear.weight.copy_(torch.tensor([1.0, -1.0] * 4)[:, None])  # The largest products there are.
    monkeypatch.setattr(int8, "_signed_sums_saturate", lambda: True)
    np.testing.assert_allclose(Int8Linear(linear, None)(inputs), linear(inputs), rtol=1e-5)
