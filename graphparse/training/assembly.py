"""From an experiment to an untrained model with its examples."""

import logging

import torch

from graphparse.encoders import encoder_class, encoders
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.network import Scorer
from graphparse.parsing import load
from graphparse.parsing.model import Model
from graphparse.registry import suggestion
from graphparse.sentences import tokenize_missing
from graphparse.tokenization import Tokenizer
from graphparse.training.corpus import Exclusions, label_with, read_corpus, train_tokenizer
from graphparse.training.examples import TrainingSet
from graphparse.training.experiment import Experiment, Task
from graphparse.training.learner import Learner
from graphparse.transition_systems import make_system

logger = logging.getLogger(__name__)

Summary = dict[str, float]


def build_learner(experiment: Experiment) -> tuple[Learner, dict[str, Summary]]:
    """The learner, and a summary of each network's examples."""
    if bool(experiment.teacher) != any(task.unlabelled for task in experiment.tasks):
        raise GraphparseError("distillation needs both a teacher and unlabelled text")
    heads = {task.head: task for task in experiment.tasks}
    exclusions = Exclusions(experiment.exclude)
    data, tokenizers, summaries = {}, {}, {}
    for head, task in heads.items():
        data[head], tokenizers[head], summaries[head] = _examples(task, experiment, exclusions)
        counts = (f"{key.replace('_', ' ')} {n:,}" for key, n in summaries[head].items())
        logger.info("%s: %s", head, ", ".join(counts))

    torch.manual_seed(experiment.seed)
    kind = encoder_class(experiment.encoder)
    encoder = encoders[kind].create(experiment.encoder)
    if experiment.encoder_layers:
        encoder.keep_layers(experiment.encoder_layers)
    scorers = {}
    for head, task in heads.items():
        shape = encoder.size, task.hidden_size, task.dropout
        scorers[head] = Scorer(data[head].machine, data[head].inventory, *shape)
        data[head].fill_lexicon(scorers[head])
    kept = [head for head, task in heads.items() if not task.auxiliary]
    model = Model(kind, encoder, {h: scorers[h] for h in kept}, {h: tokenizers[h] for h in kept})
    examples = {head: data[head].examples for head in heads}
    return Learner(model, scorers, examples, experiment), summaries


def _examples(
    like: Task, experiment: Experiment, exclusions: Exclusions
) -> tuple[TrainingSet, Tokenizer, Summary]:
    """What the tasks that share a network with `like` give it to learn."""
    system = make_system(like.framework, like.system)
    for tag in set(like.tags or ()) - set(system.tags):
        advice = suggestion(tag, system.tags) if system.tags else "it has none"
        raise GraphparseError(f"the {like.framework} system has no tag '{tag}'; {advice}")
    tasks = {n: task for n, task in enumerate(experiment.tasks) if task.head == like.head}
    corpora: dict[int, list[Graph]] = {}
    counts: Summary = {"excluded": 0, "model_labelled": 0}

    def allowed(graphs: list[Graph]) -> list[Graph]:
        kept = [graph for graph in graphs if graph not in exclusions]
        counts["excluded"] += len(graphs) - len(kept)
        return kept

    for number, task in tasks.items():
        corpora[number] = allowed(read_corpus(task.train, task, task.limit))
    gold = [graph for corpus in corpora.values() for graph in corpus]
    tokenizer = train_tokenizer(gold, dict.fromkeys(p for t in tasks.values() for p in t.tokenizer))
    tokenize_missing(gold, tokenizer)
    for number, task in tasks.items():
        if task.unlabelled:
            teacher = load(experiment.teacher, device=experiment.device)
            silver = allowed(label_with(teacher, task))
            corpora[number] += silver
            counts["model_labelled"] += len(silver)
    data = TrainingSet(system, corpora, like.inputs, like.lookahead, like.tags)
    return data, tokenizer, data.summary() | {key: n for key, n in counts.items() if n}
