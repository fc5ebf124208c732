"""Words to vectors with a Hugging Face model."""

import json

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tiny_models import save_tiny_bert
from transformers import AutoConfig, AutoModel

from graphparse import GraphparseError
from graphparse.encoders.fast_inference import speed_up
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


def test_a_config_cannot_ask_for_outside_code(encoder, tmp_path):
    encoder.save(tmp_path)
    encoder.model.save_pretrained(tmp_path)
    config = json.loads((tmp_path / "config.json").read_text())
    config["attn_implementation"] = config["_attn_implementation"] = "no_such_kernel"
    config["auto_map"] = {"AutoModel": "code.Model"}
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "code.py").write_text("raise SystemExit")
    for opened in (HuggingFaceEncoder.load(tmp_path), HuggingFaceEncoder.create(str(tmp_path))):
        assert opened.model.config._attn_implementation == "sdpa"


@pytest.mark.parametrize(
    "kind",
    ["bert", "roberta", "distilbert", "albert", "electra", "mpnet", "deberta-v2", "modernbert"],
)
def test_each_architecture_reloads_and_speeds_up_to_the_same_vectors(encoder, kind, tmp_path):
    shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    shape |= {"intermediate_size": 48, "max_position_embeddings": 24, "initializer_range": 0.3}
    special = dict.fromkeys(["bos_token_id", "eos_token_id", "cls_token_id", "sep_token_id"], 2)
    config = AutoConfig.for_model(kind, vocab_size=70, pad_token_id=0, **shape | special)
    original = HuggingFaceEncoder(AutoModel.from_config(config), encoder.tokenizer, True).eval()
    original.save(tmp_path)
    loaded = HuggingFaceEncoder.load(tmp_path).eval()
    loaded.load_state_dict(original.state_dict())
    speed_up(loaded)
    sentences = [["the", "Cat"], ["ab"] * 30, ["a"]]
    with torch.inference_mode():
        alone = torch.cat([original([words]) for words in sentences])
        assert torch.allclose(loaded(sentences), alone, atol=1e-3)


def test_tokenisations_that_differ_only_at_punctuation_share_a_pass(encoder):
    sentences = [["Anglo-Saxon", "it’s"], ["Anglo", "-", "Saxon", "it", "'s"]]
    assert len(encoder.pieces.lay_out(sentences).windows) == 1
    assert torch.allclose(encoder(sentences), torch.cat([encoder([s]) for s in sentences]))
