"""The one-to-one matching of two graphs' nodes under which they share the most items.

This is a quadratic assignment problem. A pair of like-labelled edges is worth one point if both
their ends are matched. Letting each end earn its share of that point alone leaves a linear
assignment, whose value bounds the optimum and whose solution is a candidate for it. Shifting the
shares away from ends that earn alone (Lagrangian relaxation) nearly always brings the bound down
to the best candidate, which proves it optimal. The few pairs left go to an integer program.

Every limit counts steps and none counts time, so a result never depends on the machine's load.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from graphparse.equality import isomorphic
from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Node
from graphparse.metrics.comparison import Item, overlap

SIZE_LIMIT = 10_000_000
"""The most pairs of nodes and of like-labelled edges in a problem."""

RELAXATION_STEPS = 300
RELAXATION_WORK = 30_000_000
"""The relaxation stops after that many steps, or when steps times size reaches the work."""

PROGRAM_SIZE = 10_000
PROGRAM_BRANCHES = 100
"""The most pairs of edges for which the integer program runs, and the branches it may open."""

_FIRST_RATE, _MOMENTUM, _PATIENCE = 0.2, 0.8, 20  # Of the subgradient steps.

Integers = NDArray[np.intp]
Reals = NDArray[np.float64]


class Matching(NamedTuple):
    """The gold node of each matched predicted one; no matching beats `correct + slack`.

    `nodes` is None if the graphs differ only in how their nodes are numbered.
    """

    nodes: dict[int, int] | None
    correct: int
    slack: int


def match(gold: list[Item], predicted: list[Item]) -> Matching:
    """Match nodes, given as the items' ends by numbers from 0. No item may be repeated."""
    if set(gold) == set(predicted):
        return Matching(None, len(gold), 0)
    bound = overlap(map(_content, gold), map(_content, predicted)).correct
    # Equal graphs must score 1 at any size, and the search has limits.
    if bound == len(gold) == len(predicted) and isomorphic(_graph(gold), _graph(predicted)):
        return Matching(None, bound, 0)
    if not bound:
        return Matching({}, 0, 0)
    search = _Search(gold, predicted, bound)
    search.relax()
    if search.best < search.bound and search.ends.shape[1] <= PROGRAM_SIZE:
        search.solve_program()
    return Matching(search.nodes(), search.best, search.bound - search.best)


def _graph(items: list[Item]) -> Graph:
    graph = Graph()
    nodes: defaultdict[Hashable, Node] = defaultdict(graph.add_node)
    for item in items:
        source = item.target if item.source is None else item.source
        graph.add_edge(nodes[source], nodes[item.target], repr(_content(item)))
    return graph


def _node_count(items: list[Item]) -> int:
    return 1 + max((e for item in items for e in item[1:3] if isinstance(e, int)), default=-1)


def _content(item: Item) -> tuple[bool, Hashable]:
    """Whether an item joins two nodes, and what another must share with it."""
    loop = item.source == item.target
    return item.source is not None and not loop, (item.part, item.label, loop)


def _alike(gold: list[Item], predicted: list[Item]) -> Iterable[tuple[bool, list[int], list[int]]]:
    """For each content on both sides: whether it joins two nodes, and the items that have it."""
    groups: defaultdict[tuple[bool, Hashable], tuple[list[int], list[int]]]
    groups = defaultdict(lambda: ([], []))
    for side, items in enumerate((gold, predicted)):
        for index, item in enumerate(items):
            groups[_content(item)][side].append(index)
    return [(joins, first, second) for (joins, _), (first, second) in groups.items()]


def _ends(items: list[Item]) -> Integers:
    """Shape (2, items): the sources and the targets."""
    sources = [item.target if item.source is None else item.source for item in items]
    return np.array([sources, [item.target for item in items]], dtype=np.intp)


class _Search:
    """A problem and the best found for it. A *cell* is a gold node with a predicted node."""

    def __init__(self, gold: list[Item], predicted: list[Item], bound: int) -> None:
        self.shape = rows, columns = _node_count(gold), _node_count(predicted)
        alike = _alike(gold, predicted)
        self.size = rows * columns + sum(len(first) * len(second) for _, first, second in alike)
        if self.size > SIZE_LIMIT:
            raise GraphparseError(f"graphs of {rows} and {columns} nodes are too large to match")
        pairs = np.array(
            [(joins, i, j) for joins, first, second in alike for i in first for j in second]
        ).T
        cells = _ends(gold)[:, pairs[1]] * columns + _ends(predicted)[:, pairs[2]]
        is_edge = pairs[0] == 1
        self.reward = np.bincount(cells[1, ~is_edge], minlength=rows * columns).astype(float)
        # Both have shape (2, pairs of edges): source and target cell; gold and predicted edge.
        self.ends, self.edges = cells[:, is_edge], pairs[1:, is_edge]
        self.bound, self.best = bound, 0
        self.chosen = np.zeros(rows * columns, dtype=bool)

    def _rivals(self, side: int) -> tuple[Integers, Integers]:
        """Group the ends that use one edge of `side` in one cell, since only one can count.

        Returns the group of each end, and the cell of each group.
        """
        cells = self.reward.size
        keys = (2 * self.edges[side] + np.arange(2)[:, None]) * cells + self.ends
        distinct, groups = np.unique(keys.ravel(), return_inverse=True)
        return groups, distinct % cells

    def _consider(self, chosen: NDArray[np.bool_]) -> None:
        both = chosen[self.ends[0]] & chosen[self.ends[1]]
        value = int(self.reward[chosen].sum()) + int(np.count_nonzero(both))
        if value > self.best:
            self.best, self.chosen = value, chosen

    def _lower_bound_to(self, bound: float) -> None:
        self.bound = min(self.bound, int(bound + 1e-6))

    def _assign(self, profit: Reals) -> NDArray[np.bool_]:
        chosen = np.zeros(self.shape, dtype=bool)
        chosen[optimize.linear_sum_assignment(profit.reshape(self.shape), maximize=True)] = True
        return chosen.ravel()

    def _reply(self, chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """The best move for each node if its neighbours stay; staying wins a tie."""
        profit = self.reward.copy()
        np.add.at(profit, self.ends[chosen[self.ends[::-1]]], 1.0)
        profit[chosen] += 0.1
        return self._assign(profit)

    def relax(self) -> None:
        """Improve the bound and the best matching by subgradient steps, until they meet."""
        ends, cells, count = self.ends.ravel(), self.reward.size, self.ends.shape[1]
        groups, group_cells = self._rivals(0)
        # Rivals for a predicted edge are kept apart by a price on it, which its cell collects.
        priced, priced_cells = self._rivals(1)
        contested = np.bincount(priced) > 1
        share, price = np.full(count, 0.5), np.zeros(len(priced_cells))
        drift, price_drift = np.zeros(count), np.zeros(len(price))
        rate, lowest, stalled = _FIRST_RATE, np.inf, 0
        for _ in range(min(RELAXATION_STEPS, RELAXATION_WORK // self.size)):
            offers = np.concatenate([share, 1 - share]) - price[priced]
            best_offers = np.zeros(len(group_cells))
            np.maximum.at(best_offers, groups, offers)
            profit = self.reward + np.bincount(group_cells, best_offers, cells)
            profit += np.bincount(priced_cells, price, cells)
            chosen = self._assign(profit)
            value = float(profit @ chosen)
            self._consider(chosen)
            self._lower_bound_to(value)
            if self.best < self.bound:
                self._consider(self._reply(chosen))
            if self.best >= self.bound:
                return
            winning = chosen[ends] & (offers == best_offers[groups])
            earning = winning / np.maximum(np.bincount(groups, winning), 1)[groups]
            demand = (np.bincount(priced, earning) - chosen[priced_cells]) * contested
            drift = _MOMENTUM * drift + earning[count:] - earning[:count]
            price_drift = _MOMENTUM * price_drift + demand * ((demand > 0) | (price > 0))
            stalled = 0 if value < lowest else stalled + 1
            lowest = min(lowest, value)
            if stalled == _PATIENCE:
                rate, stalled = rate / 2, 0
            step = rate * (value - self.best) / max(drift @ drift + price_drift @ price_drift, 1)
            share += step * drift
            price = np.maximum(price + step * price_drift, 0)

    def solve_program(self) -> None:
        """Run the integer program: a variable for each useful cell and each pair of edges."""
        cells = np.union1d(np.flatnonzero(self.reward), self.ends)
        count = self.ends.shape[1]
        blocks = [[_membership(nodes), None] for nodes in np.divmod(cells, self.shape[1])]
        once = sparse.vstack([block for block, _ in blocks]).shape[0]  # A node is matched once.
        for groups, group_cells in map(self._rivals, (0, 1)):
            rows = np.arange(len(group_cells))
            needs = -np.ones(len(rows)), (rows, np.searchsorted(cells, group_cells))
            uses = np.ones(2 * count), (groups, np.tile(np.arange(count), 2))
            parts = (needs, len(cells)), (uses, count)
            blocks.append([sparse.coo_array(part, (len(rows), width)) for part, width in parts])
        matrix = sparse.bmat(blocks)
        result = optimize.milp(
            -np.concatenate([self.reward[cells], np.ones(count)]),
            integrality=np.ones(len(cells) + count),
            bounds=(0, 1),
            constraints=(matrix, -np.inf, np.arange(matrix.shape[0]) < once),
            options={"node_limit": PROGRAM_BRANCHES, "mip_rel_gap": 0},
        )
        if result.x is not None:
            chosen = np.zeros_like(self.chosen)
            chosen[cells] = result.x[: len(cells)] > 0.5
            self._consider(chosen)
            self._lower_bound_to(-result.mip_dual_bound)

    def nodes(self) -> dict[int, int]:
        """The best matching, without the cells that earn nothing."""
        useful = self.chosen & (self.reward > 0)
        useful[self.ends[:, self.chosen[self.ends].all(axis=0)]] = True
        rows, columns = np.divmod(np.flatnonzero(useful), self.shape[1])
        return dict(zip(columns.tolist(), rows.tolist(), strict=True))


def _membership(groups: Integers) -> sparse.coo_array:
    return sparse.coo_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))
