"""The basic tree that comes with an enhanced graph undoes each kind of enhancement."""

import random
import re

import pytest
from hypothesis import given, settings
from parser_graphs import eud_graphs
from tree_checks import heads_of, is_tree

from graphparse import Graph, loads
from graphparse.sentences import bare_sentence
from graphparse.tokenization import Tokenizer
from graphparse.transition_systems import Arc, Label, Skeleton, Vertex, make_system

SYSTEM = make_system("eud")


def lifted(graph):
    sentence = bare_sentence(graph, "eud")
    SYSTEM.lift(SYSTEM.lower(graph), sentence)
    return sentence


def enhanced(notation):
    """Each row is `form=DEPS`; `_` is an empty node, and `where` is an adverb."""
    rows, words = [], 0
    for form, deps in (row.split("=") for row in notation.split()):
        words += form != "_"
        name, upos = f"{words}.1" if form == "_" else words, "ADV" if form == "where" else "X"
        rows.append(f"{name}\t{form}\t_\t{upos}\t_\t_\t_\t_\t{deps}\t_\n")
    return loads("".join(rows), "conllu")[0]


CASES = {
    "relative pronoun": (
        "boy=0:root|3:nsubj:pass|5:nsubj:xsubj who=1:ref asked=1:acl:relcl to=5:mark go=3:xcomp",
        "0:root 3:nsubj:pass 1:acl:relcl 5:mark 3:xcomp",
    ),
    "possessive pronoun": (
        "man=3:nmod:poss|5:nsubj whose=1:ref dog=4:nsubj ran=1:acl:relcl left=0:root",
        "5:nsubj 3:nmod:poss 4:nsubj 1:acl:relcl 0:root",
    ),
    "relative adverb": (
        "town=0:root|3:obl where=1:ref born=1:acl:relcl",
        "0:root 3:advmod 1:acl:relcl",
    ),
    "relative adverb without a role": (
        "town=0:root where=1:ref born=1:acl:relcl",
        "0:root 3:advmod 1:acl:relcl",
    ),
    "coordination": (
        "Al=2:nsubj|3:nsubj buys=0:root sells=0:root|2:conj:and tea=2:obj milk=2:obj|4:conj:or",
        "2:nsubj 0:root 2:conj 2:obj 4:conj",
    ),
    "markers and subtypes": (
        "seen=0:root by=3:case us=1:obl:agent:by in=5:case May=1:obl:in:loc home=1:obl:gen",
        "0:root 3:case 1:obl:agent 5:case 1:obl 1:obl",
    ),
    "gapping": (
        "Al=2:nsubj won=0:root and=4.1:cc Bo=4.1:nsubj _=2:conj:and gold=4.1:obj",
        "2:nsubj 0:root 4:cc 2:conj 4:orphan",
    ),
    "an auxiliary takes over": (
        "Al=2.1:nsubj will=2.1:aux _=0:root",
        "2:nsubj 0:root",
    ),
    "a second antecedent below the pronoun": (
        "man=0:root who=1:ref|3:ref dog=2:nmod|4:nsubj ran=3:acl:relcl",
        "0:root 1:dep 2:nmod 3:acl:relcl",
    ),
    "two roots": ("Go=0:root stop=0:root", "0:root 1:parataxis"),
}


@pytest.mark.parametrize("case", CASES)
def test_enhancements_are_undone(case):
    notation, expected = CASES[case]
    tokens = lifted(enhanced(notation)).tokens
    assert [f"{token.head}:{token.deprel}" for token in tokens] == expected.split()


@settings(max_examples=250)
@given(eud_graphs())
def test_any_graph_gives_one_tree_of_basic_relations(graph):
    sentence = lifted(graph)
    assert is_tree(heads_of(sentence))
    for token in sentence.tokens:
        assert (token.head == 0) == (token.deprel == "root")
        assert re.fullmatch("root|nsubj|case|obl|nmod|conj|orphan|parataxis|dep", token.deprel)


def test_graphs_dense_with_the_labels_that_move_words_give_trees():
    draw, labels = random.Random(0), [*map(Label, ["ref", "acl:relcl", "conj", "nsubj"])]
    for _ in range(5000):
        sentence, empty = Graph(["a"] * draw.randint(1, 5)), [Vertex(anchor=0)] * draw.randint(0, 2)
        order = draw.sample(range(1, (size := len(sentence.tokens) + len(empty)) + 1), size)
        pairs = [(draw.choice([0, *order[:place]]), node) for place, node in enumerate(order)]
        pairs += [draw.sample(order, 2) for _ in range(draw.randint(0, 2 * size - 2))]
        arcs = [Arc(*pair, draw.choice(labels)) for pair in draw.sample(pairs, len(pairs))]
        SYSTEM.lift(Skeleton(empty, arcs), sentence)
        assert is_tree(heads_of(sentence)), arcs


def test_paragraphs_are_marked_and_lemmas_have_no_loose_space():
    sentences = list(Tokenizer().split("Go\n\nStop! Go"))
    sentences[0].tokens[0].form = "10 000"
    for sentence in sentences:
        arcs = [Arc(word, word + 1, Label("dep")) for word in range(len(sentence.tokens))]
        SYSTEM.lift(Skeleton([], arcs, {"lemma": [Label("", 1, strip="000")]}), sentence)
    assert ["newpar" in sentence.metadata for sentence in sentences] == [True, True, False]
    assert sentences[0].tokens[0].properties["lemma"] == "10"
