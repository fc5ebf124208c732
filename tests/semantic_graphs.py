"""Generated graphs and damaged files for the tests of PENMAN, SDP, EDS and MRP."""

from hypothesis import strategies as st

from graphparse.graph import Graph, MultiwordToken

_PIECES = [*'aib1_-#%"\\/:~()[]{}<>,|+ \t\n\xa0\u2028é', "%20", "::id", " ::", "\\u0041", "|snt="]
texts = st.lists(st.sampled_from(_PIECES), max_size=6).map("".join)
names = texts.filter(lambda text: text not in ("", "_"))


def add_edges(draw, graph, labels, *, parallel=True):
    if graph.nodes:
        ends = st.tuples(st.sampled_from(graph.nodes), st.sampled_from(graph.nodes))
        for source, target in draw(st.lists(ends, max_size=8, unique=not parallel)):
            graph.add_edge(source, target, draw(labels))


def positions(graph):
    indices = st.sampled_from(range(len(graph.tokens))) if graph.tokens else st.nothing()
    return st.lists(indices, max_size=2, unique=True) if graph.tokens else st.just([])


@st.composite
def amr_graphs(draw):
    forms = draw(st.lists(texts, max_size=3))
    graph = Graph(forms, text=draw(texts) + draw(texts).join(forms), framework="amr")
    for label in draw(st.lists(st.none() | texts, max_size=5)):
        graph.add_node(
            label, tokens=draw(positions(graph)) if label else (), top=draw(st.booleans())
        )
    roles = st.sampled_from(["ARG0", "mod", "consist-of"]) | names
    add_edges(draw, graph, roles)
    for node in list(graph.nodes):
        if draw(st.booleans()):
            symbols = st.tuples(st.just("symbol"), st.sampled_from(["-", "1.10", "imperative"]))
            kind, value = draw(symbols | st.tuples(st.just("string"), texts))
            leaf = graph.add_node(value, tokens=draw(positions(graph)))
            leaf.properties["constant"] = kind
            graph.add_edge(node, leaf, draw(roles))
    return graph


@st.composite
def dm_graphs(draw):
    graph = Graph(draw(st.lists(names, max_size=5)), framework="dm")
    for index, token in enumerate(graph.tokens):
        token.properties = {"lemma": draw(names), "xpos": draw(names)}
        if draw(st.booleans()):
            node = graph.add_node(
                token.properties["lemma"], tokens=[index], top=draw(st.booleans())
            )
            node.properties["frame"] = draw(names)
    add_edges(draw, graph, names, parallel=False)
    return graph


def spans(graph):
    offsets = st.integers(0, len(graph.text))
    return st.tuples(offsets, offsets).map(lambda span: tuple(sorted(span)))


@st.composite
def eds_graphs(draw):
    graph = Graph(text=draw(texts), framework="eds")
    for label in draw(st.lists(st.none() | names, max_size=4)):
        node = graph.add_node(label, anchors=draw(st.lists(spans(graph), max_size=1)))
        node.properties = draw(st.dictionaries(st.just("carg") | names, names, max_size=2))
    graph.tops = graph.nodes[: draw(st.integers(0, 1))]
    add_edges(draw, graph, names)
    return graph


@st.composite
def any_graphs(draw):
    framework = draw(st.sampled_from([None, "ucca", "eud", "dm", "eds", "amr", "mine"]))
    graph = Graph(draw(st.lists(texts, max_size=3)), framework=framework)
    values = st.dictionaries(st.sampled_from(["remote", "constant"]), st.just(True) | names)
    for token in graph.tokens:
        token.properties = draw(st.dictionaries(st.sampled_from(["lemma", "xpos"]), texts))
        token.head, token.deprel = draw(st.sampled_from([(None, None), (0, "root")]))
    if len(graph.tokens) > 1 and draw(st.booleans()):
        graph.multiword_tokens.append(MultiwordToken("ab", 0, 1, {"misc": "SpaceAfter=No"}))
        graph.tokens[1].start, graph.tokens[1].end = graph.tokens[0].start, graph.tokens[0].end
    for label in draw(st.lists(st.none() | texts, max_size=4)):
        graph.add_node(
            label,
            tokens=draw(positions(graph)),
            anchors=draw(st.lists(spans(graph), max_size=2)),
            properties=draw(values),
            top=draw(st.booleans()),
            after=draw(st.sampled_from([None, None, 0])),
        )
    add_edges(draw, graph, names)
    for edge in graph.edges:
        edge.labels = tuple(draw(st.lists(st.sampled_from(["A", "mod", "ARG0-of"]), max_size=2)))
        edge.attributes = draw(values)
    return graph


@st.composite
def damaged(draw, text, insertions=texts):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(insertions) + text[start + draw(st.integers(0, 4)) :]
    return text
