"""From an aligned AMR graph to the nodes that each run of tokens yields."""

import re
from collections import defaultdict
from collections.abc import Iterator

from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Node
from graphparse.transition_systems import amr_labels as labels
from graphparse.transition_systems.actions import ENTITY, NEW, NODE
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.lists import TOP
from graphparse.transition_systems.skeleton import Arc, Skeleton, Vertex
from graphparse.transition_systems.state import ROOT

_LONGEST_RUN = 12

Run = tuple[int, int]
"""The first and the last of some tokens, from 1."""


def lower_amr(graph: Graph, with_wiki: bool) -> Skeleton:
    """The skeleton of a graph all of whose nodes have a token."""
    if len(graph.tops) != 1 or not graph.tokens:
        raise GraphparseError("an AMR needs its sentence and exactly one top")
    lowering = _Lowering(graph, with_wiki)
    groups: dict[Run, list[Node]] = defaultdict(list)
    for node in lowering.nodes:
        groups[lowering.run_of(node)].append(node)

    skeleton, number = Skeleton(), {}
    for (first, last), group in sorted(groups.items()):
        named = {node: lowering.label(node, graph.tokens[first - 1].form) for node in group}
        for rank, node in enumerate(_in_order(named, lowering.read_off)):
            action = ENTITY if node in lowering.entities else NEW if rank else NODE
            skeleton.vertices.append(Vertex(action, named[node], first, first, last))
            number[node] = len(graph.tokens) + len(skeleton.vertices)
    skeleton.arcs = [Arc(ROOT, number[graph.tops[0]], TOP)]
    skeleton.arcs += sorted({arc for node in number for arc in _arcs_from(node, number)})
    return skeleton


class _Lowering:
    """Finds the names and constants that runs of tokens spell. Runs do not overlap."""

    def __init__(self, graph: Graph, with_wiki: bool) -> None:
        self.graph, self.forms = graph, [token.form for token in graph.tokens]
        self.runs: dict[int, Run] = {}
        self.words = {node: node.tokens[0] + 1 for node in graph.nodes}
        self.read_off: dict[Node, Label] = {}
        self.entities = {node for node in graph.nodes if self._find_name(node)}
        hidden = {n for e in self.entities for n in e.children("name")[0].descendants()}
        if not with_wiki:
            hidden.update(n for e in self.entities for n in e.children("wiki") if not n.outgoing)
        self.nodes = [node for node in graph.nodes if node not in hidden]
        for node in self.nodes:
            self._find_constant(node)

    def run_of(self, node: Node) -> Run:
        word = self.words[node]
        return self.runs.get(word, (word, word))

    def label(self, node: Node, form: str) -> Label:
        if node in self.read_off:
            return self.read_off[node]
        kind = node.properties.get("constant")
        prefix = f"{kind} " if kind else ""
        return Label.relate(prefix + (node.label or ""), form, prefix)

    def _find_name(self, node: Node) -> bool:
        name = labels.name_of(node)
        if name is None:
            return False
        word = min(self.words[part] for part in node.children("name")[0].children())
        literal = "=" + "\t".join(value for _, value in name)
        for style in (*labels.NAME_STYLES, literal):
            for run in self._runs_over(word):
                if labels.spell_name(style, self.graph, *run) == name:
                    self._take(node, run, Label(f"{node.label}\t{style}"))
                    return True
        return False

    def _find_constant(self, node: Node) -> None:
        constant = labels.constant_of(node)
        if constant is None:
            return
        word = self.words[node]
        whole = labels.TEXT if constant[0] == "string" else labels.NUMBER
        options = [(whole, run) for run in self._runs_over(word)]
        options += [(group, self.run_of(node)) for group in labels.DIGIT_GROUPS]
        for label, run in options:
            spelt = labels.spell_constant(label, self.graph, self.forms, *run)
            if spelt == constant and (label == labels.TEXT) == (constant[0] == "string"):
                self._take(node, run, label)
                return

    def _runs_over(self, word: int) -> Iterator[Run]:
        """The runs that may include `word`, shortest first."""
        if word in self.runs:
            yield self.runs[word]
            return
        for length in range(1, _LONGEST_RUN + 1):
            for first in range(word, max(0, word - min(length, 3)), -1):
                words = range(first, first + length)
                if words[-1] <= len(self.forms) and self.runs.keys().isdisjoint(words):
                    yield first, words[-1]

    def _take(self, node: Node, run: Run, label: Label) -> None:
        self.runs |= dict.fromkeys(range(run[0], run[1] + 1), run)
        self.words[node], self.read_off[node] = run[0], label


def _in_order(named: dict[Node, Label], read_off: dict[Node, Label]) -> list[Node]:
    """A token's nodes: first the one that it spells, then outwards along the edges."""

    def rank(node: Node) -> tuple[bool, bool, bool, Label]:
        has_child_here = any(child in named for child in node.children())
        return node not in read_off, not named[node].words, has_child_here, named[node]

    waiting = sorted(named, key=rank)
    order: list[Node] = []
    while waiting:
        near = {other for node in order for other in (*node.children(), *node.parents())}
        order.append(next((node for node in waiting if node in near), waiting[0]))
        waiting.remove(order[-1])
    return order


def _arcs_from(node: Node, number: dict[Node, int]) -> Iterator[Arc]:
    edges = [edge for edge in node.outgoing if edge.target in number]
    edges.sort(key=lambda edge: number[edge.target])
    roles = {edge: edge.label for edge in edges}
    for role in labels.COUNTED_ROLES:
        counted = [edge for edge in edges if re.fullmatch(rf"{role}\d+", edge.label)]
        in_order = all(edge.label == f"{role}{rank}" for rank, edge in enumerate(counted, 1))
        if in_order and len({edge.target for edge in counted}) == len(counted):
            roles |= dict.fromkeys(counted, f"{role}#")
    return (Arc(number[node], number[edge.target], Label(role)) for edge, role in roles.items())
