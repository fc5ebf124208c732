"""Agreement of the AMR aligner with LEAMR's hand-made alignments and ISI's automatic ones.

Each corpus is aligned whole, without its own alignments. A node is right if its token is among
the reference's; nodes that the reference leaves out do not count. "Consistent" is the share of
tokens that yield their word's commonest set of labels, among words that occur at least twice.
"""

import json
import lzma
import os
import time
from collections import Counter, defaultdict
from pathlib import Path

import penman

import graphparse
from graphparse import Graph, Node
from graphparse.transition_systems.amr_alignment import align

DATA = Path(os.environ["GRAPHPARSE_DATA"]) / "amr"
SPLITS = ("train", "dev", "test")

Reference = dict[str, dict[Node, tuple[int, ...]]]


def addresses(graph: Graph) -> dict[str, Node]:
    """The nodes by their place in the PENMAN tree, such as 1.2.1."""
    variables = {node.id: node for node in graph.nodes}
    found = {}

    def visit(tree: penman.types.Node, address: str) -> None:
        node = found[address] = variables[tree[0]]
        constants = (child for child in node.children() if "constant" in child.properties)
        for position, (_, target) in enumerate(tree[1][1:], 1):
            if isinstance(target, tuple):
                visit(target, f"{address}.{position}")
            elif target not in variables:
                found[f"{address}.{position}"] = next(constants)

    visit(penman.parse(graphparse.dumps(graph, "penman")).node, "1")
    return found


def little_prince() -> tuple[list[Graph], Reference]:
    folder = DATA / "little-prince"
    graphs = [graph for split in SPLITS for graph in graphparse.read(folder / f"{split}.txt.xz")]
    gold = json.loads(lzma.decompress((folder / "leamr-gold-alignments.json.xz").read_bytes()))
    reference: Reference = {"dev": {}, "test": {}}
    for graph in graphs:
        if entry := gold.get(graph.id):
            nodes = addresses(graph)
            for part in entry["subgraph"]:
                for address in part["nodes"]:
                    reference[entry["leamr_split"]][nodes[address]] = tuple(part["tokens"])
        graph.tokens = Graph(graph.text.split(), text=graph.text).tokens
    return graphs, reference


def bio() -> tuple[list[Graph], Reference]:
    parts = {split: list(graphparse.read(DATA / f"bio/aligned/{split}.txt.xz")) for split in SPLITS}
    reference = {
        split: {node: node.tokens for graph in parts[split] for node in graph.nodes if node.tokens}
        for split in ("dev", "test")
    }
    graphs = [graph for split in SPLITS for graph in parts[split]]
    for graph in graphs:
        for node in graph.nodes:
            node.tokens = ()
    return graphs, reference


def consistency(graphs: list[Graph]) -> float:
    yields: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for graph in graphs:
        for index, token in enumerate(graph.tokens):
            labels = sorted(node.label or "" for node in graph.nodes if index in node.tokens)
            yields[token.form.lower()][tuple(labels)] += 1
    repeated = [counts for counts in yields.values() if counts.total() > 1]
    return sum(max(c.values()) for c in repeated) / sum(c.total() for c in repeated)


def main() -> None:
    print("| Reference | Graphs | Dev: right (nodes) | Test: right (nodes) | Consistent | CPU s |")
    print("|---|---|---|---|---|---|")
    for name, load in (("Little Prince, LEAMR", little_prince), ("Bio, ISI", bio)):
        graphs, reference = load()
        start = time.process_time()
        align(graphs)
        seconds = time.process_time() - start
        cells = [
            f"{sum(n.tokens[0] in tokens for n, tokens in gold.items()) / len(gold):.1%} "
            f"({len(gold):,})"
            for gold in reference.values()
        ]
        cells += [f"{consistency(graphs):.1%}", f"{seconds:.1f}"]
        print(f"| {name} | {len(graphs):,} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
