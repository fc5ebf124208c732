"""The whole picture of a graph, or of a gold graph above its prediction."""

import textwrap

from graphparse.drawing import arcs, node_link, tree
from graphparse.drawing.panel import Label, Panel, printable
from graphparse.drawing.picture import WORD_SIZE, Picture, Text, right_to_left, stack
from graphparse.errors import GraphparseError

SIZE_LIMIT = 20_000
"""The most tokens, nodes and edges in one picture. A long UCCA passage has a few thousand."""

_LAYOUTS = {"arcs": arcs.lay_out, "tree": tree.lay_out, "node-link": node_link.lay_out}


def lay_out(panels: list[Panel]) -> Picture:
    """The panels one below another, each under its title."""
    return stack([_titled(panel) for panel in panels], gap=24)


def _titled(panel: Panel) -> Picture:
    graph = panel.graph
    if (size := len(graph.tokens) + len(graph.nodes) + len(graph.edges)) > SIZE_LIMIT:
        raise GraphparseError(
            f"graph {graph.id} has {size} tokens, nodes and edges, and a picture holds at most "
            f"{SIZE_LIMIT}; draw it as text or DOT"
        )
    body = _LAYOUTS[panel.shape](panel)
    heading = Picture(texts=[Text(panel.title, 0, -20, align=-1)] * bool(panel.title.text))
    if panel.shape == "node-link":  # The other layouts show the words themselves.
        left, _, right, _ = body.bounds
        lines = textwrap.wrap(printable(graph.text), max(60, int((right - left) / 8)))
        heading.texts += [Text(Label(t), 0, 20 * n, WORD_SIZE, -1) for n, t in enumerate(lines)]
    picture = stack([heading, body] if heading.texts else [body], gap=12)
    if right_to_left(graph.text):
        picture.transform(0, 0, flip=-1)
    return picture
