"""A basic tree that spans an enhanced graph, for the HEAD and DEPREL columns."""

import functools
import re
from collections import defaultdict, deque

from graphparse.graph import Token
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.skeleton import Arc
from graphparse.transition_systems.state import ROOT


def set_basic_tree(tokens: list[Token], arcs: list[Arc]) -> None:
    """Give each token one of its heads, so that they form a tree with a single root."""
    outgoing: dict[int, list[Arc]] = defaultdict(list)
    favourite: dict[int, Arc] = {}
    for arc in arcs:
        outgoing[arc.source].append(arc)
        rival = favourite.setdefault(arc.target, arc)
        if rival is not arc and _rank(arc.label) < _rank(rival.label):
            favourite[arc.target] = arc

    word_for = {ROOT: 0}  # The word that stands in for each node reached: empty nodes have none.
    root_word = 0
    pending = deque(outgoing[ROOT])
    while pending:
        source, target, label, *_ = pending.popleft()
        if target in word_for:
            continue
        head = word_for[target] = word_for[source]
        if target <= len(tokens):
            token, word_for[target] = tokens[target - 1], target
            token.head = head or root_word
            token.deprel = (
                _basic(label) if source == head != ROOT else "dep" if token.head else "root"
            )
            root_word = root_word or target
        # Other heads wait at the back, and count only for what the favourites do not reach.
        for arc in outgoing.get(target, ()):
            if favourite[arc.target] is arc:
                pending.appendleft(arc)
            else:
                pending.append(arc)


def _rank(label: Label) -> int:
    """Conjuncts inherit their other heads, and controlled subjects their second one."""
    return 0 if label.text.startswith("conj") else 2 if "xsubj" in label.text else 1


@functools.cache
def _basic(label: Label) -> str:
    relation = re.match(r"(?!ref\b)[a-z]+(:(?!xsubj\b)[a-z]+(?=:|$))?", label.text)
    return relation[0] if relation else "dep"
