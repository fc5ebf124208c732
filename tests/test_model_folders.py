"""Saving a model to share, and opening what earlier releases saved."""

import json
import shutil
from pathlib import Path

import huggingface_hub
import pytest

import graphparse
from graphparse import GraphparseError

RELEASED = sorted((Path(__file__).parent / "models").glob("format-*"))
TEXTS = ["The cat sleeps on the sofa.", "We didn't leave for McAllen, Texas."]


def annotation(graphs):
    """What the weights and the tokeniser decide. The basic tree is derived from it by rule."""
    return [
        (
            [(token.form, token.properties["upos"]) for token in graph.tokens],
            sorted((edge.source.tokens, edge.target.tokens, edge.label) for edge in graph.edges),
        )
        for graph in graphs
    ]


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
@pytest.mark.parametrize("precision", ["fp32", "int8"])
def test_a_released_format_parses_as_it_did_and_saves_as_the_present_one(
    folder, precision, tmp_path
):
    expected = annotation(graphparse.read(folder / "parsed.conllu"))
    parser = graphparse.load(folder, device="cpu", precision=precision)
    assert annotation(parser.parse_many(TEXTS)) == expected
    parser.save(tmp_path / "new")
    again = graphparse.load(tmp_path / "new", precision="fp32")
    assert annotation(again.parse_many(TEXTS)) == expected


def test_a_saved_folder_is_ready_for_the_hub(tmp_path, monkeypatch):
    graphparse.load(RELEASED[0]).save(folder := tmp_path / "upload")
    assert huggingface_hub.ModelCard.load(folder / "README.md").data.library_name == "graphparse"
    files = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    assert not any(str(RELEASED[0]).encode() in (folder / name).read_bytes() for name in files)

    def download(name, allow_patterns):
        assert name == "someone/parser"
        wanted = huggingface_hub.utils.filter_repo_objects(files, allow_patterns=allow_patterns)
        assert list(wanted) == files
        return shutil.copytree(folder, tmp_path / "cache")

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    assert graphparse.load("someone/parser").frameworks == ["eud"]


def test_saving_overwrites_nothing(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(GraphparseError, match="is not empty"):
        graphparse.load(RELEASED[0]).save(tmp_path)


@pytest.mark.parametrize("name", ["model.int8.safetensors.gz", "encoder/tokenizer.json"])
@pytest.mark.parametrize("damage", [lambda b: b[:200], lambda b: b[:60] + b"?" * 99 + b[159:]])
def test_a_damaged_quantised_model_is_named(tmp_path, name, damage):
    graphparse.load(RELEASED[0]).save(folder := tmp_path / "small", quantised=True)
    assert json.loads((folder / "model.json").read_text())["quantised"]
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(GraphparseError, match="damaged or incomplete"):
        graphparse.load(folder, device="cpu")
