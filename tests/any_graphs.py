"""Generated graphs that obey no framework, with strings that mean something to some format."""

from hypothesis import strategies as st

from graphparse import Graph, MultiwordToken, Token

AWKWARD = [
    *["", " ", "_", '""', "True", "False", "%", "%41", "%25", "a b", "a  b", "\t", "a\nb", "\r"],
    *["\0", "\x1b", "\x85", "\u2028", "\xa0", "\ufeff", "é", "שלום", "😀", "#", "# text = x", "|"],
    *["a=b", ":", "a:b", "a.b", "::x", " ::id 1", "(", ")", "{", "}", "[", '"', "\\", "/", "~2"],
    *["<a>&", "A+B", "A*", ";", "ARG0-of", "consist", "consist-of", "x-json", "-LRB-", "_41"],
    *["Token", "Top", "Part", "Id", "Node", "Node.Id", "Head", "Span", "Text", "Form", "NODE"],
    *["root", "text", "type", "label", "lemma", "upos", "misc", "carg", "constant", "remote"],
    *["id", "snt", "tok", "sent_id", "frame", "U", "LA", "Terminal", "SpaceAfter", "w1", "n1"],
    *["NoTokens", "Yes", "implicit", "xmlns", "paragraph", "newdoc", "exact_text", "a", "b", "1"],
]
strings = st.sampled_from(AWKWARD) | st.text(max_size=3)
notes = st.dictionaries(strings, strings, max_size=2)
properties = st.dictionaries(strings, strings | st.booleans(), max_size=2)
attributes = st.dictionaries(strings, strings | st.just(True), max_size=2)


@st.composite
def sentences(draw, framework):
    graph = Graph(framework=framework, id=draw(st.sampled_from(["7", "a b", "x|y", "é/1"])))
    graph.metadata = draw(notes)
    forms = draw(st.lists(strings, max_size=4))
    heads = st.none() | st.integers(0, len(forms))
    for form in forms:
        graph.text += draw(st.sampled_from([" ", " ", "", "\n", "~"]))
        span = len(graph.text), len(graph.text) + len(form)
        graph.text += draw(st.sampled_from([form, form, form, "?" * len(form)]))
        arc = draw(heads), draw(st.none() | strings)
        graph.tokens.append(Token(form, *span, draw(notes), *arc))
    graph.text += draw(st.just("") | strings)
    if len(forms) > 1 and draw(st.booleans()):
        graph.multiword_tokens.append(MultiwordToken(draw(strings), 0, 1, draw(notes)))
    return graph


@st.composite
def any_graphs(draw, framework="other"):
    graph = draw(sentences(framework))
    size = len(graph.tokens)
    indices = st.sets(st.integers(0, size - 1), max_size=2) if size else st.just(set())
    spans = st.tuples(st.just(0), st.integers(0, len(graph.text)))
    for _ in range(draw(st.integers(0, 4))):
        graph.add_node(
            draw(st.none() | strings),
            tokens=sorted(draw(indices)),
            anchors=draw(st.lists(spans, max_size=1)),
            properties=draw(properties),
            top=draw(st.booleans()),
            after=draw(st.none() | st.integers(0, size)),
            id=draw(st.none() | strings),
        )
    for _ in range(draw(st.integers(0, 5)) if graph.nodes else 0):
        source, target = (draw(st.sampled_from(graph.nodes)) for _ in "st")
        edge = graph.add_edge(source, target, *draw(st.lists(strings, max_size=2)))
        edge.attributes = draw(attributes)
    return graph
