"""SVG, alone or in an HTML page. It has no ids or style sheet, so pictures can share a page."""

from collections.abc import Iterable, Iterator
from html import escape

from graphparse.drawing.layout import lay_out
from graphparse.drawing.panel import COLOURS, Panel, Tone, printable
from graphparse.drawing.picture import (
    Box,
    Line,
    Picture,
    Point,
    Text,
    stack,
    stroke_width,
)

_MARGIN = 10
_FONTS = "Arial, Helvetica, 'Liberation Sans', 'Noto Sans', sans-serif"
_PAGE_START = """<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Graphs</title>
<style>
body { margin: 1em; font-family: sans-serif; color: #1a1a1a; background: white }
figure { margin: 0 0 1em; padding-bottom: 1em; border-bottom: 1px solid #ddd }
figure { content-visibility: auto; contain-intrinsic-height: auto 300px }
figure div { overflow-x: auto }
#fit:checked ~ figure svg { max-width: 100%; height: auto }
@media print { svg { max-width: 100%; height: auto } }
</style>
</head>
<body>
<input type="checkbox" id="fit"> <label for="fit">Fit to the window</label>
"""


def write_svg(figures: Iterable[list[Panel]]) -> Iterator[str]:
    """One picture with the figures one below another."""
    yield _svg(stack([lay_out(panels) for panels in figures], gap=36))


def write_html(figures: Iterable[list[Panel]]) -> Iterator[str]:
    """A page that needs no other file and runs no script."""
    yield _PAGE_START
    for panels in figures:
        picture, graph = lay_out(panels), panels[0].graph
        caption = escape(printable(graph.text)) if panels[0].shape != "node-link" else ""
        yield (
            f'<figure dir="{"rtl" if picture.mirrored else "ltr"}">\n'
            f"<figcaption><p>{caption}</p></figcaption>\n<div>{_svg(picture)}</div></figure>\n"
        )
    yield "</body>\n</html>\n"


def _svg(picture: Picture) -> str:
    left, top, right, bottom = picture.bounds
    picture.transform(_MARGIN - left, _MARGIN - top)
    width, height = round(right - left) + 2 * _MARGIN, round(bottom - top) + 2 * _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{_FONTS}" direction="ltr" fill="none">',
            f'<rect width="{width}" height="{height}" fill="white"/>',
            *map(_line, picture.lines),
            *map(_box, picture.boxes),
            *(_text(text) for text in picture.texts if text.label.text),
            "</svg>\n",
        ]
    )


def _points(points: list[Point]) -> str:
    return " ".join([f"{x:.1f},{y:.1f}" for x, y in points])


def _stroke(tone: Tone, dashed: bool) -> str:
    dashes = ' stroke-dasharray="5 3"' * dashed
    return f'stroke="#{COLOURS[tone]}" stroke-width="{stroke_width(tone)}"{dashes}'


def _line(line: Line) -> str:
    path = "".join(("L" if len(piece) == 1 else "C") + _points(piece) for piece in line.curves())
    element = f'<path d="M{path[1:]}" {_stroke(line.tone, line.dashed)}/>'
    if line.arrow:
        element += f'<polygon points="{_points(line.arrowhead())}" fill="#{COLOURS[line.tone]}"/>'
    return element


def _rectangle(shape: Box | Text, style: str) -> str:
    left, top, right, bottom = shape.bounds
    size = f'width="{right - left:.1f}" height="{bottom - top:.1f}"'
    return f'<rect x="{left:.1f}" y="{top:.1f}" {size} {style}/>'


def _box(box: Box) -> str:
    fill = f"#{COLOURS[box.tone]}" if box.filled else "white"
    return _rectangle(box, f'rx="{box.radius:.1f}" fill="{fill}" {_stroke(box.tone, box.dashed)}')


def _text(text: Text) -> str:
    backwards = text.backwards
    anchor = ("middle", "end", "start")[-text.align if backwards else text.align]
    direction = ' direction="rtl"' * backwards
    return _rectangle(text, 'fill="white"') * text.on_line + (
        f'<text x="{text.x:.1f}" y="{text.y + 0.33 * text.size:.1f}" font-size="{text.size}" '
        f'text-anchor="{anchor}" fill="#{COLOURS[text.label.tone]}"{direction}>'
        f"{escape(text.label.text)}</text>"
    )
