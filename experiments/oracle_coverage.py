"""Replay the oracle over every corpus, under the decoder's preconditions, and compare with gold.

Usage: python experiments/oracle_coverage.py [FRAMEWORK...]
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import graphparse
from graphparse.corpora import data_folder
from graphparse.sentences import tokenize_missing
from graphparse.tokenization import Tokenizer
from graphparse.transition_systems import make_system
from graphparse.transition_systems.replay import derive_all, matches_gold, rebuild


def corpora(data: Path) -> Iterator[tuple[str, str, list[Path]]]:
    """The framework, name and files of each corpus."""
    for archive in sorted(data.glob("ucca/*.tar.xz")):
        name = archive.name.removesuffix(".tar.xz")
        for unit in ("sentences", "passages"):
            yield "ucca", f"{name} {unit}", [archive / name / unit]
    for folder in sorted(data.glob("ud/*/")):
        files = [path for split in ("train", "dev", "test") for path in folder.glob(f"{split}.*")]
        if next(graphparse.read(files[0])).framework == "eud":
            yield "eud", folder.name, files
    yield "dm", "redwoods-dm-derived", sorted(data.glob("sdp/redwoods-dm-derived/*.sdp.xz"))
    for framework in ("dm", "psd"):
        yield framework, "wsj-sample", [data / f"sdp/wsj-sample/{framework}.sdp.xz"]
    for folder in sorted(data.glob("eds/*/")):
        yield "eds", folder.name, sorted(folder.glob("*.eds.xz"))
    for folder in sorted({path.parent for path in data.glob("amr/**/*.txt.xz")}):
        yield "amr", str(folder.relative_to(data / "amr")), sorted(folder.glob("*.txt.xz"))
    for framework in ("ucca", "dm", "psd", "eds", "amr"):
        yield framework, "MRP samples", sorted(data.glob(f"mrp/*/{framework}.mrp.xz"))


def row(framework: str, name: str, files: list[Path]) -> str:
    graphs = [graph for path in files for graph in graphparse.read(path, framework=framework)]
    tokenize_missing(graphs, Tokenizer())
    system = make_system(framework)
    machine, outcomes = derive_all(system, graphs)
    steps, missed = 0, []
    for graph, outcome in outcomes:
        if isinstance(outcome, graphparse.GraphparseError):
            missed.append(f"{graph.id} ({outcome})")
            continue
        steps += len(outcome.moves)
        if not matches_gold(system, rebuild(system, graph, outcome), graph):
            missed.append(str(graph.id))
    words = sum(len(graph.tokens) for graph in graphs)
    cells = framework, name, f"{len(graphs):,}", f"{len(graphs) - len(missed):,}"
    return " | ".join(
        ["", *cells, f"{steps / words:.1f}", f"{len(machine.labels):,}", ", ".join(missed[:8]), ""]
    ).strip()


if __name__ == "__main__":
    print("| Framework | Corpus | Graphs | Rebuilt | Actions a word | Labels | Not rebuilt |")
    print("|---|---|--:|--:|--:|--:|---|")
    for corpus in corpora(data_folder()):
        if corpus[0] in (sys.argv[1:] or corpus):
            print(row(*corpus), flush=True)
