"""Sentences from other libraries and their files go in as they are, and spaCy gets graphs back."""

import configparser
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import conllu
import pytest
import spacy
import torch
from spacy.tokens import Doc, DocBin
from tiny_models import untrained_parser

import graphparse
import graphparse.spacy_component
from graphparse import Graph, GraphparseError
from graphparse.pipelines import sentences_of
from graphparse.sentences import as_sentence
from graphparse.tokenization import document_span

TEXT = "  Ada  walked\nhome. The cats don't.\n\n"
UDPIPE = """# generator = UDPipe 2
# newdoc
# newpar
# sent_id = 1
# text = Va au lac.
1\tVa\taller\tVERB\t_\t_\t0\troot\t_\tSpacesBefore=\\s|TokenRange=1:3
2-3\tau\t_\t_\t_\t_\t_\t_\t_\tSpacesAfter=\\r\\n|TokenRange=4:6
2\tà\tà\tADP\t_\t_\t4\tcase\t_\t_
3\tle\tle\tDET\t_\t_\t4\tdet\t_\t_
4\tlac\tlac\tNOUN\t_\t_\t1\tobl\t_\tSpaceAfter=No|TokenRange=8:11
5\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\tSpacesAfter=\\n|TokenRange=11:12

"""
STANZA = UDPIPE.replace("TokenRange=", "start_char=").replace(":", "|end_char=")
NO_COMMENTS = UDPIPE[UDPIPE.index("1\t") :].replace("\troot", "\tROOT")


def forms(graph):
    return [token.form for token in graph.tokens]


def stanza_sentence():
    def token(text, start, *words):
        words = [SimpleNamespace(text=word, upos="X", lemma=None) for word in words or [text]]
        return SimpleNamespace(text=text, start_char=start, words=words)

    tokens = [token("Va", 10), token("au", 13, "à", "le"), token("lac", 16), token(".", 19)]
    return SimpleNamespace(text="Va au lac.", tokens=tokens, words=[])


@pytest.mark.parametrize(
    "item",
    [
        *(graphparse.loads(text, "conllu")[0] for text in (UDPIPE, STANZA, NO_COMMENTS)),
        *(conllu.parse(text)[0] for text in (UDPIPE, NO_COMMENTS)),
        stanza_sentence(),
    ],
)
def test_tokens_are_kept_and_only_the_wanted_columns(item):
    sentence = as_sentence(item, "eud", ["upos"])
    assert (sentence.text, forms(sentence)) == ("Va au lac.", ["Va", "à", "le", "lac", "."])
    assert [(m.form, m.first, m.last) for m in sentence.multiword_tokens] == [("au", 1, 2)]
    assert [token.start for token in sentence.tokens] == [0, 3, 3, 6, 9]
    for token in sentence.tokens:
        assert (token.head, token.properties.keys() - {"misc"}) == (None, {"upos"})


def test_a_stanza_document_gives_its_sentences_and_their_places():
    [sentence] = sentences_of(SimpleNamespace(sentences=[stanza_sentence()]))
    assert document_span(as_sentence(sentence, "dm")) == (10, 20)


def test_spacy_sentences_lose_their_blank_tokens_and_keep_their_places():
    nlp = spacy.blank("en")
    with pytest.raises(GraphparseError, match="add a sentencizer"):
        sentences_of(nlp(TEXT))
    assert len(as_sentence(nlp(TEXT), "dm").tokens) == 9
    nlp.add_pipe("sentencizer")
    doc = nlp(TEXT)
    doc[1].pos_ = "PROPN"
    first, second, *_ = (as_sentence(span, "dm", ["upos"]) for span in sentences_of(doc))
    assert (forms(first), first.tokens[0].properties) == (
        ["Ada", "walked", "home", "."],
        {"upos": "PROPN"},
    )
    spans = [document_span(second, token.start, token.end) for token in second.tokens]
    assert [TEXT[start:end] for start, end in spans] == ["The", "cats", "do", "n't", "."]


def test_what_no_format_can_hold_is_replaced():
    assert as_sentence("a\0\ud800\n", "dm").text == "a??\n"
    assert forms(as_sentence(Graph(["a\udfff"]), "dm")) == ["a?"]
    words = ["\n", " a\tb ", "1\xa0000", "\0"]
    assert forms(as_sentence(words, "dm")) == ["_", "a b", "1\xa0000", "?"]


@pytest.mark.parametrize("item", [None, 3, ["a", ""], [["a"]]])
def test_anything_else_is_refused(item):
    with pytest.raises(GraphparseError, match="expected a string"):
        as_sentence(item, "dm")
    with pytest.raises(GraphparseError, match="expected a string"):
        sentences_of(item)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("pipelines") / "model"
    untrained_parser("ucca").model.save(folder)
    return str(folder)


@pytest.fixture(params=[["sentencizer"], []])
def nlp(request, model):
    nlp = spacy.blank("en")
    for name in request.param:
        nlp.add_pipe(name)
    nlp.add_pipe("graphparse", config={"model": model, "frameworks": ["ucca"]})
    return nlp


def test_the_component_parses_spacys_sentences_over_its_tokens(nlp):
    docs = list(nlp.pipe([TEXT, "", " ", "Go"], batch_size=3))
    assert [doc.text for doc in docs] == [TEXT, "", " ", "Go"]
    assert [len(doc._.graphs) for doc in docs[1:]] == [0, 1, 1]
    assert forms(docs[0]._.graphs[1]["ucca"])[:2] == ["The", "cats"]
    assert docs[0]._.graphs == nlp(TEXT)._.graphs
    for sentence in docs[0].sents:
        graph, words = sentence._.graphs["ucca"], [t for t in sentence if not t.is_space]
        assert forms(graph) == [word.text for word in words]
        for node in graph.nodes:
            assert sentence._.node_tokens(node) == [words[i] for i in node.token_indices()]


def test_graphs_and_the_component_survive_saving(nlp, tmp_path):
    doc = nlp(TEXT)
    assert doc._.graphs[0]["ucca"].edges
    assert Doc(nlp.vocab).from_bytes(doc.to_bytes())._.graphs == doc._.graphs
    stored = DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
    restored = next(stored.get_docs(nlp.vocab))
    assert restored._.graphs == doc._.graphs
    old, new = (each._.graphs[1]["ucca"] for each in (doc, restored))
    assert document_span(new) == document_span(old)
    assert [edge.confidence for edge in new.edges] == [edge.confidence for edge in old.edges]
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(TEXT)._.graphs == doc._.graphs


def test_the_entry_point_leaves_the_parser_unloaded():
    settings = configparser.ConfigParser()
    settings.read(Path(__file__).parents[1] / "setup.cfg")
    target = settings["options.entry_points"]["spacy_factories"].partition("=")[2].strip()
    program = (
        "import sys, pkgutil; sys.modules['torch'] = None; import spacy;"
        f"pkgutil.resolve_name({target!r}); spacy.blank('en').add_pipe('graphparse')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
