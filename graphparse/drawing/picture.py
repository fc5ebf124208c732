"""The shapes that layouts make and that SVG and TikZ print. Units are pixels; y grows downward."""

import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from graphparse.drawing.panel import Label, Tone

Point = tuple[float, float]

WORD_SIZE, LABEL_SIZE = 15, 11

# In ems. Layout cannot ask the reader's font, so these err on the wide side of Arial and Noto.
_ASCII_WIDTHS = {
    **dict.fromkeys("ijlI.,:;'|! ()[]/\\ft", 0.32),
    **dict.fromkeys('r-"*`{}', 0.4),
    **dict.fromkeys("mwMW%@", 0.98),
}


@cache
def _character_width(char: str) -> float:
    letter = unicodedata.normalize("NFD", char)[0]
    if letter.isascii():
        return _ASCII_WIDTHS.get(letter, 0.76 if letter.isupper() or letter == "&" else 0.58)
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0.1
    if char < "\u0900":  # Latin, Greek, Cyrillic, Hebrew and Arabic.
        return 0.9 if char.isupper() else 0.7
    if char in "‘’“”":
        return 0.45
    return 1.3 if unicodedata.category(char) == "So" else 1.05


@lru_cache(maxsize=4096)
def text_width(text: str, size: float = LABEL_SIZE) -> float:
    """The room that `text` needs."""
    return size * sum(map(_character_width, text))


def right_to_left(text: str) -> bool:
    """Whether most letters of `text` are written from the right."""
    if text.isascii():
        return False
    classes = [unicodedata.bidirectional(char) for char in text]
    return classes.count("R") + classes.count("AL") > classes.count("L")


class Bounds(NamedTuple):
    """A rectangle."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass
class Text:
    """A line centred on `y` that starts (`align` -1), is centred (0) or ends (1) at `x`.

    One that is `on_line` hides the line behind it.
    """

    label: Label
    x: float
    y: float
    size: float = LABEL_SIZE
    align: int = 0
    on_line: bool = False
    mirrored: bool = False

    @property
    def backwards(self) -> bool:
        """Whether to set it from the right, as even a lone bracket is in a Hebrew sentence."""
        if self.on_line:  # A label such as obl:של keeps the direction of its Latin start.
            return False
        text = self.label.text
        return right_to_left(text) or (self.mirrored and not any(map(str.isalnum, text)))

    @property
    def bounds(self) -> Bounds:
        width, rise = text_width(self.label.text, self.size) + 2 * self.on_line, 0.6 * self.size
        left = self.x - width * (self.align + 1) / 2
        return Bounds(left, self.y - rise, left + width, self.y + rise)


@dataclass
class Box:
    """A rectangle with round corners, centred on `x` and `y`."""

    x: float
    y: float
    width: float
    height: float
    tone: Tone = "plain"
    dashed: bool = False
    filled: bool = False

    @property
    def radius(self) -> float:
        return min(6, self.height / 2 - 0.01)

    @property
    def bounds(self) -> Bounds:
        across, down = self.width / 2, self.height / 2
        return Bounds(self.x - across, self.y - down, self.x + across, self.y + down)


@dataclass
class Line:
    """A path through `points`, with its corners rounded."""

    points: list[Point]
    tone: Tone = "plain"
    dashed: bool = False
    arrow: bool = False

    def curves(self) -> Iterator[list[Point]]:
        """The start, then each piece: one point if it is straight, or a cubic curve's three."""
        points = self.points
        yield [points[0]]
        for before, corner, after in zip(points, points[1:], points[2:], strict=False):
            radius = min(7, math.dist(before, corner) / 2, math.dist(corner, after) / 2)
            yield [_towards(corner, before, radius)]
            yield [corner, corner, _towards(corner, after, radius)]
        yield [_towards(points[-1], points[-2], 3 * self.arrow)]

    def arrowhead(self) -> list[Point]:
        """The corners of the triangle at the end."""
        tip = self.points[-1]
        x, y = _towards(tip, self.points[-2], 7)
        across, down = 0.42 * (y - tip[1]), 0.42 * (tip[0] - x)
        return [tip, (x + across, y + down), (x - across, y - down)]


def _towards(start: Point, goal: Point, distance: float) -> Point:
    share = distance / (math.dist(start, goal) or 1)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def stroke_width(tone: Tone) -> float:
    """Differences are bold, so that they show without colour."""
    return 2.4 if tone in ("missing", "extra") else 1


@dataclass
class Picture:
    """Lines, then boxes over them, then texts over both."""

    lines: list[Line] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    mirrored: bool = False

    @property
    def bounds(self) -> Bounds:
        parts: list[tuple[float, ...]] = [p + p for line in self.lines for p in line.points]
        parts += [box.bounds for box in self.boxes] + [text.bounds for text in self.texts]
        left, top, right, bottom = zip(*parts or [Bounds(0, 0, 0, 0)], strict=True)
        return Bounds(min(left), min(top), max(right), max(bottom))

    def transform(self, across: float, down: float, flip: int = 1) -> None:
        """Move everything, after mirroring it from left to right if `flip` is -1."""
        for line in self.lines:
            line.points = [(flip * x + across, y + down) for x, y in line.points]
        for box in self.boxes:
            box.x, box.y = flip * box.x + across, box.y + down
        for text in self.texts:
            text.x, text.y, text.align = flip * text.x + across, text.y + down, flip * text.align
            text.mirrored ^= flip < 0
        self.mirrored ^= flip < 0


def stack(pictures: list[Picture], gap: float) -> Picture:
    """The pictures one below another, flush with the side on which their sentences begin."""
    whole = Picture(mirrored=bool(pictures) and all(picture.mirrored for picture in pictures))
    y = 0.0
    for picture in pictures:
        left, top, right, bottom = picture.bounds
        picture.transform(-right if whole.mirrored else -left, y - top)
        y += bottom - top + gap
        whole.lines += picture.lines
        whole.boxes += picture.boxes
        whole.texts += picture.texts
    return whole
