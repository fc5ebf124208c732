"""TikZ, in the same layout as SVG. It needs no library beyond TikZ itself."""

from collections.abc import Iterable, Iterator

from graphparse.drawing.layout import lay_out
from graphparse.drawing.panel import COLOURS, Panel, Tone
from graphparse.drawing.picture import Box, Line, Picture, Point, Text, stroke_width

_POINTS_A_PIXEL = 0.75
_LARGEST = 14_000  # In points: a PDF page ends at 14,400 and TeX's dimensions at 16,383.
_ESCAPES = str.maketrans(
    {
        **{char: "\\" + char for char in "#$%&_{}"},
        **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\`{}"},
        **{'"': r"\UseTextSymbol{T1}{\textquotedbl}", "\ufffd": "?"},
        # The empty group stops ligatures such as -- and ''.
        **{char: char + "{}" for char in "-',"},
    }
)
_PREAMBLE = r"""\documentclass[tikz,border=6pt]{standalone}
\usepackage{iftex}
\iftutex
  \usepackage{fontspec} % For other scripts, choose a font that has them with \setsansfont.
\else
  \usepackage[T1]{fontenc}
\fi
\begin{document}
"""


def write_tikz(figures: Iterable[list[Panel]]) -> Iterator[str]:
    """A `tikzpicture` for each figure, to include in a document."""
    for panels in figures:
        yield "\n".join(_commands(lay_out(panels))) + "\n\n"


def write_tex(figures: Iterable[list[Panel]]) -> Iterator[str]:
    """A whole LaTeX document with a page for each figure."""
    yield _PREAMBLE
    yield from write_tikz(figures)
    yield "\\end{document}\n"


def _commands(picture: Picture) -> Iterator[str]:
    left, top, right, bottom = picture.bounds
    unit = min(_POINTS_A_PIXEL, _LARGEST / max(right - left, bottom - top, 1))
    yield r"\begin{tikzpicture}[x=1pt, y=-1pt, every node/.style={inner sep=0pt}]"
    for tone, colour in COLOURS.items():
        yield rf"\definecolor{{gp{tone}}}{{HTML}}{{{colour}}}"
    for line in picture.lines:
        yield from _line(line, unit)
    for box in picture.boxes:
        fill = f"gp{box.tone}" if box.filled else "white"
        style = f"{_stroke(box.tone, box.dashed, unit)}, rounded corners={box.radius * unit:.2f}pt"
        yield rf"\draw[{style}, fill={fill}] {_rectangle(box, unit)};"
    for text in picture.texts:
        if text.label.text:
            yield from _text(text, unit)
    yield r"\end{tikzpicture}"


def _point(point: Point, unit: float) -> str:
    return f"({point[0] * unit:.1f},{point[1] * unit:.1f})"


def _rectangle(shape: Box | Text, unit: float) -> str:
    left, top, right, bottom = shape.bounds
    return f"{_point((left, top), unit)} rectangle {_point((right, bottom), unit)}"


def _stroke(tone: Tone, dashed: bool, unit: float) -> str:
    return f"gp{tone}, line width={0.8 * stroke_width(tone) * unit:.2f}pt" + ", dashed" * dashed


def _line(line: Line, unit: float) -> Iterator[str]:
    start, *pieces = ([_point(point, unit) for point in piece] for piece in line.curves())
    path = "".join(
        (" -- {}" if len(piece) == 1 else " .. controls {} and {} .. {}").format(*piece)
        for piece in pieces
    )
    yield rf"\draw[{_stroke(line.tone, line.dashed, unit)}] {start[0]}{path};"
    if line.arrow:
        corners = " -- ".join(_point(point, unit) for point in line.arrowhead())
        yield rf"\fill[gp{line.tone}] {corners} -- cycle;"


def _text(text: Text, unit: float) -> Iterator[str]:
    if text.on_line:
        yield rf"\fill[white] {_rectangle(text, unit)};"
    anchor = ("base", "base east", "base west")[text.align]
    font = rf"\sffamily\fontsize{{{text.size * unit:.1f}}}{{0}}\selectfont"
    yield (
        rf"\node[gp{text.label.tone}, anchor={anchor}, font={font}] "
        f"at {_point((text.x, text.y + 0.33 * text.size), unit)} "
        f"{{{text.label.text.translate(_ESCAPES)}}};"
    )
