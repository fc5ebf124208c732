"""UCCA's DAG F1: units are the same if they cover the same words."""

import logging
from collections import defaultdict
from collections.abc import Iterator

from graphparse.graph import Graph
from graphparse.metrics.comparison import HEADLINE, Comparison, Counts, Item, add_up
from graphparse.metrics.pairing import called, token_places
from graphparse.metrics.ucca_normalisation import Passage

logger = logging.getLogger(__name__)

GROUPS = {
    "scene_elements": ("P", "S", "A", "D", "T"),
    "non_scene_elements": ("C", "E", "N", "R", "Q"),
    "linkage": ("H", "L", "G"),
}
_IGNORED = "ignored"


_Labels = dict[tuple[str, int], set[str]]
"""The categories at each place: a part and a yield."""


class DagF1(Comparison):
    """An item is all the primary, the remote or the implicit edges that lead to one yield."""

    parts = ("primary", "remote", "implicit")
    unfit = ("eud", "ud", "dm", "psd", "eds", "amr")

    def items(self, gold: Graph, predicted: Graph) -> tuple[list[Item], list[Item]]:
        if any("Coordinated_Main_Rel." in e.attributes for e in gold.edges + predicted.edges):
            message = "%s has a coordinated main relation, which only the ucca package splits"
            logger.warning(message, called(gold))
        places = token_places(gold, predicted)
        self._words = [
            (t.form, start) for t, (start, _) in zip(gold.tokens, places[0], strict=True)
        ]
        passages = Passage(gold, places[0]), Passage(predicted, places[1])
        functions = [passage.functions() for passage in passages]
        shared = functions[0].keys() & functions[1].keys()
        for passage, links in zip(passages, functions, strict=True):
            passage.move_to_root([links[words] for words in shared])
        first, second = self._labels = _labels(passages[0]), _labels(passages[1])
        for passage in passages:
            passage.release()
        return list(_items(first, second)), list(_items(second, first))

    def describe(self, end: int) -> str:
        return " ".join(form for form, start in self._words if end >> start & 1)

    def counts(self) -> dict[str, Counts]:
        # Counted straight from the places, which is faster than through the items.
        gold, predicted = self._labels
        shared = [place for place in gold if place in predicted]
        labelled = [place for place in shared if not gold[place].isdisjoint(predicted[place])]
        wanted, found, *matches = (
            [part for part, _ in places] for places in (gold, predicted, labelled, shared)
        )
        counts: dict[str, Counts] = {}
        for total, suffix, right in zip(
            (HEADLINE, "unlabelled"), ("", "_unlabelled"), matches, strict=True
        ):
            parts = {
                p + suffix: Counts(wanted.count(p), found.count(p), right.count(p))
                for p in self.parts
            }
            counts |= {total: sum(parts.values(), Counts())} | parts
        return counts

    def breakdown(self) -> dict[str, Counts]:
        categories = add_up(self._by_gold_category())
        groups = {
            f"group/{name}": sum(
                (categories.get(f"category/{c}", Counts()) for c in group), Counts()
            )
            for name, group in GROUPS.items()
        }
        return categories | groups | add_up(self._by_own_label())

    def _by_gold_category(self) -> Iterator[dict[str, Counts]]:
        """The official way: a yield is filed under gold's labels for it, whatever its own."""
        gold, predicted = (_by_yield(side, without="remote") for side in self._labels)
        for words, categories in _by_yield(self._labels[0]).items():
            wanted, found = gold.get(words, set()), predicted.get(words, set())
            counts = Counts(int(bool(wanted)), int(bool(found)), int(bool(wanted & found)))
            yield {f"category/{category}": counts for category in categories - {"U"}}

    def _by_own_label(self) -> Iterator[dict[str, Counts]]:
        gold, predicted = self._labels
        for place in gold.keys() | predicted.keys():
            if place[0] != _IGNORED:
                wanted, found = gold.get(place, set()), predicted.get(place, set())
                yield {
                    f"label/{c}": Counts(
                        int(c in wanted), int(c in found), int(c in wanted & found)
                    )
                    for c in wanted | found
                }


def _labels(passage: Passage) -> _Labels:
    yields = passage.yields()
    labels: _Labels = {}
    for unit in passage.units.values():
        for link in unit.down:
            child = link.child
            if child.number < 0 or "LA" in link.labels or "LR" in link.labels:
                continue
            if child.implicit and not link.remote:
                place = "implicit", yields[unit]
            elif child.implicit or child.kind == "PNCT" or "U" in link.labels:
                place = _IGNORED, yields[child]
            else:
                place = "remote" if link.remote else "primary", yields[child]
            labels.setdefault(place, set()).update(link.labels)
    return labels


def _items(own: _Labels, other: _Labels) -> Iterator[Item]:
    for (part, words), labels in own.items():
        if part != _IGNORED:
            # One shared category is a match, so both sides then show just what they share.
            shown = labels.intersection(other.get((part, words), ())) or labels
            yield Item(part, None, words, "+".join(sorted(shown)))


def _by_yield(labels: _Labels, without: str | None = None) -> dict[int, set[str]]:
    merged: dict[int, set[str]] = defaultdict(set)
    for (part, words), categories in labels.items():
        if part != without:
            merged[words] |= categories
    return merged
