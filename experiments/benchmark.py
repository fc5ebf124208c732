"""Every speed figure of the parser, from one run. docs/speed.md gives the method.

Usage: python experiments/benchmark.py [--runs FOLDER] [--spacy PYTHON] [SECTION ...]

FOLDER holds trained experiments under their YAMLs' names. Those that are absent are skipped.
PYTHON is the interpreter of an environment with spaCy and en_core_web_sm.
"""

import argparse
import gc
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import torch

import graphparse
from graphparse import Graph, Parser
from graphparse.converters import native_format
from graphparse.corpora import locate
from graphparse.parsing.folders import ENCODER, locate_model
from graphparse.parsing.model import Model

CORPORA = {
    "eud": "ud/en_ewt/{}.conllu.xz",
    "ucca": "ucca/en-wiki.tar.xz/en-wiki/sentences/{}",
    "dm": "sdp/redwoods-dm-derived/{}.sdp.xz",
    "eds": "eds/redwoods/{}.eds.xz",
    "amr": "amr/bio/{}.txt.xz",
}
EXPERIMENTS = {
    "eud-ewt-small": "eud",
    "ucca-wiki-small": "ucca",
    "dm-redwoods-small": "dm",
    "eds-redwoods-small": "eds",
    "amr-bio-small": "amr",
    "eud-ewt-base-short": "eud",
    "eud-ewt-fast": "eud",
}
SENTENCES, ALONE, ROUNDS = 2100, 400, 2
SCRATCH = tempfile.TemporaryDirectory()
WARM_UP = "A first sentence loads the compiled code."


def gold(framework: str) -> list[Graph]:
    """The held-out sentences; of a larger corpus, an even sample."""
    graphs = list(graphparse.read(locate(CORPORA[framework].format(options.split))))
    return graphs[:: -(-len(graphs) // SENTENCES)]


def models() -> Iterator[tuple[str, str, str]]:
    """The name, folder and framework of each model at hand."""
    listed = [(name, str(options.runs / name), own) for name, own in EXPERIMENTS.items()]
    for name, folder, framework in listed + [("builtin", "builtin", own) for own in CORPORA]:
        if name != "builtin" and not Path(folder).is_dir():
            print(f"| `{name}` | is not in {options.runs} |")
        elif not options.only or name in options.only:
            yield name, folder, framework


def ready(folder: str, framework: str, **settings: object) -> Parser:
    """A parser that has met hardly any words yet."""
    parser = graphparse.load(folder, **{"device": "cpu"} | settings)
    parser.parse(WARM_UP, framework)
    gc.collect()
    return parser


def seconds(job: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - started


def consume(items: Iterator[object]) -> None:
    for _ in items:
        pass


def table(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def forms(graphs: list[Graph]) -> list[list[str]]:
    return [[token.form for token in graph.tokens] for graph in graphs]


class BarePass:
    """The model's encoder as stock transformers runs it in fp32, on pieces that are ready."""

    def __init__(self, folder: str) -> None:
        self.encoder = Model.load(locate_model(folder)).encoder

    def batches(self, sentences: list[list[str]]) -> list:
        tokenizer = self.encoder.tokenizer
        texts = [" ".join(words) for words in sentences]
        pieces = sorted(tokenizer(texts, truncation=True)["input_ids"], key=len)
        groups = (pieces[first : first + 32] for first in range(0, len(pieces), 32))
        return [tokenizer.pad({"input_ids": group}, return_tensors="pt") for group in groups]

    @torch.inference_mode()
    def run(self, batches: list) -> None:
        for batch in batches:
            self.encoder.model(**batch)


def throughput() -> None:
    table("Model", "Framework", "Words", "Bare pass (s)", "Parse (s)", "Ratio", "Words a second")
    for name, folder, framework in models():
        format, place = native_format(framework), Path(tempfile.mkdtemp(dir=SCRATCH.name))
        graphs = gold(framework)[:: 4 if "base" in name else 1]
        graphparse.write(graphs, place / "in", format)
        sentences = forms(list(ready(folder, framework).parse_many(graphs, framework)))
        del graphs
        bare = BarePass(folder)
        batches, theirs, ours = bare.batches(sentences), [], []
        for round in range(ROUNDS):
            theirs.append(seconds(bare.run, batches))
            parsed = ready(folder, framework).parse_file(place / "in", framework, format=format)
            ours.append(seconds(graphparse.write, parsed, place / f"out{round}", format))
        words, slow, fast = sum(map(len, sentences)), min(theirs), min(ours)
        times = f"{slow:.2f}", f"{fast:.2f}", f"{slow / fast:.2f}"
        row(f"`{name}`", framework, f"{words:,}", *times, f"{words / fast:,.0f}")


def fidelity() -> None:
    table("Model", "Framework", "fp32", "Default", "Change", "Same shuffled", "Same alone")
    for name, folder, framework in models():
        graphs, parser = gold(framework), ready(folder, framework)
        exact = ready(folder, framework, precision="fp32").parse_many(graphs, framework)
        usual = list(parser.parse_many(graphs, framework))
        before, after = (100 * graphparse.evaluate(graphs, parsed).f1 for parsed in (exact, usual))
        order = random.Random(0).sample(range(len(graphs)), len(graphs))
        mixed = parser.parse_many((graphs[index] for index in order), framework)
        shuffled = [graph == usual[index] for index, graph in zip(order, mixed, strict=True)]
        alone = [parser.parse(graphs[index], framework) == usual[index] for index in order[:ALONE]]
        scores = f"{before:.2f}", f"{after:.2f}", f"{after - before:+.2f}"
        row(f"`{name}`", framework, *scores, *(f"{sum(s)} of {len(s)}" for s in (shuffled, alone)))


def latency() -> None:
    table("Model", "Framework", "Bare pass (ms)", "`parse` (ms)", "Cost", "1,000 words against 25")
    graphs = gold("eud")
    short = [graph for graph in graphs if 8 <= len(graph.tokens) <= 12][:50]
    medium = forms([graph for graph in graphs if len(graph.tokens) == 25])
    words = list(itertools.chain.from_iterable(forms(graphs)))
    long = [words[first : first + 1000] for first in (0, 5000, 10_000)]
    for name, folder, framework in models():
        parser, bare = ready(folder, framework), BarePass(folder)
        inputs = [bare.batches([sentence]) for sentence in forms(short)]
        theirs = statistics.median(seconds(bare.run, batches) for batches in inputs)
        ours, at_25, at_1000 = (
            statistics.median(seconds(parser.parse, sentence, framework) for sentence in sentences)
            for sentences in ([graph.text for graph in short], medium, long)
        )
        times = (f"{1000 * theirs:.1f}", f"{1000 * ours:.1f}", f"{ours / theirs:.2f}")
        row(f"`{name}`", framework, *times, f"{at_1000 / 1000 / (at_25 / 25):.2f}")


def together() -> None:
    """On one thread, so that the times of the parts add up."""
    threads, texts = torch.get_num_threads(), [graph.text for graph in gold("eud")[::4]]
    parser = ready("builtin", "eud", threads=1)
    parser.threads = None
    sentences = forms([graphs["eud"] for graphs in parser.parse_all(texts)])
    jobs = {"encoder": torch.inference_mode()(lambda: parser.model.encoder(sentences))}
    jobs |= {name: lambda name=name: consume(parser.parse_many(texts, name)) for name in CORPORA}
    jobs["all"] = lambda: consume(parser.parse_all(texts))
    rounds = [{name: seconds(job) for name, job in jobs.items()} for _ in range(ROUNDS)]
    best = {name: min(times[name] for times in rounds) for name in jobs}
    decoders = sum(best[name] - best["encoder"] for name in CORPORA)
    table("Encoder (s)", "Five decoders (s)", "`parse_all` (s)", "Against their sum")
    times = best["encoder"], decoders, best["all"], best["all"] / (best["encoder"] + decoders)
    row(*(f"{value:.2f}" for value in times))
    torch.set_num_threads(threads)


def command(*arguments: object, **variables: str) -> tuple[float, float]:
    """The seconds that Python takes with these arguments, and its peak megabytes (on Linux)."""
    # By way of a small process, since a child's peak starts from its parent's size.
    measure = (
        "import resource, subprocess, sys, time; started = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)[2])"
    )
    line = [sys.executable, "-c", measure, sys.executable, *map(str, arguments)]
    elapsed, peak = subprocess.check_output(line, env=os.environ | variables).split()
    return float(elapsed), int(peak) / 1024


def start() -> None:
    table("Command", "First call (s)", "Later calls (s)")
    bare = "from transformers import AutoModel as M, AutoTokenizer as T; import sys; "
    bare += "T.from_pretrained(sys.argv[1]); M.from_pretrained(sys.argv[1])"
    encoder, folder = BarePass("builtin").encoder, Path(SCRATCH.name, ENCODER)
    for part in (encoder.model, encoder.tokenizer):
        part.save_pretrained(folder)
    loading = min(command("-c", bare, folder)[0] for _ in range(ROUNDS))
    row("transformers loads the same encoder from a folder", "", f"{loading:.1f}")
    for framework in CORPORA:
        call = "-m", "graphparse", "parse", "--text", WARM_UP, "-f", framework
        cache = tempfile.mkdtemp(dir=SCRATCH.name)
        first, *later = (command(*call, NUMBA_CACHE_DIR=cache)[0] for _ in range(3))
        row(f"`graphparse parse --text ... -f {framework}`", f"{first:.1f}", f"{min(later):.1f}")


def memory() -> None:
    table("`graphparse parse -f eud`, words", "Time (s)", "Words a second", "Peak memory (MB)")
    splits = itertools.product(("eud", "dm"), ("train", "dev", "test"))
    paths = [locate(CORPORA[framework].format(split)) for framework, split in splits]
    lines = [(g.text, len(g.tokens)) for p in paths for g in graphparse.read(p, annotation=False)]
    random.Random(0).shuffle(lines)
    source, output = Path(SCRATCH.name, "in.txt"), Path(SCRATCH.name, "out.conllu")
    for size in (100_000, 1_000_000):
        totals = itertools.accumulate(words for _, words in itertools.cycle(lines))
        count = next(number for number, total in enumerate(totals, 1) if total >= size)
        texts = (text for text, _ in itertools.islice(itertools.cycle(lines), count))
        source.write_text("\n".join(texts), "utf-8")
        call = "-m", "graphparse", "parse", source, "--from", "lines", "-f", "eud", "-o", output
        elapsed, peak = command(*call, "--device", "cpu")
        row(f"{size:,}", f"{elapsed:.1f}", f"{size / elapsed:,.0f}", f"{peak:,.0f}")


def peers() -> None:
    folder = options.runs / "eud-ewt-fast"
    if not (options.spacy and folder.is_dir()):
        print(f"\nspaCy is not timed: that needs --spacy and {folder}.")
        return
    graphs = gold("eud")
    texts, words = [graph.text for graph in graphs], sum(len(graph.tokens) for graph in graphs)
    del graphs
    (source := Path(SCRATCH.name, "lines.txt")).write_text("\n".join(texts), "utf-8")
    script, cores = Path(__file__).with_name("benchmark_spacy.py"), str(torch.get_num_threads())
    single = os.environ | {"OMP_NUM_THREADS": "1"}
    theirs = subprocess.check_output([options.spacy, script, source, cores], env=single).split()
    ours = min(seconds(consume, ready(str(folder), "eud").parse_many(texts)) for _ in range(6))
    table("Parser", "Words a second", "`eud-ewt-fast` against it")
    names = f"spaCy, `n_process={cores}`", f"spaCy, {cores} separate processes", "`eud-ewt-fast`"
    for name, spent in zip(names, [*map(float, theirs), ours], strict=True):
        row(name, f"{words / spent:,.0f}", f"{spent / ours:.2f}")


def gpu() -> None:
    if not torch.cuda.is_available():
        print("\nThere is no GPU here, so that path is unmeasured.")
        return
    table("Model", "Framework", "CPU score", "GPU score", "Same graph", "Words a second")
    for name, folder, framework in models():
        graphs, parser = gold(framework), ready(folder, framework, device="cuda")
        on_cpu = list(ready(folder, framework, precision="fp32").parse_many(graphs, framework))
        on_gpu = list(parser.parse_many(graphs, framework))
        scores = (f"{100 * graphparse.evaluate(graphs, g).f1:.2f}" for g in (on_cpu, on_gpu))
        same = sum(ours == theirs for ours, theirs in zip(on_gpu, on_cpu, strict=True))
        # A number keeps the copies of a sentence from sharing their pass through the encoder.
        many = [[*words, str(copy)] for copy in range(20) for words in forms(on_gpu)]
        speed = sum(map(len, many)) / seconds(consume, parser.parse_many(many, framework))
        row(f"`{name}`", framework, *scores, f"{same} of {len(graphs)}", f"{speed:,.0f}")


SECTIONS = {
    f.__name__: f for f in (throughput, fidelity, latency, together, start, memory, peers, gpu)
}

if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}")
    arguments.add_argument("--runs", type=Path, default=Path("runs"))
    arguments.add_argument("--spacy")
    arguments.add_argument("--only", action="append", help="an experiment's name, or builtin")
    arguments.add_argument("--split", default="test", choices=["dev", "test"])
    options = arguments.parse_args()
    for section in options.sections or SECTIONS:
        SECTIONS[section]()
