"""CPU time of every public function, and of every command but `parse` and `train`.

Usage: python experiments/benchmark_commands.py [WORD ...]    (only rows with a WORD; needs a Unix)
"""

import gc
import json
import pickle
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from damage import damaged

import graphparse
from graphparse import Graph, drawing, ucca
from graphparse.converters import native_format
from graphparse.corpora import locate
from graphparse.sentences import tokenize_missing
from graphparse.statistics import statistics
from graphparse.tokenization import Tokenizer
from graphparse.transition_systems import replay

CORPORA = {
    "eud": "ud/en_ewt/test.conllu.xz",
    "ucca": "ucca/en-20k.tar.xz/en-20k/sentences",
    "dm": "sdp/redwoods-dm-derived/test.sdp.xz",
    "eds": "eds/redwoods/test.eds.xz",
    "amr": "amr/little-prince/test.txt.xz",
}
METRICS = {"eud": ["elas", "eulas", "las"], "ucca": ["ucca"], "dm": ["sdp"], "eds": ["edm"]}
JOINING_LABELS = {"eud": "parataxis", "dm": "conj", "eds": "R-HNDL", "amr": "mod"}
SLICE_WORDS, LONG_WORDS = 2000, 1000
LEAST_SECONDS = 0.03

Work = Callable[[], object]


def words_in(graphs: list[Graph]) -> int:
    return sum(len(graph.tokens) for graph in graphs)


def first_words(graphs: Iterable[Graph], count: int) -> list[Graph]:
    """The first sentences, tokenised, up to the one that brings them to `count` words."""
    taken = []
    for graph in graphs:
        tokenize_missing([graph], Tokenizer())
        taken.append(graph)
        if (count := count - len(graph.tokens)) <= 0:
            break
    return taken


def as_one_sentence(graphs: list[Graph]) -> Graph:
    """The graphs end to end, with each top under the first."""
    whole = Graph(framework=graphs[0].framework, id="long")
    for graph in graphs:
        whole.text += " " * bool(whole.text)
        shift, offset = len(whole.tokens), len(whole.text)
        whole.text += graph.text
        root = next((i for i, token in enumerate(whole.tokens, 1) if token.head == 0), 0)
        for token in graph.copy().tokens:
            head = token.head + shift if token.head else root or token.head
            deprel = "parataxis" if root and not token.head else token.deprel
            start, end = token.start + offset, token.end + offset
            whole.tokens.append(replace(token, start=start, end=end, head=head, deprel=deprel))
        nodes = {
            top: whole.tops[0] for top in graph.tops if whole.tops and graph.framework == "ucca"
        }
        for node in graph.nodes:
            nodes[node] = nodes.get(node) or whole.add_node(
                node.label,
                tokens=[index + shift for index in node.tokens],
                anchors=[(start + offset, end + offset) for start, end in node.spans],
                properties=dict(node.properties),
                after=None if node.after is None else node.after + shift,
            )
        for edge in graph.edges:
            whole.add_edge(nodes[edge.source], nodes[edge.target], *edge.labels, **edge.attributes)
        for top in (nodes[top] for top in graph.tops):
            if not whole.tops:
                whole.tops.append(top)
            elif top is not whole.tops[0]:
                whole.add_edge(whole.tops[0], top, JOINING_LABELS[whole.framework or ""])
    return whole


def inputs(framework: str) -> list[list[Graph]]:
    """One sentence of about 20 words, a slice of the corpus, and one very long sentence."""
    graphs = first_words(graphparse.read(locate(CORPORA[framework])), SLICE_WORDS)
    one = min(graphs, key=lambda graph: abs(len(graph.tokens) - 20))
    return [[one], graphs, [as_one_sentence(first_words(graphs, LONG_WORDS))]]


def each(function: Callable[[Graph], object], graphs: Iterable[Graph]) -> Work:
    return lambda: deque(map(function, graphs), 0)


def functions(graphs: list[Graph], folder: Path) -> Iterator[tuple[str, Work]]:
    """Each row's name, and its work on `graphs`."""
    framework = graphs[0].framework or ""
    format, path = native_format(framework), folder / "graphs"
    copies = [graph.copy() for graph in graphs]
    predicted = damaged(graphs, 0.1)
    graphparse.write(graphs, path, format)
    text, mrp = graphparse.dumps(graphs, format), graphparse.dumps(graphs, "mrp")
    yield "`read`", lambda: deque(graphparse.read(path, format), 0)
    yield (
        "`read(annotation=False)`",
        lambda: deque(graphparse.read(path, format, annotation=False), 0),
    )
    yield "`write`", partial(graphparse.write, graphs, folder / "written", format)
    yield "`loads`", partial(graphparse.loads, text, format)
    yield "`dumps`", partial(graphparse.dumps, graphs, format)
    yield "`loads`, MRP", partial(graphparse.loads, mrp, "mrp")
    yield "`dumps`, MRP", partial(graphparse.dumps, graphs, "mrp")
    foreign = folder / ("other.amr" if framework == "eud" else "other.conllu")
    for name, target in ("MRP", folder / "other.mrp"), ("another framework's format", foreign):
        yield f"`convert` to {name}", partial(graphparse.convert, path, target, from_format=format)
    for metric in [*METRICS.get(framework, ["smatch"]), "mrp"]:
        name = metric if metric in ("eulas", "las", "mrp") else "usual metric"
        yield f"`evaluate`, {name}", partial(graphparse.evaluate, graphs, predicted, metric)
    yield "`validate`", partial(graphparse.validate, graphs)
    yield "`statistics`", partial(statistics, graphs)
    for kind in ("svg", "tikz", "dot"):
        yield f"`draw`, {kind}", partial(graphparse.draw, graphs, folder / "drawing", kind)
    yield "`draw`, html with gold", partial(drawing.to_html, predicted, graphs)
    yield "`str(graph)`", each(str, graphs)
    yield "`==`", lambda: graphs == copies
    yield "`copy`", each(Graph.copy, graphs)
    yield "pickling and back", lambda: pickle.loads(pickle.dumps(graphs))
    yield "`to_networkx`", each(Graph.to_networkx, graphs)
    yield "`replay`", lambda: [result.is_exact for result in replay(graphs)]
    if framework == "eud":
        tokenizer, running = Tokenizer(), " ".join(graph.text for graph in graphs)
        yield "`Tokenizer.tokenize`", each(lambda graph: tokenizer.tokenize(graph.text), graphs)
        yield "`Tokenizer.split`", lambda: deque(tokenizer.split(running), 0)
    if framework == "ucca":
        yield from ucca_functions(graphs)


def ucca_functions(graphs: list[Graph]) -> Iterator[tuple[str, Work]]:
    sentences = [sentence for graph in graphs for sentence in ucca.split(graph)]
    units = [node for graph in graphs for node in graph.nodes]
    yield "`ucca.scenes`", each(ucca.scenes, graphs)
    yield "`ucca.minimal_centres`", lambda: deque(map(ucca.minimal_centres, units), 0)
    yield "`ucca.split`", each(ucca.split, graphs)
    yield "`ucca.join`", lambda: deque(ucca.join(sentences), 0)
    for kind in ucca.APPROXIMATIONS:
        approximate, invert = (
            partial(function, kind=kind) for function in (ucca.approximate, ucca.from_approximation)
        )
        yield f"`ucca.approximate`, {kind}", each(approximate, graphs)
        yield f"`ucca.from_approximation`, {kind}", each(invert, list(map(approximate, graphs)))


def seconds(work: Work) -> float:
    """The least CPU time of as many runs as fit in `LEAST_SECONDS`."""
    times: list[float] = []
    while sum(times) < LEAST_SECONDS:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 2 else f"{number:.1f}"


def is_chosen(row: str) -> bool:
    return not sys.argv[1:] or any(word in row for word in sys.argv[1:])


def function_table(samples: dict[str, list[list[Graph]]], folder: Path) -> None:
    rows: dict[str, dict[str, list[str]]] = {}
    for framework, sizes in samples.items():
        for size, graphs in enumerate(sizes):
            for name, work in functions(graphs, folder / framework / str(size)):
                if not is_chosen(name):
                    continue
                gc.freeze()  # Or a collection of the other inputs may land in any row.
                if size == 0:
                    work()  # Imports and compilation count in the commands' table.
                cell = rows.setdefault(name, {}).setdefault(framework, [])
                cell.append(rounded(1e6 * seconds(work) / words_in(graphs)))
    print(f"| µs a word: sentence / corpus / long | {' | '.join(samples)} |")
    print(f"|---|{'--:|' * len(samples)}")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(' / '.join(cells.get(f, [])) for f in samples)} |")


def process_seconds(*arguments: str | Path) -> float:
    """The CPU time of a command, from the start of Python to its exit."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "graphparse", *arguments]
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def finished_run(folder: Path, graphs: list[Graph]) -> Path:
    """What `report` reads of a training run."""
    folder.mkdir()
    shutil.copy(Path(__file__).parent / "sample" / "tiny.yaml", folder / "config.yaml")
    scores = {"test": graphparse.evaluate(graphs, graphs).to_dict()}
    (folder / "scores.json").write_text(json.dumps(scores), encoding="utf-8")
    return folder


def command_table(one: list[Graph], folder: Path) -> None:
    corpus = list(graphparse.read(locate(CORPORA["eud"])))
    small, large = folder / "one.conllu", folder / "test.conllu"
    graphparse.write(one, small)
    graphparse.write(corpus, large)
    commands: dict[str, Callable[[Path], list[str | Path]]] = {
        "convert": lambda path: [path, folder / "converted.mrp"],
        "evaluate": lambda path: [path, path],
        "oracle": lambda path: [path],
        "validate": lambda path: [path],
        "draw": lambda path: [path, "-o", folder / "drawing.html"],
        "stats": lambda path: [path],
    }
    print("\n| command | one sentence, s | EWT test, s | µs a further word |\n|---|--:|--:|--:|")
    for name in filter(lambda name: is_chosen(f"graphparse {name}"), commands):
        start = min(process_seconds(name, *commands[name](small)) for _ in range(2))
        whole = process_seconds(name, *commands[name](large))
        further = 1e6 * (whole - start) / words_in(corpus)
        print(f"| `graphparse {name}` | {start:.2f} | {whole:.2f} | {further:.0f} |")
    for name, argument in ("report", finished_run(folder / "run", one)), ("data", "list"):
        if is_chosen(f"graphparse {name}"):
            start = min(process_seconds(name, argument) for _ in range(2))
            print(f"| `graphparse {name}` | {start:.2f} | | |")


def main() -> None:
    samples = {framework: inputs(framework) for framework in CORPORA}
    with tempfile.TemporaryDirectory() as name:
        function_table(samples, Path(name))
        command_table(samples["eud"][0], Path(name))


if __name__ == "__main__":
    main()
