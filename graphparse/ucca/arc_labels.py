"""The labels of the bilexical approximations, such as `A/C!E@1` or `E/P&A*~1-of`.

Each word heads a *spine*: the chain of units from the largest that it heads down to itself.
A label has at most one primary part, and any number of remote parts, joined by `&`.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from graphparse.ucca.tree import IMPLICIT

ROOT = -1
"""The depth of the root unit, which stands above the top word's spine."""

TOP_SPINE = ("H", "P")
"""The top word's spine, unless a label gives another."""

WORD = "word"
"""Alone, labels a further token of its head's smallest unit. Last in a spine, says that the
unit before it holds the word itself, beside other units."""

_DEPTH = r"(?:@(?P<depth>root|[0-9]{1,6}))?"
_PRIMARY = re.compile(rf"(?P<spine>[^@^*]*){_DEPTH}(?:\^(?P<head>.*))?")
_REMOTE = re.compile(rf"(?P<label>[^*]*)\*{_DEPTH}(?:~(?P<target>[0-9]{{1,6}}))?(?P<of>-of)?")


@dataclass(frozen=True)
class Primary:
    """The dependent's `spine` hangs from the unit at `depth` in its head's.

    The top word has no arc to carry its spine, so one of its dependents has it as `head_spine`.
    """

    spine: tuple[str, ...]
    depth: int = 0
    head_spine: tuple[str, ...] = ()

    def __str__(self) -> str:
        head = "^" + "/".join(self.head_spine) if self.head_spine else ""
        return "/".join(self.spine) + _at(self.depth) + head


@dataclass(frozen=True, order=True)
class RemoteArc:
    """A remote edge from `depth` in one spine to `target_depth` in another.

    It runs along the arc, or against it if `inverse`.
    """

    label: str
    depth: int
    target_depth: int
    inverse: bool

    def __str__(self) -> str:
        target = f"~{self.target_depth}" if self.target_depth else ""
        return f"{self.label}*{_at(self.depth)}{target}{'-of' * self.inverse}"


@lru_cache(maxsize=1 << 14)
def parse(label: str) -> tuple[Primary | None, tuple[RemoteArc, ...]]:
    """The parts of any label. What cannot be read is a spine of one unknown category."""
    primary, remotes = None, []
    for part in label.split("&"):
        if match := _REMOTE.fullmatch(part):
            target = int(match["target"] or 0)
            remotes.append(RemoteArc(match["label"], _depth(match), target, bool(match["of"])))
        elif match := _PRIMARY.fullmatch(part):
            head = tuple(match["head"].split("/")) if match["head"] else ()
            primary = primary or Primary(tuple(match["spine"].split("/")), _depth(match), head)
        else:
            primary = primary or Primary(("",))
    return primary, tuple(remotes)


def nearest(label: str, known: Collection[str]) -> str | None:
    """The known label that keeps most of `label`, or None if none is worth an arc."""
    if label in known:
        return label
    primary, remotes = parse(label)
    meant = {(remote.label, remote.inverse) for remote in remotes}

    def likeness(other: str) -> tuple[float, int, str]:
        its_primary, its_remotes = parse(other)
        shared = len(meant & {(remote.label, remote.inverse) for remote in its_remotes})
        targets = {r.target_depth for r in remotes} & {r.target_depth for r in its_remotes}
        score = 2.0 * shared - len(its_remotes) + len(targets)
        score += len(set(remotes) & set(its_remotes))
        if primary and its_primary:
            score += _primary_likeness(primary, its_primary)
        return score, -len(other), other

    alike = [other for other in known if (parse(other)[0] is None) == (primary is None)]
    best = max(map(likeness, alike), default=None)
    return best[2] if best and (primary or best[0] > 0) else None


def _primary_likeness(first: Primary, second: Primary) -> float:
    depths = abs(first.depth - second.depth)
    spines = _distance(first.spine, second.spine), _distance(first.head_spine, second.head_spine)
    return -4 * depths - 2 * spines[0] - spines[1]


def _distance(first: tuple[str, ...], second: tuple[str, ...]) -> float:
    """How many steps of two spines differ, counting implicit children for less."""
    pairs = list(zip_longest(first, second, fillvalue=""))
    others = sum(a.partition(IMPLICIT)[0] != b.partition(IMPLICIT)[0] for a, b in pairs)
    return others + 0.1 * sum(a != b for a, b in pairs)


def _at(depth: int) -> str:
    return {ROOT: "@root", 0: ""}.get(depth, f"@{depth}")


def _depth(match: re.Match[str]) -> int:
    return ROOT if match["depth"] == "root" else int(match["depth"] or 0)
