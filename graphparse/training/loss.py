"""What training minimises."""

import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from graphparse.network import Scorer
from graphparse.network.lookahead import REACH
from graphparse.network.scorer import FORBIDDEN
from graphparse.training.examples import Batch
from graphparse.transition_systems.actions import NONE


def batch_loss(scorer: Scorer, batch: Batch, vectors: Tensor) -> Tensor:
    """The summed cross-entropy of every gold action, label, pointer, tag and link of `batch`."""
    words = scorer.read(batch.sentences, vectors)
    seen = scorer.forward(words, batch.owners, batch.features)
    actions, labels, pointers = batch.moves.T
    scores = scorer.actions(seen.hidden).masked_fill(scorer.tensor(~batch.legal), FORBIDDEN)
    loss = _summed(scores, scorer.tensor(actions))

    for action, choices in scorer.choices.items():
        if len(rows := (actions == action).nonzero()[0]):
            gold = scorer.tensor(choices.searchsorted(labels[rows]))
            loss = loss + _summed(scorer.label_scores(action, seen.only(rows), gold), gold)
        if len(rows := rows[pointers[rows] != NONE]):
            scores = scorer.pointer_scores(action, seen.only(rows), labels[rows])
            loss = loss + _summed(scores, scorer.tensor(pointers[rows] - 1))
    for tag, numbers in batch.tags.items():
        gold = scorer.tensor(numbers)
        loss = loss + _summed(scorer.tag_scores(tag, words, gold), gold)
    if scorer.lookahead:
        first, second = batch.links[batch.links[:, 1] - batch.links[:, 0] <= REACH].T
        linked = np.zeros(words.links[2:].shape, np.float32)
        linked[first, second - first - 1] = 1
        loss = loss + binary_cross_entropy_with_logits(
            words.links[2:], scorer.tensor(linked), reduction="sum"
        )
    return loss


def _summed(scores: Tensor, gold: Tensor) -> Tensor:
    return cross_entropy(scores.float(), gold, ignore_index=NONE, reduction="sum")
