"""From arcs between words, however imperfect, to a UCCA graph."""

from collections import defaultdict
from collections.abc import Iterator

from graphparse.graph import Graph
from graphparse.ucca.arc_labels import ROOT, TOP_SPINE, WORD, Primary, parse
from graphparse.ucca.tree import Remote, Unit, to_graph

Arc = tuple[int | None, int, str]
"""A head (None for the root), a dependent and a label."""

Attachments = dict[int, tuple[int | None, Primary]]
"""The one head and primary label of each word."""


def from_bilexical(graph: Graph, *, dag: bool) -> Graph:
    """Rebuild units from the edges and the basic tree; where they differ, `dag` trusts edges."""
    edges, basic = list(_edge_arcs(graph)), list(_basic_arcs(graph))
    in_tree = {arc[:2] for arc in basic}
    edges.sort(key=lambda arc: arc[:2] not in in_tree)
    arcs = edges + basic if dag else basic + edges
    attachments = _attachments(arcs, len(graph.tokens))
    _break_cycles(attachments)
    owners = _owners(attachments)
    root, spines = _build(attachments, owners)

    def unit_at(word: int, depth: int) -> Unit:
        spine = spines[owners[word]]
        return root if depth == ROOT else spine[min(depth, len(spine) - 1)]

    remotes: list[Remote] = []
    for head, dependent, label in arcs:
        for remote in parse(label)[1]:
            if head is not None:
                source, target = (dependent, head) if remote.inverse else (head, dependent)
                ends = unit_at(source, remote.depth), unit_at(target, remote.target_depth)
                remotes.append((*ends, remote.label))
    return to_graph(root, graph, remotes)


def _edge_arcs(graph: Graph) -> Iterator[Arc]:
    for node in graph.nodes:
        if node.tokens and "root" in node.properties:
            yield None, node.tokens[0], str(node.properties["root"]).split("|")[0]
    yield from ((None, top.tokens[0], "root") for top in graph.tops if top.tokens)
    for edge in graph.edges:
        if edge.source.tokens and edge.target.tokens:
            yield edge.source.tokens[0], edge.target.tokens[0], edge.label


def _basic_arcs(graph: Graph) -> Iterator[Arc]:
    for index, token in enumerate(graph.tokens):
        if token.head is not None and 0 <= token.head <= len(graph.tokens):
            yield token.head - 1 if token.head else None, index, token.deprel or ""


def _attachments(arcs: list[Arc], length: int) -> Attachments:
    """Each word's first primary arc; failing that a remote one; failing that the root."""
    chosen: Attachments = {}
    spare: Attachments = {}
    for head, dependent, label in arcs:
        primary, remotes = parse(label)
        if primary and head != dependent:
            chosen.setdefault(dependent, (head, primary))
        elif remotes and not remotes[0].inverse:
            spare.setdefault(dependent, (head, Primary((remotes[0].label,), remotes[0].depth)))
    chosen = spare | chosen
    heads = {head for head, _ in chosen.values()}
    for word in range(length):
        chosen.setdefault(word, (None, Primary(("root",) if word in heads else ("U",))))
    return dict(sorted(chosen.items()))


def _break_cycles(attachments: Attachments) -> None:
    visited_from: dict[int, int] = {}
    for start in attachments:
        word: int | None = start
        while word is not None and word not in visited_from:
            visited_from[word] = start
            word = attachments[word][0]
        if word is not None and visited_from[word] == start:
            attachments[word] = None, attachments[word][1]


def _owners(attachments: Attachments) -> dict[int, int]:
    """The word in whose spine each word lies: itself, unless its arc is `word`."""
    owners: dict[int, int] = {}
    for start in attachments:
        path = [start]
        while path[-1] not in owners:
            head, arc = attachments[path[-1]]
            if head is None or arc.spine != (WORD,):
                break
            path.append(head)
        owners |= dict.fromkeys(path, owners.get(path[-1], path[-1]))
    return owners


def _build(attachments: Attachments, owners: dict[int, int]) -> tuple[Unit, dict[int, list[Unit]]]:
    """The tree, and the units of each spine from the top down."""
    dependents: dict[int | None, list[tuple[int, int]]] = defaultdict(list)
    carried: dict[int, tuple[str, ...]] = {}
    for word, (head, arc) in attachments.items():
        if owners[word] == word:
            above = None if head is None or arc.depth == ROOT else owners[head]
            dependents[above].append((arc.depth, word))
        if arc.head_spine:
            carried[word if head is None else head] = arc.head_spine
    spines: dict[int, list[Unit]] = {}
    hosts: dict[int, Unit] = {}
    for word, (_, arc) in attachments.items():
        if owners[word] == word:
            steps = carried.get(word, TOP_SPINE) if arc.spine == ("root",) else arc.spine
            spines[word], by_depth = _spine(steps, {depth for depth, _ in dependents[word]})
            hosts |= {dependent: by_depth[depth] for depth, dependent in dependents[word]}
    root = Unit()
    for word, spine in spines.items():
        hosts.get(word, root).children.append(spine[0])
    for word, owner in owners.items():
        spines[owner][-1].tokens.append(word)
    return root, spines


def _spine(steps: tuple[str, ...], depths: set[int]) -> tuple[list[Unit], dict[int, Unit]]:
    """The units of a spine, with the centres that arcs imply, and the unit at each depth."""
    closed = len(steps) > 1 and steps[-1] == WORD
    units = [Unit(steps[0])]
    for step in steps[1 : len(steps) - closed]:
        units.append(units[-1].add(step))
    by_depth = {}
    for depth in sorted(depths):
        by_depth[depth] = units[min(depth, len(units) - 1)]
        if by_depth[depth] is units[-1] and not closed:
            units.append(units[-1].add("C"))
    return units, by_depth
