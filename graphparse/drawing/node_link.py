"""Boxes and arrows, for AMR, EDS and any other graph.

Rows of nodes alternate with rows of edge labels. An edge has a slot of its own in every row that
it passes, and slants only between rows, where nothing is written.
"""

from collections import defaultdict
from itertools import pairwise

from graphparse.drawing.layers import Slot, arrange
from graphparse.drawing.panel import SIGNS, Label, Panel, Tone
from graphparse.drawing.picture import LABEL_SIZE, Box, Line, Picture, Point, Text, text_width
from graphparse.drawing.traversal import outward_edges, walk
from graphparse.errors import GraphparseError
from graphparse.graph import Edge, Node

SLOT_LIMIT = 100_000
"""The most places at which edges pass rows. A sentence's graph has hundreds."""

_NODE_SIZE, _ROW, _PADDING, _PORT, _STUB = 13, 15, 8, 9, 9


class _Diagram:
    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.texts = {node: self._texts(node) for node in panel.graph.nodes}
        self.slots: dict[Node, Slot] = {}
        self.routes: dict[Edge, list[Slot]] = {}
        self.heights: defaultdict[int, float] = defaultdict(lambda: LABEL_SIZE + 4)
        slots = self._make_slots()
        arrange(slots)
        slants = [0.0] * (1 + max(slot.row for slot in slots))
        for slot in slots:
            slants[slot.row] = max([slants[slot.row], *(abs(s.x - slot.x) for s in slot.below)])
        self.tops = [0.0]
        for row, slant in enumerate(slants):
            self.tops.append(self.tops[-1] + self.heights[row] + _STUB + min(4 + slant / 9, 70))

    def _texts(self, node: Node) -> list[Text]:
        labels = self.panel.node_labels(node)
        if "top" in labels and labels["top"].tone == "plain":
            labels["top"] = Label("top", "faint")
        return [
            Text(label, 0, _PADDING / 2 + _ROW * (n + 0.5), _NODE_SIZE if name == "label" else 10)
            for n, (name, label) in enumerate(labels.items())
        ]

    def _height(self, node: Node) -> float:
        return _ROW * max(len(self.texts[node]), 1) + _PADDING

    def _make_slots(self) -> list[Slot]:
        """All slots, in the order of a walk from the top, which crosses nothing in a tree."""
        graph = self.panel.graph
        steps = list(walk(graph, outward_edges(graph).__getitem__))
        rows = _rows(steps)
        if sum(abs(rows[e.source] - rows[e.target]) for e in graph.edges) > SLOT_LIMIT:
            raise GraphparseError(f"graph {graph.id} is too tangled to lay out; draw it as DOT")
        for node, row in rows.items():
            ports = _PORT * (len(node.incoming) + len(node.outgoing))
            width = max([ports, *(2 * text.bounds.right for text in self.texts[node])])
            self.slots[node] = Slot(row, width + 2 * _PADDING)
            self.heights[row] = max(self.heights[row], self._height(node))
        slots = []
        for _, edge, node, new in steps:
            if edge:
                ends = self.slots[edge.source], self.slots[edge.target]
                upper, lower = sorted(ends, key=lambda slot: slot.row)
                inner = [
                    Slot(row, 0) for row in range(upper.row + 1, max(lower.row, upper.row + 2))
                ]
                inner[-1].width = text_width(self.panel.edge_label(edge).text) + 4
                self.routes[edge] = route = [upper, *inner, *[lower] * (lower is not upper)]
                for first, second in pairwise(route):
                    first.below.append(second)
                    second.above.append(first)
                slots += inner
            slots += [self.slots[node]] * new
        return slots

    def draw(self) -> Picture:
        picture = Picture()
        ports: dict[tuple[Slot, Slot], Point] = {}
        for node, slot in self.slots.items():
            top, height = self.tops[slot.row], self._height(node)
            usual: Tone = "faint" if "constant" in node.properties else "plain"
            tone = next((t.label.tone for t in self.texts[node] if t.label.tone in SIGNS), usual)
            picture.boxes.append(Box(slot.x, top + height / 2, slot.width, height, tone))
            picture.texts += [Text(t.label, slot.x, top + t.y, t.size) for t in self.texts[node]]
            for others, y in (slot.above, top), (slot.below, top + height):
                for number, other in enumerate(sorted(others, key=lambda s: s.x), 1):
                    ports[slot, other] = slot.x + slot.width * (number / (len(others) + 1) - 0.5), y
        for edge, route in self.routes.items():
            self._draw_edge(picture, edge, route, ports)
        return picture

    def _draw_edge(
        self, picture: Picture, edge: Edge, route: list[Slot], ports: dict[tuple[Slot, Slot], Point]
    ) -> None:
        loop = edge.source is edge.target
        upper, inner = route[0], route[1:] if loop else route[1:-1]
        x, y = ports[upper, inner[0]]
        points = [(x, y), (x, self._bottom(upper.row) + _STUB)]
        for slot in inner:
            points += [(slot.x, self.tops[slot.row]), (slot.x, self._bottom(slot.row))]
        if loop:
            points = [(x - 3, y) for x, y in points] + [(x + 3, y) for x, y in reversed(points)]
        else:
            x, y = ports[route[-1], inner[-1]]
            points += [(x, y - _STUB), (x, y)]
        if upper is not self.slots[edge.source]:
            points.reverse()
        label, slot = self.panel.edge_label(edge), inner[-1]
        picture.lines.append(Line(points, label.tone, edge.remote, arrow=True))
        middle = self.tops[slot.row] + self.heights[slot.row] / 2
        picture.texts.append(Text(label, slot.x, middle, on_line=True))

    def _bottom(self, row: int) -> float:
        return self.tops[row] + self.heights[row]


def _rows(steps: list[tuple[int, Edge | None, Node, bool]]) -> dict[Node, int]:
    """An even row for each node, below every neighbour that the walk finishes after it."""
    finished: list[Node] = []
    path: list[Node] = []
    for depth, _, node, new in steps:
        finished += reversed(path[depth:])
        path[depth:] = [node] * new
    rows: dict[Node, int] = {}
    for node in [*path, *reversed(finished)]:
        neighbours = node.parents() + node.children()
        rows[node] = max((rows[other] + 2 for other in neighbours if other in rows), default=0)
    return rows


def lay_out(panel: Panel) -> Picture:
    """The top first, and the rest below it as PENMAN would nest them."""
    return _Diagram(panel).draw() if panel.graph.nodes else Picture()
