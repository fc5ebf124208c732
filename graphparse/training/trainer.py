"""The one trainer: read the corpora, run the epochs, keep the best model and score it."""

import itertools
import logging
import time
from pathlib import Path
from typing import Any

import torch
from rich.console import Console
from rich.progress import track

from graphparse import ucca
from graphparse.atomic import replacing
from graphparse.converters import native_format, read, write
from graphparse.encoders import encoder_class, encoders
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.metrics import evaluate, metrics
from graphparse.network import Scorer
from graphparse.parsing import Parser, load
from graphparse.parsing.hardware import use_threads
from graphparse.parsing.model import Model
from graphparse.sentences import tokenize_missing
from graphparse.tokenization import Tokenizer
from graphparse.training.examples import TrainingSet
from graphparse.training.experiment import Experiment
from graphparse.training.learner import Learner
from graphparse.training.run import Run, write_json
from graphparse.transition_systems import make_system

logger = logging.getLogger(__name__)

_EXTENSIONS = {"ucca-xml": ".tar.gz", "penman": ".amr"}


def run_experiment(experiment: Experiment, folder: Path, resume: bool) -> Parser:
    """Train into `folder`, score the best model on dev and test, and return it."""
    run = Run(folder)
    run.check_usable(experiment, resume)
    use_threads(experiment.threads)
    if run.scores.is_file():
        logger.info("%s has already finished", folder)
        return load(folder, device=experiment.device)
    if experiment.metric:
        metrics[experiment.metric]  # An unknown name fails now, not after the first epoch.
    held_out = {
        name: read_corpus(getattr(experiment, name), experiment) for name in ("dev", "test")
    }
    learner, summary = build_learner(experiment)
    logger.info("%s", ", ".join(f"{key.replace('_', ' ')} {n:,}" for key, n in summary.items()))
    run.begin(experiment, summary)
    _train(learner, held_out["dev"], run)

    parser = load(folder, device=experiment.device)
    scores = {
        name: _score(parser, gold, name, run, experiment) for name, gold in held_out.items() if gold
    }
    write_json(run.scores, scores)
    run.checkpoint.unlink()
    return parser


def read_corpus(paths: list[Path], experiment: Experiment, limit: int | None = None) -> list[Graph]:
    """The first `limit` graphs of the files, as the experiment reads them."""
    options = {"framework": experiment.framework, "encoding": experiment.encoding}
    files = (read(path, experiment.format, **options) for path in paths)
    graphs = list(itertools.islice(itertools.chain.from_iterable(files), limit))
    if paths and not graphs:
        raise GraphparseError(f"{paths[0]} holds no graphs")
    split = experiment.split_passages
    if split or (split is None and _are_passages(graphs[:20])):
        return [sentence for passage in graphs for sentence in ucca.split(passage)]
    return graphs


def _are_passages(graphs: list[Graph]) -> bool:
    """Whether these are UCCA graphs of several sentences each. `split` would cut a few of any."""
    units = [graph for graph in graphs if graph.framework == "ucca"]
    return sum(len(ucca.split(graph)) for graph in units) > 1.5 * len(units)


def train_tokenizer(graphs: list[Graph], experiment: Experiment) -> Tokenizer:
    """The tokeniser learnt from the experiment's treebank, or else from `graphs`, or by rule."""
    treebank = [graph for path in experiment.tokenizer for graph in read(path)]
    treebank = treebank or [graph for graph in graphs if graph.tokens]
    return Tokenizer.train(treebank) if treebank else Tokenizer()


def build_learner(experiment: Experiment) -> tuple[Learner, dict[str, float]]:
    """An untrained model with its examples, and a summary of those."""
    system = make_system(experiment.framework, experiment.system)
    graphs = read_corpus(experiment.train, experiment, experiment.limit)
    tokenizer = train_tokenizer(graphs, experiment)
    tokenize_missing(graphs, tokenizer)
    data = TrainingSet(system, graphs, experiment.inputs, experiment.lookahead)

    torch.manual_seed(experiment.seed)
    kind = encoder_class(experiment.encoder)
    encoder = encoders[kind].create(experiment.encoder)
    shape = encoder.size, experiment.hidden_size, experiment.dropout
    scorer = Scorer(data.machine, data.inventory, *shape)
    data.fill_lexicon(scorer)
    model = Model(kind, encoder, {experiment.framework: scorer}, tokenizer)
    return Learner(model, data.examples, experiment), data.summary()


def _train(learner: Learner, dev: list[Graph], run: Run) -> None:
    """Run the epochs that remain, from the checkpoint if there is one."""
    experiment, console = learner.experiment, Console(stderr=True)
    log: list[dict[str, Any]] = []
    totals = {"loss": 0.0, "seconds": 0.0}
    if run.checkpoint.is_file():
        state = torch.load(run.checkpoint, map_location="cpu", weights_only=True)
        learner.load_state_dict(state["learner"])
        log, totals = state["log"], state["totals"]
        logger.info("resuming at step %d", learner.step)

    def checkpoint() -> float:
        with replacing(run.checkpoint) as draft:
            torch.save({"learner": learner.state_dict(), "log": log, "totals": totals}, draft)
        return time.monotonic()

    saved = time.monotonic()
    for epoch in range(len(log), experiment.epochs):
        learner.model.train()
        batches = learner.batches(epoch)[learner.step - epoch * learner.steps_an_epoch :]
        title = f"epoch {epoch + 1}/{experiment.epochs}"
        for batch in track(
            batches, title, console=console, transient=True, disable=not console.is_terminal
        ):
            started = time.monotonic()
            totals["loss"] += learner.learn(batch)
            totals["seconds"] += time.monotonic() - started
            if time.monotonic() - saved > 60 * experiment.checkpoint_minutes:
                saved = checkpoint()
        log.append(_finish_epoch(learner, dev, run, log, totals))
        totals = dict.fromkeys(totals, 0.0)
        run.write_log(log)
        saved = checkpoint()


def _finish_epoch(
    learner: Learner,
    dev: list[Graph],
    run: Run,
    log: list[dict[str, Any]],
    totals: dict[str, float],
) -> dict[str, Any]:
    """Score on dev if that is due, keep the model if it is the best yet, and describe the epoch."""
    experiment, epoch = learner.experiment, len(log) + 1
    words = sum(len(example.sentence.tokens) for example in learner.examples)
    entry: dict[str, Any] = {
        "epoch": epoch,
        "loss": totals["loss"] / words,
        "seconds": totals["seconds"],
    }
    line = (
        f"epoch {epoch}/{experiment.epochs}: loss {entry['loss']:.3f} in {entry['seconds']:.0f} s"
    )
    is_best = not dev
    if dev and (epoch % experiment.score_every == 0 or epoch == experiment.epochs):
        with learner.accelerator.autocast():
            predicted = list(Parser(learner.model.eval()).parse_many(dev))
        score = evaluate(dev, predicted, experiment.metric)
        entry["dev"] = {"precision": score.precision, "recall": score.recall, "f1": score.f1}
        is_best = all(score.f1 >= old["dev"]["f1"] for old in log if "dev" in old)
        line += f", dev {score.metric} {100 * score.f1:.2f}{' (best)' * is_best}"
    if is_best:
        learner.model.save(run.folder)
    logger.info("%s", line)
    return entry


def _score(
    parser: Parser, gold: list[Graph], name: str, run: Run, experiment: Experiment
) -> dict[str, Any]:
    """Parse a held-out set with the saved model, and keep the predictions."""
    events = parser.model.scorers[experiment.framework].machine.system.events
    events.clear()
    predicted = list(parser.parse_many(gold))
    format = native_format(predicted[0].framework)
    write(predicted, run.predictions / f"{name}{_EXTENSIONS.get(format, f'.{format}')}", format)
    score = evaluate(gold, predicted, experiment.metric)
    logger.info("%s %s %.2f", name, score.metric, 100 * score.f1)
    return score.to_dict() | {"events": dict(events)}
