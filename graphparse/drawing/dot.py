"""DOT, which leaves the layout to Graphviz."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from graphparse.drawing.panel import COLOURS, SIGNS, Label, Panel, printable, words
from graphparse.graph import Node
from graphparse.ucca import is_implicit

# Graphviz reads entities such as &amp; even in plain strings.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_LONGEST_STRING = 2_000  # Its reader refuses long ones, but joins strings with a plus.


def write_dot(figures: Iterable[list[Panel]]) -> Iterator[str]:
    """A digraph for each figure, with its panels side by side."""
    for panels in figures:
        lines = ["digraph {", "  node [shape=box, style=rounded];"]
        for number, panel in enumerate(panels):
            title = _quoted([panel.title, Label(printable(panel.graph.text))])
            # In a cluster, which could hold the title, Graphviz ignores the order of the words.
            lines.append(f"  g{number} [shape=plaintext, label={title}];")
            lines += [f"  {statement};" for statement in _statements(panel, f"g{number}")]
        yield "\n".join([*lines, "}\n"])


def _quoted(labels: list[Label]) -> str:
    text = "\n".join(label.text for label in labels if label.text)
    parts = (text[i : i + _LONGEST_STRING] for i in range(0, len(text) or 1, _LONGEST_STRING))
    return " + ".join('"' + part.translate(_ESCAPES).replace("\n", "\\n") + '"' for part in parts)


def _attributes(labels: list[Label], dashed: bool = False) -> str:
    attributes = [f"label={_quoted(labels)}", *["style=dashed"] * dashed]
    if colour := next((COLOURS[label.tone] for label in labels if label.tone in SIGNS), None):
        attributes.append(f'color="#{colour}", fontcolor="#{colour}", penwidth=2.4')
    return f"[{', '.join(attributes)}]"


def _statements(panel: Panel, prefix: str) -> Iterator[str]:
    graph = panel.graph
    names = {node: f"{prefix}n{number}" for number, node in enumerate(graph.nodes)}
    if panel.shape == "arcs":
        for number, word in enumerate(words(graph)):
            facts = panel.node_labels(word.node).values() if word.node else ()
            attributes = _attributes(
                [Label(f"{word.number} {word.form}"), *facts], "." in word.number
            )
            yield f"{names[word.node] if word.node else f'{prefix}t{number}'} {attributes}"
    elif panel.shape == "tree":
        yield from _units(panel, names, prefix)
    else:
        for node, name in names.items():
            yield f"{name} {_attributes(list(panel.node_labels(node).values()))}"
    for node in graph.tops or graph.nodes[:1]:
        yield f"{prefix} -> {names[node]} [style=invis]"
    for edge in graph.edges:
        attributes = _attributes([panel.edge_label(edge)], edge.remote)
        yield f"{names[edge.source]} -> {names[edge.target]} {attributes}"


def _units(panel: Panel, names: dict[Node, str], prefix: str) -> Iterator[str]:
    terminals = [f"{prefix}t{index}" for index in range(len(panel.graph.tokens))]
    for name, token in zip(terminals, panel.graph.tokens, strict=True):
        yield f"{name} [shape=plaintext, label={_quoted([Label(printable(token.form))])}]"
    order = "".join(f"; {first} -> {second}" for first, second in pairwise(terminals))
    yield f"{{rank=same; edge [style=invis]; {terminals[0]}{order}}}"
    for node, name in names.items():
        implicit = _attributes([Label("IMPLICIT")], dashed=True)
        yield f"{name} {implicit if is_implicit(node) else '[shape=point, width=0.1]'}"
        for index in node.tokens:
            yield f"{name} -> {terminals[index]} [arrowhead=none]"
