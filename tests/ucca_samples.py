"""UCCA graphs for tests: written in brackets, or generated."""

import re

from hypothesis import strategies as st

from graphparse import Graph
from graphparse.reach import reaches
from graphparse.ucca import is_primary


def typed(graph):
    for token in graph.tokens:
        token.properties["type"] = "Word" if token.form[0].isalnum() else "Punctuation"
    return graph


def bracketed(text, id=None):
    """`[A#x John]` names a unit, `[A*x]` is a remote edge to it, and `[A]` is implicit.

    A second `[A#x ...]` adds to the same unit, after a gap. `{LA:x LR:y}` is a linkage node.
    """
    parts = re.findall(r"\{.*?\}|\[[^\s\]]+|\]|[^\s\]]+", text)
    graph = typed(Graph([part for part in parts if part[0] not in "[]{"], framework="ucca", id=id))
    path, named, later, position = [graph.add_node(top=True)], {}, [], 0
    for part in parts:
        if part == "]":
            path.pop()
        elif part[0] == "{":
            node = graph.add_node()
            later += [(node, *link.split(":"), False) for link in part[1:-1].split()]
        elif part[0] != "[":
            path[-1].tokens += (position,)
            position += 1
        elif "*" in part:
            later.append((path[-1], *part[1:].split("*"), True))
            path.append(None)
        else:
            label, _, name = part[1:].partition("#")
            if not name or name not in named:
                named[name] = graph.add_node()
                graph.add_edge(path[-1], named[name], *label.split("+"))
            path.append(named[name])
    for source, label, name, remote in later:
        graph.add_edge(source, named[name], label, remote=remote)
    return graph


LABELS = st.sampled_from(["A", "C", "C", "D", "E", "F", "H", "P", "S", "A+S"])


@st.composite
def graphs(draw, remotes=True):
    """Well-formed graphs with gaps, unary chains, implicit units and units of several tokens."""
    forms = draw(st.lists(st.sampled_from(["a", "b", "C", "."]), min_size=1, max_size=12))
    graph = typed(Graph(forms, framework="ucca", id="7"))
    inner, leaves = [graph.add_node(top=True)], []

    def attach(parent, label, **more):
        graph.add_edge(parent, node := graph.add_node(**more), *label.split("+"))
        return node

    for index, form in enumerate(forms):
        if form != "." and leaves and draw(st.integers(0, 5)) == 0:
            draw(st.sampled_from(leaves + inner[1:])).tokens += (index,)
            continue
        parent = draw(st.sampled_from([inner[0], *inner]))
        for label in draw(st.lists(LABELS, max_size=2)):
            inner.append(parent := attach(parent, label))
        leaf = attach(parent, "U" if form == "." else draw(LABELS), tokens=[index])
        leaves += [leaf] * (form != ".")
    units = inner[1:] + leaves
    for _ in range(draw(st.integers(0, 3)) if inner[1:] else 0):
        source, target = draw(st.sampled_from(inner[1:])), draw(st.sampled_from(units))
        if draw(st.booleans()):
            attach(source, draw(LABELS))
        elif remotes and not reaches(target, source) and not _below(target, source):
            graph.add_edge(source, target, "A", remote=True)
    return graph


def _below(target, source):
    return target in source.descendants() or target in source.children()


def primary_only(graph):
    copy = graph.copy()
    for edge in [edge for edge in copy.edges if not is_primary(edge)]:
        copy.remove_edge(edge)
    return copy
