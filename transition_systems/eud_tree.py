"""The basic tree of an enhanced graph, found by undoing each enhancement of the UD guidelines."""

import functools
import re

from graphparse.graph import Token
from graphparse.transition_systems.skeleton import Arc, Skeleton
from graphparse.transition_systems.state import ROOT

_TAKE_MARKERS = {"acl", "advcl", "conj", "nmod", "obl"}
_THEIR_SUBTYPES = {
    *("agent", "appl", "arg", "attr", "cau", "cleft", "cmp", "cmpr", "comp", "desc", "gobj"),
    *("gsubj", "lmod", "mod", "npmod", "patient", "poss", "pred", "relcl", "tcl", "tmod"),
    "unmarked",
}
"""Anything else after those relations is a word or a case, which only enhanced labels have."""
_ADDED_SUBTYPES = {"xsubj", "relsubj", "relobj"}

_ORPHANS = (
    *("nsubj", "obj", "iobj", "obl", "advmod", "csubj", "xcomp", "ccomp", "advcl"),
    *("dislocated", "vocative"),
)
_PROMOTION = ("aux", "cop", *_ORPHANS, "amod", "nummod", "det", "nmod", "case")
"""The order in which dependents take the place of an elided head."""
_SEARCHED = 12
"""How many heads, and how deep, a relative pronoun is tried with, which keeps the work linear."""

Tree = dict[int, tuple[int, str]]
"""The head and the relation of each node."""


def set_basic_tree(tokens: list[Token], skeleton: Skeleton) -> None:
    """Give each token a head and a relation, so that they form a tree with a single root."""
    arcs = skeleton.arcs
    # The root reaches every node, so with this many arcs each word has one head.
    if len(arcs) == len(tokens) and "ref" not in [arc[2].text for arc in arcs]:
        tree = {arc[1]: (arc[0], _basic(arc[2].text)) for arc in arcs}
    else:
        tree = _undo_enhancements(arcs, tokens, len(skeleton.vertices))
        if skeleton.vertices:
            _promote_orphans(tree, len(tokens))
    root_word = ROOT
    for word, token in enumerate(tokens, 1):
        head, relation = tree[word]
        if head == ROOT:
            head, relation = root_word, "parataxis" if root_word else "root"
            root_word = root_word or word
        token.head, token.deprel = head, "dep" if relation == "ref" else relation


def _undo_enhancements(arcs: list[Arc], tokens: list[Token], empty_nodes: int) -> Tree:
    """One head for each node, found breadth first.

    A shared dependent, a controlled subject and an antecedent all get their added heads from
    further down the tree, so the first one found is right. Only a conjunct gets them from above.
    """
    outgoing: list[list[Arc]] = [[] for _ in range(1 + len(tokens) + empty_nodes)]
    conjuncts: dict[int, Arc] = {}
    pronouns = []
    for arc in arcs:
        outgoing[arc[0]].append(arc)
        if (text := arc[2].text).startswith("conj"):
            if arc[0] >= conjuncts.get(arc[1], arc)[0]:
                conjuncts[arc[1]] = arc
        elif text == "ref":
            pronouns.append(arc)

    tree: Tree = {}
    pending = outgoing[ROOT]
    inherited: list[Arc] = []
    for queue in (pending, inherited):
        for arc in queue:
            if (target := arc[1]) in tree:
                continue
            if queue is pending and conjuncts.get(target, arc) is not arc:
                inherited.append(arc)  # In case its first conjunct is reached only through it.
            else:
                tree[target] = arc[0], _basic(arc[2].text)
                queue += outgoing[target]
    if pronouns:
        _place_pronouns(tree, arcs, pronouns, tokens)
    return tree


def _place_pronouns(tree: Tree, arcs: list[Arc], pronouns: list[Arc], tokens: list[Token]) -> None:
    """Give each relative pronoun the place that its antecedent holds in the relative clause."""
    roles: dict[int, list[Arc]] = {arc.source: [] for arc in pronouns}
    clauses: dict[int, list[int]] = {antecedent: [] for antecedent in roles}
    for arc in arcs:
        if arc[1] in roles:
            roles[arc[1]].append(arc)
        if arc[0] in roles and arc[2].text.startswith(("acl", "advcl")):
            clauses[arc[0]].append(arc[1])
    for antecedent, pronoun, *_ in pronouns:
        # A second antecedent may lie below the pronoun, and moving there would make a cycle.
        if tree[pronoun] != (antecedent, "ref") or pronoun > len(tokens):
            continue
        # Some treebanks give the antecedent of "where" no role; then the clause takes the word.
        places = [(False, arc.source, arc.label.text) for arc in roles[antecedent][:_SEARCHED]]
        places += [(True, clause, "obl") for clause in clauses[antecedent][:_SEARCHED]]
        choices = [
            (head < pronoun, is_guess, depth, abs(head - pronoun), head, label)
            for is_guess, head, label in places
            if (depth := _depth(tree, head, antecedent, pronoun))
        ]
        if choices:
            *_, head, label = min(choices)
            tree[pronoun] = head, _as_pronoun(_basic(label), tokens[pronoun - 1])


def _as_pronoun(relation: str, pronoun: Token) -> str:
    """The relation of a relative word whose antecedent, a noun or a clause, has `relation`."""
    if relation.startswith(("obl", "nmod")) and pronoun.properties.get("upos") == "ADV":
        return "advmod"
    return relation.replace("csubj", "nsubj").replace("ccomp", "obj")


def _depth(tree: Tree, node: int, ancestor: int, barrier: int) -> int:
    """How far `node` is below `ancestor`; 0 if it is not, or only by way of `barrier`."""
    for depth in range(_SEARCHED):
        if node == ancestor:
            return depth
        if node in (ROOT, barrier):
            break
        node = tree[node][0]
    return 0


def _promote_orphans(tree: Tree, words: int) -> None:
    """Put a dependent in the place of each empty node, and hang the others from it."""
    children: dict[int, list[int]] = {node: [] for node in (ROOT, *tree)}
    for node, (head, _) in tree.items():
        children[head].append(node)
    downwards = list(children[ROOT])
    for node in downwards:
        downwards += children[node]
    heirs = {word: word for word in range(1, words + 1)}
    for empty in [node for node in reversed(downwards) if node > words]:
        if orphans := [heirs[child] for child in children[empty] if child in heirs]:
            heir = heirs[empty] = min(orphans, key=lambda word: (_rank(tree[word][1]), word))
            is_gapped = tree[heir][1].partition(":")[0] in _ORPHANS
            for word in orphans:
                relation = tree[word][1]
                is_orphan = is_gapped and relation.partition(":")[0] in _ORPHANS
                tree[word] = heir, "orphan" if is_orphan else relation
            tree[heir] = tree[empty]


def _rank(relation: str) -> int:
    universal = relation.partition(":")[0]
    if universal in _PROMOTION:
        return _PROMOTION.index(universal)
    return len(_PROMOTION) + (universal in ("cc", "mark", "punct"))


@functools.cache
def _basic(label: str) -> str:
    """The relation that `label` enhances, given the part of it before any word it points at."""
    match = re.match(r"([a-z]+)(?::([a-z]+)(?=:|$))?", label)
    if match is None:
        return "dep"
    universal, subtype = match.groups()
    is_marker = universal in _TAKE_MARKERS and subtype not in _THEIR_SUBTYPES
    return universal if is_marker or subtype in _ADDED_SUBTYPES else match[0]
