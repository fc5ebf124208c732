"""The model in the package, as a new user meets it."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from well_formed import CHECKS

import graphparse
from graphparse.converters import native_format
from graphparse.tokenization import document_span

FRAMEWORKS = ["eud", "ucca", "dm", "eds", "amr"]
PAGE = (
    """\ufeffA Short Guide to Bees

“They don’t sting,” said Dr. O’Neil — but see https://example.org/bees?x=1&y=2 or write to
hive@example.org before you
buy one. It's well-known that they cost $1,054.50 (or €990)! 🐝👩‍👩‍👧 I'm gonna cry :-)


- feed them
- keep them warm

Cafe\u0301 蜜蜂 \u200b \x00 <b>"AT&T"</b> \\ # _ | ~e.1 \ufffd

"""
    + "and then the bees went out " * 90
)


@pytest.fixture(scope="module")
def parser():
    return graphparse.load(device="cpu")


def test_it_fits_in_the_package_and_holds_no_pickle():
    files = [p for p in (Path(graphparse.__file__).parent / "english").rglob("*") if p.is_file()]
    assert sum(path.stat().st_size for path in files) <= 45_000_000
    assert {path.suffix for path in files} == {".json", ".md", ".gz", ".safetensors"}


def test_one_sentence_in_five_frameworks(parser):
    [graphs] = parser.parse_all(["The boys wanted to visit Paris."])
    assert list(graphs) == FRAMEWORKS

    def edges(framework, name):
        return {(name(e.source), e.label, name(e.target)) for e in graphs[framework].edges}

    def words(node):
        return " ".join(node.words())

    assert ("visit", "nsubj:xsubj", "boys") in edges(
        "eud", lambda n: words(n) and n.graph.tokens[n.tokens[0]].form
    )
    assert {"The boys", "Paris"} <= {
        words(e.target) for e in graphs["ucca"].edges if e.label == "A"
    }
    assert ("want", "ARG1", "boy") in edges("dm", lambda node: node.label)
    assert ("_visit_v_1", "ARG1", "_boy_n_1") in edges("eds", lambda node: node.label)
    assert ("want-01", "ARG0", "boy") in edges("amr", lambda node: node.label)
    wanted = graphs["eud"].tokens[2]
    assert (wanted.head, wanted.deprel) == (0, "root")
    assert [wanted.properties[c] for c in ("lemma", "upos", "xpos")] == ["want", "VERB", "VBD"]
    assert "Tense=Past" in wanted.properties["feats"]


def test_each_framework_has_its_own_tokens_and_the_graph_it_would_have_alone(parser):
    text = "A well-known Anglo-Saxon king didn’t leave."
    [graphs] = parser.parse_all([text])
    assert "well-known" in [token.form for token in graphs["dm"].tokens]
    assert "well" in [token.form for token in graphs["eud"].tokens]
    for framework, graph in graphs.items():
        assert graph == parser.parse(text, framework)
        assert all(text[token.start : token.end] == token.form for token in graph.tokens)


def test_ud_is_the_basic_tree_of_eud(parser):
    [graphs] = parser.parse_all(["The dog that I saw barked."], ["ud", "eud"])
    assert graphs["ud"].tokens == graphs["eud"].tokens
    assert (graphs["ud"].framework, graphs["ud"].edges) == ("ud", [])
    assert (graphs["ud"].tokens[2].head, graphs["ud"].tokens[2].deprel) == (5, "obj")


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_everyday_text(parser, framework):
    graphs = list(parser.parse_text(PAGE, framework))
    assert graphs[0].text == "A Short Guide to Bees"
    assert "https://example.org/bees?x=1&y=2" in [t.form for g in graphs for t in g.tokens]
    spans = [document_span(graph) for graph in graphs]
    assert "".join("".join(PAGE[a:b].split()) for a, b in spans) == "".join(PAGE[1:].split())
    for graph in graphs:
        CHECKS[framework](graph)
    format = native_format(framework)
    assert len(graphparse.loads(graphparse.dumps(graphs, format), format)) == len(graphs)


@pytest.mark.parametrize("framework", ["eud", "ud"])
def test_its_conllu_is_valid(parser, framework, tmp_path):
    graphparse.write(parser.parse_text(PAGE, framework), tmp_path / "out.conllu")
    command = [sys.executable, "-m", "udtools.cli", "--lang", "ud", "--level", "2", "out.conllu"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "PASSED" in result.stderr + result.stdout, result.stderr


def test_a_graph_does_not_depend_on_its_neighbours(parser):
    words, draw = PAGE.split()[:70], random.Random(0)
    items = [" ".join(draw.sample(words, draw.randrange(14))) for _ in range(60)]
    assert list(parser.parse_many(items, "eud")) == [parser.parse(s, "eud") for s in items]


def test_retokenizing_ignores_a_files_segmentation(parser, tmp_path):
    given = [graphparse.Graph(["It", "rained.", "We"]), graphparse.Graph(["left."])]
    graphparse.write(given, path := tmp_path / "in.conllu")
    kept, anew = (list(parser.parse_file(path, "ud", retokenize=flag)) for flag in (False, True))
    assert [len(graph.tokens) for graph in kept] == [3, 1]
    assert [[token.form for token in graph.tokens] for graph in anew] == [
        ["It", "rained", "."],
        ["We", "left", "."],
    ]


def test_parsing_needs_no_transformers_and_starts_no_telemetry(tmp_path):
    """ONNX Runtime's telemetry begins by storing an id for the device in the home folder."""
    script = "import graphparse, sys; graphparse.load(device='cpu').parse('Hi.', 'eud');"
    script += "assert 'transformers' not in sys.modules"
    variables = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    subprocess.run([sys.executable, "-c", script], check=True, env=variables)
    assert not list(tmp_path.rglob("*onnxruntime*"))
