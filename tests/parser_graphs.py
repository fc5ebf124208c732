"""Strategies for the gold graphs of each framework, as wild as its transition system allows."""

from hypothesis import strategies as st

from graphparse import Graph

FORMS = ["from", "and", "Walked", "cats", "the", ",", "25", "Ada", "n't", "(", "“", "ПО", "a"]


def _sentence(draw, framework, longest=7):
    forms = draw(st.lists(st.sampled_from(FORMS), min_size=1, max_size=longest))
    return Graph(forms, framework=framework, id="s")


def _pairs(draw, nodes, most):
    node = st.sampled_from(nodes)
    return draw(st.lists(st.tuples(node, node), max_size=most))


def _reaches(source, target):
    seen, pending = set(), [source]
    while pending:
        node = pending.pop()
        pending += set(node.children()) - seen
        seen.add(node)
    return target in seen


@st.composite
def ucca_graphs(draw):
    """Discontinuous, unary and implicit units, units with only remote children, mixed units."""
    graph = _sentence(draw, "ucca")
    categories = st.sampled_from([("A",), ("P",), ("C",), ("H",), ("U",), ("A", "S")])
    units = [graph.add_node(top=True)]
    for _ in range(draw(st.integers(0, 9))):
        parent = draw(st.sampled_from(units))
        units.append(graph.add_node())
        graph.add_edge(parent, units[-1], *draw(categories))
    for index in range(len(graph.tokens)):
        draw(st.sampled_from(units)).tokens += (index,)
    for source, target in _pairs(draw, units, 5):
        if not _reaches(target, source) and target not in source.children():
            graph.add_edge(source, target, *draw(categories), remote=True)
    return graph


@st.composite
def eud_graphs(draw):
    """Cycles, crossing and parallel edges, several roots, and empty nodes anywhere."""
    graph = _sentence(draw, "eud")
    for token in graph.tokens:
        token.properties["upos"] = "NOUN"
    nodes = [graph.add_node(tokens=[index]) for index in range(len(graph.tokens))]
    places = draw(st.lists(st.integers(0, len(nodes)), max_size=3))
    nodes = draw(st.permutations(nodes + [graph.add_node(after=place) for place in places]))
    relations = st.sampled_from(
        ["nsubj", "case", "obl:from", "obl:and", "obl:from_the", "nmod:walk:gen", "conj:по", "ref"]
    )
    edges = {
        (draw(st.sampled_from(nodes[:i])), n, draw(relations)) for i, n in enumerate(nodes) if i
    }
    edges |= {(a, b, draw(relations)) for a, b in _pairs(draw, nodes, 10) if a is not b}
    for edge in sorted(edges, key=lambda e: (nodes.index(e[0]), nodes.index(e[1]), e[2])):
        graph.add_edge(*edge)
    graph.tops = list(
        dict.fromkeys([nodes[0], *draw(st.lists(st.sampled_from(nodes), max_size=2))])
    )
    return graph


@st.composite
def dm_graphs(draw):
    """Any number of tops, singletons, cycles and loops."""
    graph = _sentence(draw, "dm")
    for index, token in enumerate(graph.tokens):
        token.properties |= {"lemma": draw(st.sampled_from(["walk", token.form])), "xpos": "NN"}
        if draw(st.integers(0, 3)) or not index:
            graph.add_node(token.properties["lemma"], tokens=[index], properties={"frame": "n:x"})
    for source, target in dict.fromkeys(_pairs(draw, graph.nodes, 12)):
        graph.add_edge(source, target, draw(st.sampled_from(["ARG1", "_and_c"])))
    graph.tops = draw(st.lists(st.sampled_from(graph.nodes), unique=True))
    return graph


@st.composite
def eds_graphs(draw):
    """Spans that cross, share or split tokens; constants, properties, loose parts and cycles."""
    graph = _sentence(draw, "eds")
    labels = st.sampled_from(["_walk_v_1", "_cat_n_1", "udef_q", "named", "_from_p"])
    properties = st.sampled_from([{}, {}, {"carg": "Ada"}, {"carg": "a b"}, {"NUM": "sg"}])
    edges = st.sampled_from([offset for t in graph.tokens for offset in (t.start, t.end)])
    offsets = edges | st.integers(0, len(graph.text))
    for _ in range(draw(st.integers(1, 8))):
        span = tuple(sorted([draw(offsets), draw(offsets)]))
        graph.add_node(draw(labels), anchors=[span], properties=dict(draw(properties)))
    for source, target in _pairs(draw, graph.nodes, 10):
        role = draw(st.sampled_from(["ARG1", "ARG2", "BV"]))
        if not source.children(role):
            graph.add_edge(source, target, role)
    graph.tops = [draw(st.sampled_from(graph.nodes))]
    return graph


@st.composite
def amr_graphs(draw):
    """Re-entrancy, cycles and loops, names, constants, and nodes that no word explains."""
    graph = _sentence(draw, "amr")
    concepts = st.sampled_from(["walk-01", "cat", "and", "person", "date-entity"])
    roles = st.sampled_from(["ARG0", "ARG1", "op1", "op2", "mod"])
    constants = st.sampled_from(
        [("symbol", "-"), ("symbol", "25"), ("string", "Ada"), ("string", "25")]
    )

    def link(source, target, role):
        if target not in source.children(role):
            graph.add_edge(source, target, role)

    def constant():
        kind, value = draw(constants)
        return graph.add_node(value, properties={"constant": kind})

    nodes = [graph.add_node(draw(concepts), top=True)]
    for _ in range(draw(st.integers(0, 5))):
        ends = [draw(st.sampled_from(nodes)), graph.add_node(draw(concepts))]
        nodes.append(ends[1])
        link(*draw(st.permutations(ends)), draw(roles))
    for source, target in _pairs(draw, nodes, 4):
        link(source, target, draw(roles))
    for node in draw(st.lists(st.sampled_from(nodes), max_size=2)):
        link(node, constant(), draw(st.sampled_from(["polarity", "quant", "wiki"])))
    for node in draw(st.lists(st.sampled_from(nodes), max_size=2)):
        link(node, name := graph.add_node("name"), "name")
        for rank in range(draw(st.integers(1, 2))):
            link(name, constant(), f"op{rank + 1}")
    return graph


GRAPHS = {
    "ucca": ucca_graphs(),
    "eud": eud_graphs(),
    "dm": dm_graphs(),
    "eds": eds_graphs(),
    "amr": amr_graphs(),
}
