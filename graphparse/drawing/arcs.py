"""Arcs over a row of words, for bilexical graphs.

Each end of an arc has a port of its own over its word, and each arc a level above all that it
spans. A label sits on a stretch of its arc that no other crosses; words move apart to make one.
"""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from graphparse.drawing.panel import Label, Panel, Word, printable, words
from graphparse.drawing.picture import WORD_SIZE, Box, Line, Picture, Text, text_width
from graphparse.graph import Node

_PORT, _LEVEL, _ROW, _SPACE, _CLEARANCE = 8, 20, 15, 12, 16


@dataclass(eq=False)
class _Arc:
    """An arc between two columns. That of a top comes from above, so it has only a target."""

    source: int | None
    target: int
    label: Label
    dashed: bool = False
    ports: list[int] = field(default_factory=list)
    level: int = 0

    @property
    def room(self) -> float:
        return text_width(self.label.text) + _CLEARANCE


class _Side:
    """The arcs above the words, or those below. Ports are numbered from left to right."""

    def __init__(self, arcs: list[_Arc], columns: int) -> None:
        self.arcs = arcs
        self.owners: list[_Arc] = []
        self.columns: list[int] = []
        self.offsets: list[float] = []
        self.widths = [self._add_ports(*entry) for entry in enumerate(_ends(arcs, columns))]
        heights = [0] * len(self.owners)
        for arc in sorted(arcs, key=lambda arc: arc.ports[-1] - arc.ports[0]):
            if arc.source is not None:
                left, right = arc.ports
                arc.level = 1 + max(heights[left:right])
                heights[left:right] = [arc.level] * (right - left)
        for arc in arcs:
            arc.level = arc.level or max(heights) + 1

    def _add_ports(self, column: int, arcs: list[_Arc]) -> float:
        gaps = [a.room if a is b else _PORT for a, b in pairwise(arcs)]
        for arc, offset in zip(arcs, accumulate(gaps, initial=-sum(gaps) / 2), strict=False):
            arc.ports.append(len(self.owners))
            self.owners.append(arc)
            self.columns.append(column)
            self.offsets.append(offset)
        return sum(gaps) + max((a.room - _CLEARANCE for a in arcs if a.source is None), default=0)

    def _x(self, port: int, centres: list[float]) -> float:
        return centres[self.columns[port]] + self.offsets[port]

    def _stretches(self, arc: _Arc) -> list[tuple[int, int]]:
        """The pairs of ports between which nothing crosses `arc`."""
        ports = range(arc.ports[0], arc.ports[-1] + 1)
        return list(pairwise(port for port in ports if self.owners[port].level >= arc.level))

    def _widest(self, stretches: list[tuple[int, int]], centres: list[float]) -> tuple[int, int]:
        return max(stretches, key=lambda s: self._x(s[1], centres) - self._x(s[0], centres))

    def make_room(self, centres: list[float]) -> None:
        """Move the columns apart until every label fits."""
        for arc in sorted(self.arcs, key=lambda arc: arc.level):
            elastic = [(a, b) for a, b in self._stretches(arc) if self.columns[a] < self.columns[b]]
            if elastic:
                left, right = self._widest(elastic, centres)
                lack = arc.room - self._x(right, centres) + self._x(left, centres)
                first, count = self.columns[left], self.columns[right] - self.columns[left]
                for column in range(first + 1, len(centres)) if lack > 0 else ():
                    centres[column] += lack * min((column - first) / count, 1)

    def draw(self, picture: Picture, centres: list[float], base: float, direction: int) -> None:
        for arc in self.arcs:
            y = base + direction * (arc.level * _LEVEL + 2)
            ends = [self._x(port, centres) for port in arc.ports]
            if arc.source is None:
                points, x = [(ends[0], y), (ends[0], base)], ends[0]
            else:
                start, end = ends if arc.source <= arc.target else reversed(ends)
                points = [(start, base), (start, y), (end, y), (end, base)]
                x = (
                    sum(self._x(p, centres) for p in self._widest(self._stretches(arc), centres))
                    / 2
                )
            picture.lines.append(Line(points, arc.label.tone, arc.dashed, arrow=True))
            picture.texts.append(Text(arc.label, x, y, on_line=True))


def _ends(arcs: list[_Arc], columns: int) -> list[list[_Arc]]:
    """For each column, the arcs that end there, in the order in which they nest."""
    ends: list[list[tuple[tuple[int, int, int], _Arc]]] = [[] for _ in range(columns)]
    for number, arc in enumerate(arcs):
        if arc.source is None or arc.source == arc.target:
            ends[arc.target] += [((1, 0, number), arc)] * (1 if arc.source is None else 2)
        else:
            left, right = sorted((arc.source, arc.target))
            ends[left].append(((2, -right, -number), arc))
            ends[right].append(((0, -left, number), arc))
    return [[arc for _, arc in sorted(column, key=lambda end: end[0])] for column in ends]


def lay_out(panel: Panel) -> Picture:
    """The graph above the words, and below them the basic arcs that an enhanced graph lacks."""
    row = words(panel.graph)
    column = {word.node: number for number, word in enumerate(row) if word.node}
    above = [
        _Arc(column[edge.source], column[edge.target], panel.edge_label(edge), edge.remote)
        for edge in panel.graph.edges
    ]
    texts = [_texts(panel, word) for word in row]
    for node, number in column.items():
        if top := panel.node_labels(node).get("top"):
            above.append(_Arc(None, number, top))
    sides = (
        _Side(above, len(row)),
        _Side([] if panel.role else _basic_arcs(panel, column), len(row)),
    )
    halves = [
        max(*ports, *(text_width(text.label.text, text.size) for text in own)) / 2
        for own, *ports in zip(texts, sides[0].widths, sides[1].widths, strict=True)
    ]
    centres = list(accumulate((a + b + _SPACE for a, b in pairwise(halves)), initial=0.0))
    for side in sides:
        side.make_room(centres)

    picture = Picture()
    for word, own, x in zip(row, texts, centres, strict=True):
        for text in own:
            text.x = x
        picture.texts += own
        if "." in word.number:
            picture.boxes.append(Box(x, 0, text_width(word.form, WORD_SIZE) + 8, 21, dashed=True))
    sides[0].draw(picture, centres, -13, -1)
    sides[1].draw(picture, centres, max(own[-1].y for own in texts) + 13, 1)
    return picture


def _texts(panel: Panel, word: Word) -> list[Text]:
    notes = [
        Label(note, "faint") for note in (word.tag, word.number * ("." in word.number)) if note
    ]
    if word.node and (frame := panel.node_labels(word.node).get("frame")):
        notes.append(frame)
    below = (Text(note, 0, 4 + _ROW * number) for number, note in enumerate(notes, 1))
    return [Text(Label(word.form), 0, 0, WORD_SIZE), *below]


def _basic_arcs(panel: Panel, column: dict[Node, int]) -> list[_Arc]:
    nodes = {node.tokens[0] + 1: node for node in column if node.tokens}
    arcs = []
    for number, token in enumerate(panel.graph.tokens, 1):
        if number in nodes and token.head in nodes and panel.graph.framework == "eud":
            head, node = nodes[token.head], nodes[number]
            labels = (f"{edge.label}:" for edge in node.incoming if edge.source is head)
            if not any(label.startswith(f"{token.deprel}:") for label in labels):
                label = Label(printable(token.deprel or "_"), "faint")
                arcs.append(_Arc(column[head], column[node], label))
    return arcs
