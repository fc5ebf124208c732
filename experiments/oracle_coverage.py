"""Replay the oracle over every corpus, under the decoder's preconditions, and compare with gold.

Usage: python experiments/oracle_coverage.py [FRAMEWORK...]
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import graphparse
from graphparse.corpora import data_folder
from graphparse.transition_systems import replay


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
    texts = {graph.id: graph.text for graph in graphs if graph.text}
    for graph in graphs:  # One EDS file repeats another's graphs, and has no sentences of its own.
        graph.text = graph.text or texts.get(graph.id, "")
    steps, words, labels, missed = 0, 0, 0, []
    for result in replay(graphs, framework):
        steps, words = steps + len(result), words + len(result.gold.tokens)
        labels = len(result.machine.labels)
        if not result.is_exact:
            missed.append(f"{result.gold.id} ({result.error})" if result.error else result.gold.id)
    counts = f"{len(graphs):,} | {len(graphs) - len(missed):,} | {steps / words:.1f} | {labels:,}"
    return f"| {framework} | {name} | {counts} | {', '.join(map(str, missed[:8]))} |"


if __name__ == "__main__":
    print("| Framework | Corpus | Graphs | Rebuilt | Actions a word | Labels | Not rebuilt |")
    print("|---|---|--:|--:|--:|--:|---|")
    for corpus in corpora(data_folder()):
        if corpus[0] in (sys.argv[1:] or corpus):
            print(row(*corpus), flush=True)
