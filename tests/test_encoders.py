"""Words to vectors with a Hugging Face model."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tiny_models import save_tiny_bert

from graphparse import GraphparseError
from graphparse.encoders.huggingface import HuggingFaceEncoder
from graphparse.encoders.windows import windows


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return HuggingFaceEncoder.create(str(save_tiny_bert(tmp_path_factory.mktemp("bert")))).eval()


@given(st.integers(1, 300), st.integers(2, 40))
def test_windows_keep_every_piece_once(length, width):
    cut = list(windows(5, 5 + length, width))
    assert [p for w in cut for p in range(w.keep_start, w.keep_end)] == list(range(5, 5 + length))
    assert all(5 <= w.start <= w.keep_start and w.keep_end <= w.end <= w.start + width for w in cut)


def test_a_word_is_the_mean_of_its_pieces(encoder):
    pieces = encoder.model(**encoder.tokenizer("the cat", return_tensors="pt")).last_hidden_state[0]
    expected = torch.stack([pieces[1], pieces[2:5].mean(0)])
    assert torch.allclose(encoder([["the", "cat"]]), expected, atol=1e-5)


def test_odd_words_and_long_sentences_disturb_no_neighbour(encoder):
    sentences = [["the", "\u200b", "x" * 90, "a.b" * 300], ["ab"] * 200, ["the", "cat"]]
    together = encoder(sentences)
    assert together.shape == (206, 32)
    assert torch.allclose(together, torch.cat([encoder([s]) for s in sentences]), atol=1e-5)


def test_a_special_token_in_the_text_stays_text(encoder):
    assert encoder.lengths([["[SEP]"]]) == [2 + len("[sep]")]


def test_case_reaches_an_uncased_model(encoder):
    encoder([["The", "THE", "tHe", "the"]])[:, 0].sum().backward()
    assert (encoder.case.weight.grad.abs().sum(1) > 0).all()


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(GraphparseError, match="cannot load the encoder"):
        HuggingFaceEncoder.create(str(tmp_path))
