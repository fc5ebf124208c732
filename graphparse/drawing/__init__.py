"""Drawing graphs as SVG, HTML, TikZ, DOT or text, alone or against their gold."""

import sys
from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from pathlib import Path

from graphparse.atomic import replacing
from graphparse.converters import Graphs, graphs_of
from graphparse.drawing import dot, svg, text, tikz
from graphparse.drawing.panel import Panel
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.registry import suggestion

__all__ = ["draw", "to_dot", "to_html", "to_svg", "to_text", "to_tikz"]

_WRITERS: dict[str, Callable[[Iterable[list[Panel]]], Iterator[str]]] = {
    "svg": svg.write_svg,
    "html": svg.write_html,
    "tikz": tikz.write_tikz,
    "tex": tikz.write_tex,
    "dot": dot.write_dot,
    "text": text.write_text,
}
_ALIASES = {"htm": "html", "gv": "dot", "txt": "text"}


def to_text(graphs: Graphs, gold: Graphs | None = None) -> str:
    """What `print(graph)` shows: a table of words and heads, or an indented outline."""
    return "".join(text.write_text(_figures(graphs, gold))).removesuffix("\n")


def to_svg(graphs: Graphs, gold: Graphs | None = None) -> str:
    """One SVG picture, as a notebook shows it."""
    return "".join(svg.write_svg(_figures(graphs, gold)))


def to_html(graphs: Graphs, gold: Graphs | None = None) -> str:
    """A self-contained page with a picture for each graph."""
    return "".join(svg.write_html(_figures(graphs, gold)))


def to_tikz(graphs: Graphs, gold: Graphs | None = None) -> str:
    """A `tikzpicture` for each graph."""
    return "".join(tikz.write_tikz(_figures(graphs, gold)))


def to_dot(graphs: Graphs, gold: Graphs | None = None) -> str:
    """A Graphviz digraph for each graph."""
    return "".join(dot.write_dot(_figures(graphs, gold)))


def draw(
    graphs: Graphs,
    path: str | PathLike[str],
    format: str | None = None,
    *,
    gold: Graphs | None = None,
    ids: Iterable[str] | None = None,
) -> None:
    """Draw graphs into a file or to standard output (`-`).

    `format` is svg, html, tikz, tex, dot or text; by default the extension says which. With
    `gold`, each graph is drawn below its gold and the differences are marked. `ids` picks
    graphs by id; one without an id goes by its number, from 1.
    """
    name = (format or ("text" if path == "-" else Path(path).suffix[1:])).lower()
    writer = _WRITERS.get(_ALIASES.get(name, name))
    if writer is None:
        hint = suggestion(name, _WRITERS) if format else f"use one of .{', .'.join(_WRITERS)}"
        raise GraphparseError(f"cannot draw as '{format or Path(path).name}'; {hint}")
    if Path(path).is_dir():
        raise GraphparseError(f"{path} is a folder; name a file to draw into")
    pieces = writer(_figures(graphs, gold, [ids] if isinstance(ids, str) else ids))
    if path == "-":
        sys.stdout.writelines(pieces)
        return
    with replacing(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(pieces)


def _figures(
    graphs: Graphs, gold: Graphs | None, ids: Iterable[str] | None = None
) -> Iterator[list[Panel]]:
    if gold is None:
        for (graph,) in _chosen(([graph] for graph in graphs_of(graphs)), ids):
            yield [Panel(graph)]
        return
    from graphparse.drawing.differences import compare
    from graphparse.metrics.pairing import pair_sentences

    pairs = pair_sentences(list(graphs_of(gold)), list(graphs_of(graphs)))
    sides = (
        [pair.gold, Graph(text=pair.gold.text, id=pair.gold.id) if pair.missing else pair.predicted]
        for pair in pairs
    )
    for wanted, found in _chosen(sides, ids):
        yield compare(wanted, found)


def _chosen(groups: Iterable[list[Graph]], ids: Iterable[str] | None) -> Iterator[list[Graph]]:
    wanted = None if ids is None else dict.fromkeys(ids, False)
    number = 0
    for number, group in enumerate(groups, 1):
        name = group[0].id or str(number)
        if wanted is None:
            yield group
        elif name in wanted:
            wanted[name] = True
            yield group
    if not number:
        raise GraphparseError("there are no graphs to draw")
    if absent := [name for name, found in (wanted or {}).items() if not found]:
        raise GraphparseError(f"no graph has the id '{absent[0]}'; the last one's is '{name}'")
