"""Telling a state what lies beyond its two nodes.

Whether to reduce a node, or to pass or swap towards another, depends on edges to words that no
slot shows. So each pair of nearby words is scored once for being linked, and a state reads off
the best link that each of its two anchors has beyond the other.
"""

import numpy as np
import torch
from torch import Tensor, nn

from graphparse.network.addresses import LINKS
from graphparse.transition_systems.state import Integers

REACH = 32
"""Words further apart than this are not scored, which keeps the cost linear."""
_SIZE = 96
_NO_LINK = -12.0


class Lookahead(nn.Module):
    """Scores links between words, and turns those around a state into a vector."""

    def __init__(self, word_size: int, size: int) -> None:
        super().__init__()
        self.ends = nn.Linear(word_size, 2 * _SIZE)
        self.by_gap = nn.Parameter(-1 - torch.arange(1, REACH + 1).log())
        self.summary = nn.Linear(LINKS, size, bias=False)

    def links(self, vectors: Tensor, lengths: Integers) -> Tensor:
        """(rows, REACH): the log-odds that a word is linked to the 1st, 2nd, ... word after it."""
        first, second = self.ends(vectors).chunk(2, 1)
        rows = len(vectors)
        # Blocks of REACH words each meet their own and the next block, which covers the band.
        blocks = -(-rows // REACH)
        first = nn.functional.pad(first, (0, 0, 0, blocks * REACH - rows)).view(blocks, REACH, -1)
        second = nn.functional.pad(second, (0, 0, 0, (blocks + 1) * REACH - rows))
        scores = (first @ second.unfold(0, 2 * REACH, REACH)).float()  # (blocks, REACH, 2 REACH)
        band = scores.as_strided((blocks, REACH, REACH), (2 * REACH**2, 2 * REACH + 1, 1), 1)
        ends = np.repeat([0, *lengths.cumsum() + 1], [2, *lengths])
        to_come = ends - np.arange(rows)
        outside = torch.as_tensor(np.arange(REACH) >= to_come[:, None], device=vectors.device)
        links: Tensor = band.flatten(0, 1)[:rows] * _SIZE**-0.25 + self.by_gap
        return links.masked_fill(outside, _NO_LINK)

    @staticmethod
    def outlook(links: Tensor) -> Tensor:
        """(3, rows, REACH + 2), by gap from 0: the link at that gap after the word, and the best
        link further than the gap after it and before it."""
        rows = len(links)
        earlier = nn.functional.pad(links, (0, 0, REACH, 0), value=_NO_LINK)
        # Row r, column k is links[r - 1 - k, k], read with the columns reversed.
        backward = earlier.as_strided((rows, REACH), (REACH, REACH - 1), REACH - 1)
        best = torch.stack([links.flip(1), backward]).cummax(2).values.flip(2)
        exact = nn.functional.pad(links, (1, 1), value=_NO_LINK)
        return torch.cat([exact[None], nn.functional.pad(best, (0, 2), value=_NO_LINK)])

    @classmethod
    def table(cls, links: Tensor) -> Tensor:
        """(2, 3, rows, REACH + 2): the outlook as probabilities, and as bounded log-odds."""
        odds = cls.outlook(links)
        return torch.stack([4 * odds.sigmoid(), odds.clamp(-8, 8) / 4])

    def forward(self, table: Tensor, places: Tensor) -> Tensor:
        """(states, size), for the places in `table` that `addresses` gives."""
        return nn.functional.linear(table.take(places).view(-1, LINKS), self.summary.weight)
