"""The rewriting that UCCA's official scorer applies to both graphs before it counts.

It removes differences that the guidelines treat as notation, such as a centre inside a centre.
The outcome depends on the order of the steps and of the units' numbers, so both are kept.
"""

from __future__ import annotations

import re
from bisect import insort
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter

from graphparse.converters.ucca_xml_conventions import unit_type
from graphparse.graph import Graph, Node, Span
from graphparse.ucca import is_implicit, token_type

TOKEN = ("Terminal",)
_UNIT_ID = re.compile(r"1\.[1-9][0-9]{0,8}")
_CHILD_NUMBER, _PARENT_NUMBER = attrgetter("child.number"), attrgetter("parent.number")
_BESIDE_SCENES = {"H", "L", "G", "U"}
_BETWEEN_SCENES = {"H", "L", "F", "G", "U", "R", "N", "LA", "LR"}


@dataclass(slots=True, eq=False)
class Unit:
    """A unit or a token. Links on both sides are in the order of their far ends' numbers."""

    number: int
    kind: str  # FN, PNCT or LKG for a unit, Word or Punctuation for a token.
    implicit: bool = False
    up: list[Link] = field(default_factory=list)
    down: list[Link] = field(default_factory=list)

    def children(self, label: str) -> list[Unit]:
        return [link.child for link in self.down if label in link.labels]

    def primary(self) -> Link | None:
        for link in self.up:
            if not link.remote and link.parent.kind == "FN":
                return link
        return None

    def is_scene(self) -> bool:
        return any("P" in link.labels or "S" in link.labels for link in self.down)

    def ancestors(self) -> Iterator[Unit]:
        """This unit and all above it, nearest first, through remote links too."""
        found, seen = [self], {self}
        for unit in found:
            yield unit
            for link in unit.up:
                if link.parent not in seen:
                    seen.add(link.parent)
                    found.append(link.parent)


@dataclass(slots=True, eq=False)
class Link:
    parent: Unit
    child: Unit
    labels: tuple[str, ...]
    remote: bool


def _join(parent: Unit, child: Unit, labels: tuple[str, ...], remote: bool = False) -> None:
    link = Link(parent, child, labels, remote)
    insort(parent.down, link, key=_CHILD_NUMBER)
    insort(child.up, link, key=_PARENT_NUMBER)


def _cut(link: Link) -> None:
    link.parent.down.remove(link)
    link.child.up.remove(link)


def _copy(link: Link, parent: Unit, child: Unit, labels: tuple[str, ...] = ()) -> bool:
    """Copy a link to new ends, unless that would close a cycle."""
    if child is parent or (child.down and child in parent.ancestors()):
        return False
    _join(parent, child, labels or link.labels, link.remote)
    return True


def _numbers(graph: Graph) -> list[int]:
    """The units' numbers in the file, or else those that a file would give them."""
    ids = {node.id or "" for node in graph.nodes}
    if len(ids) == len(graph.nodes) and all(map(_UNIT_ID.fullmatch, ids)):
        return [int((node.id or "")[2:]) for node in graph.nodes]
    others = count(2)
    return [1 if node in graph.tops[:1] else next(others) for node in graph.nodes]


def _unit(node: Node, number: int) -> Unit:
    """The unit as its XML has it: where a file contradicts the structure, `extra` says how."""
    kind, implicit = unit_type(node), is_implicit(node)
    if node.extra:
        derived, written = node.extra.get("type", (kind, kind))
        kind = written if derived == kind else kind
        implicit = bool(node.extra.get("implicit", implicit)) and not node.tokens
    return Unit(number, kind, implicit, [], [])


class Passage:
    """A normalised working copy of a UCCA graph whose tokens lie at `places`."""

    def __init__(self, graph: Graph, places: list[Span]) -> None:
        size = len(graph.tokens)
        self.tokens = [Unit(i - size, token_type(token)) for i, token in enumerate(graph.tokens)]
        self._token_yields = {
            token: (1 << end) - (1 << start) if token.kind == "Word" else 0
            for token, (start, end) in zip(self.tokens, places, strict=True)
        }
        units = {n: _unit(n, i) for n, i in zip(graph.nodes, _numbers(graph), strict=True)}
        self.units = {unit.number: unit for unit in units.values()}
        for node, unit in units.items():
            for index in node.tokens:
                _join(unit, self.tokens[index], TOKEN)
        for edge in graph.edges:
            _join(units[edge.source], units[edge.target], edge.labels or ("",), edge.remote)
        self._root = units[graph.tops[0]] if graph.tops else Unit(0, "FN")
        self._wrappers: set[Unit] = set()
        self._reattach_punctuation()
        self._walk()
        self._reattach_punctuation()

    def yields(self) -> dict[Unit, int]:
        """The places of the words under each unit, as the bits of a number."""
        found = dict.fromkeys(self.units.values(), 0) | self._token_yields
        # A unit passes its words up once all its children have passed theirs.
        waiting = dict.fromkeys(self.units.values(), 0)
        for unit in waiting:
            for link in unit.down:
                waiting[unit] += not link.remote
        ready = self.tokens + [unit for unit, children in waiting.items() if not children]
        for unit in ready:
            for link in unit.up:
                if (parent := link.parent) in waiting and not link.remote:
                    found[parent] |= found[unit]
                    waiting[parent] -= 1
                    if not waiting[parent]:
                        ready.append(parent)
        return found

    def functions(self) -> dict[int, Link]:
        """The primary links labelled F, one for each yield."""
        links = [
            link
            for unit in self.units.values()
            for link in unit.up
            if link.labels[0] == "F" and unit.kind == "FN" and link is unit.primary()
        ]
        return {self._yield(link.child): link for link in sorted(links, key=_CHILD_NUMBER)}

    def _yield(self, top: Unit) -> int:
        words, below, seen = 0, [top], {top}
        for unit in below:
            words |= self._token_yields.get(unit, 0)
            children = {link.child for link in unit.down if not link.remote} - seen
            seen |= children
            below += children
        return words

    def move_to_root(self, links: list[Link]) -> None:
        """Reattach function units at the top, leaving their parents in place even if empty."""
        root = next(iter(self._roots()), self._root)
        for link in links:
            # Of two links between the same units the official scorer cuts the first, even a remote.
            _cut(next(other for other in link.parent.down if other.child is link.child))
            _join(root, link.child, ("F",))

    def release(self) -> None:
        """Break the cycles of references, which is quicker than having them collected."""
        for unit in (*self.tokens, *self.units.values()):
            unit.up.clear()
            unit.down.clear()

    def _roots(self) -> list[Unit]:
        return [unit for _, unit in sorted(self.units.items()) if not unit.up]

    def _add(self, parent: Unit, label: str, kind: str) -> Unit:
        number = next(n for n in count(len(self.units) + 1) if n not in self.units)
        unit = self.units[number] = Unit(number, kind)
        _join(parent, unit, (label,))
        return unit

    def _discard(self, unit: Unit) -> Unit | None:
        """Remove a unit with its links, and return its primary parent."""
        primary = unit.primary()
        for link in {*unit.up, *unit.down}:
            _cut(link)
        if self.units.get(unit.number) is unit:
            del self.units[unit.number]
        return primary.parent if primary else None

    def _prune(self, unit: Unit | None) -> None:
        """Remove a unit that has been left childless, and so on upwards."""
        while unit and not unit.down and not unit.implicit and unit.primary():
            unit = self._discard(unit)

    def _delete(self, unit: Unit) -> Unit | None:
        parent = self._discard(unit)
        self._prune(parent)
        return parent

    def _replace_by_only_child(self, unit: Unit) -> Unit | None:
        for link in list(unit.up):
            _copy(link, link.parent, unit.down[0].child)
        return self._delete(unit)

    def _reattach_punctuation(self) -> None:
        """Put each punctuation mark under the lowest unit that covers the words on both sides."""
        for unit in [unit for unit in self.units.values() if unit.kind == "PNCT"]:
            self._delete(unit)
        words = [token for token in self.tokens if token.kind == "Word"]
        passed = 0
        for token in self.tokens:
            if token.kind == "Word":
                passed += 1
            elif not token.up:
                _join(self._add(self._between(words, passed), "U", "PNCT"), token, TOKEN)

    def _between(self, words: list[Unit], passed: int) -> Unit:
        if not words:
            return self._root
        above_left = (unit for unit in words[passed - 1].ancestors() if unit.kind == "FN")
        if passed == len(words):
            return next((u for u in above_left if not u.children(*TOKEN)), self._root)
        above_right = set(words[passed].ancestors())
        return next((unit for unit in above_left if unit in above_right), self._root)

    def _walk(self) -> None:
        """Rewrite each unit once, depth first, while the rewriting moves the links ahead."""
        visited: set[Unit] = set()
        for root in self._roots():
            if root not in visited:
                visited.add(root)
                self._rewrite(root)
                path = {root: None}  # An ordered set.
                while path:
                    if unit := self._next_child(path, visited):
                        visited.add(unit)
                        path[unit] = None
                        self._rewrite(unit)
                    else:
                        path.popitem()

    def _next_child(self, path: dict[Unit, None], visited: set[Unit]) -> Unit | None:
        """The first child still to visit. One that holds only tokens has nothing to rewrite."""
        parent = next(reversed(path))
        for link in list(parent.down):
            down = link.child.down
            if link.child not in visited and down and down[-1].labels is not TOKEN:
                return link.child
            if link.child in path:
                _cut(link)
                self._prune(parent)
        return None

    def _rewrite(self, unit: Unit) -> None:
        if unit.kind != "FN":
            return
        if unit not in self._wrappers:  # An edge such as A+H would be wrapped without end.
            self._wrap_scene(unit)
        current: Unit | None = unit
        for step in (self._lift_centre, self._lift_functions, self._lift_participant):
            current = current and step(current)  # A step that deletes a unit returns its parent.
        if current:
            self._lift_scenes(current)

    def _wrap_scene(self, unit: Unit) -> None:
        """Scene elements at the top, or beside parallel scenes, get an H of their own."""
        if (not unit.up or unit.children("H")) and (unit.is_scene() or unit.children("A")):
            inside = [link for link in unit.down if link.labels[0] not in _BESIDE_SCENES]
            scene = self._add(unit, "H", "FN")
            self._wrappers.add(scene)
            for link in inside:
                if _copy(link, scene, link.child):
                    _cut(link)

    def _lift_centre(self, unit: Unit) -> Unit | None:
        centres = unit.children("C")
        if len(centres) != 1:
            return unit
        above = unit.primary()
        if above and above.labels[0] == "C" and len(above.parent.children("C")) == 1:
            for link in [link for link in unit.up if link.remote]:
                _copy(link, link.parent, centres[0])
            for link in list(unit.down):
                _copy(link, above.parent, link.child)
            return self._delete(unit)
        if len(unit.down) == 1:
            for link in unit.up:
                link.remote |= unit.down[0].remote
            return self._replace_by_only_child(unit)
        return unit

    def _lift_functions(self, unit: Unit) -> Unit | None:
        if not unit.up:
            return unit
        for function in unit.children("F"):
            if any(link.labels is not TOKEN for link in function.down):
                for link in list(function.down):
                    first = link.labels if link.labels is TOKEN else link.labels[:1]
                    _copy(link, unit, link.child, ("F",) if first == ("C",) else first)
                self._delete(function)
        if len(unit.down) == 1 and unit.children("F"):
            return self._replace_by_only_child(unit)
        return unit

    def _lift_participant(self, unit: Unit) -> Unit | None:
        participants = unit.children("A")
        if len(participants) == len(unit.down) == 1:
            primary = participants[0].primary()
            if primary and len(primary.labels) == 1:
                return self._replace_by_only_child(unit)
        if participants and not unit.is_scene():
            for participant in participants:
                if participant.implicit:
                    self._delete(participant)
        return unit

    def _lift_scenes(self, unit: Unit) -> None:
        """Dissolve each H child that holds only what may stand between scenes."""
        for scene in unit.children("H"):
            if all(_BETWEEN_SCENES.intersection(link.labels) for link in scene.down):
                for link in list(scene.down):
                    _copy(link, unit, link.child)
                    _cut(link)
                    self._prune(scene)
