"""Entity types and `:wiki` links by name, from training data or a file."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from graphparse.converters.source import Source
from graphparse.corpora import locate
from graphparse.errors import FormatError, GraphparseError
from graphparse.graph import Graph
from graphparse.transition_systems.amr_labels import name_of

FROM_TRAINING = "train"

_Mention = tuple[str, str, str]  # Name, type, and wiki or "".


class Gazetteer(NamedTuple):
    """For each name, and each pattern of names with `#` for digits: a name that stands for it,
    its types from the most frequent, and its usual wiki."""

    entries: dict[str, tuple[str, list[str], str]]

    @classmethod
    def collect(cls, sources: Any, graphs: Sequence[Graph]) -> "Gazetteer":
        """Read each source, which is `train` or a file. Later ones override earlier ones."""
        entries = {}
        for source in sources if isinstance(sources, list) else [sources]:
            if not isinstance(source, str | Path):
                raise GraphparseError(f"a gazetteer is '{FROM_TRAINING}' or a file, not {source!r}")
            mentions = _in_graphs(graphs) if source == FROM_TRAINING else _in_file(locate(source))
            by_key: dict[str, list[_Mention]] = defaultdict(list)
            for mention in mentions:
                for key in _keys(mention[0]):
                    by_key[key].append(mention)
            for key, found in by_key.items():
                types = [kind for kind, _ in Counter(m[1] for m in found).most_common()]
                wiki = Counter(m[2] for m in found).most_common(1)[0][0]
                entries[key] = next(m[0] for m in found if m[2] == wiki), types, wiki
        return cls(entries)

    def describe(self, name: str, predicted: str) -> tuple[str, str]:
        """The type and wiki of `name`. The predicted type stands if the name can have it."""
        for key in _keys(name):
            if key in self.entries:
                known, types, wiki = self.entries[key]
                if known.casefold() != name.casefold() and wiki != "-":
                    # BRCA2 is not the page of BRCA1, but its page may be named in the same way.
                    old, new = known.replace(" ", "_"), name.replace(" ", "_")
                    wiki = wiki.replace(old, new) if old in wiki else ""
                return predicted if predicted in types else types[0], wiki
        return predicted, ""


def _keys(name: str) -> list[str]:
    exact = name.casefold()
    return list(dict.fromkeys([exact, re.sub(r"\d+", "#", exact)]))


def _in_graphs(graphs: Sequence[Graph]) -> Iterator[_Mention]:
    for node in (node for graph in graphs for node in graph.nodes):
        if name := name_of(node):
            wiki = next((link.label for link in node.children("wiki")), None)
            yield " ".join(value for _, value in name), node.label or "", wiki or ""


def _in_file(path: Path) -> Iterator[_Mention]:
    source = Source.from_path(path)
    for number, line in source.lines():
        cells = [cell.strip() for cell in line.rstrip().split("\t")]
        if line.strip() and not line.startswith("#"):
            if len(cells) not in (2, 3) or not all(cells[:2]):
                cause = "expected a name, a type and perhaps a wiki, separated by tabs"
                raise FormatError(cause, source.name, number)
            yield " ".join(cells[0].split()), "-".join(cells[1].lower().split()), "".join(cells[2:])
