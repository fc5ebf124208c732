"""Running the oracle over gold graphs, to train on its steps or to see what they build."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graphparse.equality import isomorphic
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.sentences import bare_sentence, tokenize_missing
from graphparse.tokenization import Tokenizer
from graphparse.transition_systems.actions import NONE
from graphparse.transition_systems.labels import Label
from graphparse.transition_systems.loops import state_at
from graphparse.transition_systems.machine import Derivation, Machine
from graphparse.transition_systems.skeleton import Skeleton
from graphparse.transition_systems.state import ROOT, Integers, State
from graphparse.transition_systems.system import BUILT_IN, System, make_system

_NODES_SHOWN = 6


class Step(NamedTuple):
    """A state, with its nodes in the order of the sentence, and the action taken in it."""

    stack: list[str]
    passed: list[str]
    buffer: list[str]
    action: str


class Replay:
    """The oracle's derivation of one `gold` graph. Iterate over it, or print it, for the steps.

    If the system cannot derive the graph, `error` says why and there are no steps.
    """

    def __init__(self, machine: Machine, gold: Graph, skeleton: Skeleton | GraphparseError) -> None:
        self.machine, self.gold = machine, gold
        self.derivation: Derivation | None = None
        self.error = skeleton if isinstance(skeleton, GraphparseError) else None
        if isinstance(skeleton, Skeleton):
            try:
                self.derivation = machine.derive(gold, skeleton)
            except GraphparseError as error:
                self.error = error

    @cached_property
    def graph(self) -> Graph | None:
        """What the actions build over the bare sentence."""
        if self.derivation is None:
            return None
        sentence = bare_sentence(self.gold, self.machine.system.framework)
        self.machine.system.lift(self.derivation.built, sentence)
        return sentence

    @cached_property
    def is_exact(self) -> bool:
        """Whether `graph` has all of `gold` that the system tries to predict, and no more."""
        essence = self.machine.system.essence
        return self.graph is not None and isomorphic(essence(self.graph), essence(self.gold))

    def __len__(self) -> int:
        return len(self.derivation.moves) if self.derivation else 0

    def __iter__(self) -> Iterator[Step]:
        states, features = self.machine.begin([self.gold])
        state, active = state_at(states, 0), np.zeros(1, np.int64)
        for move in self.derivation.moves if self.derivation else ():
            counts = state.counts
            yield Step(
                self._names(state, state.stack[: counts.stack]),
                self._names(state, state.passed[: counts.passed][::-1]),
                self._names(state, state.buffer[: counts.buffer][::-1]),
                self.machine.describe(*move),
            )
            self.machine.loops.advance(states, move.reshape(3, 1), active, features)

    def __str__(self) -> str:
        rows = [("stack", "buffer", "action")]
        for stack, passed, buffer, action in self:
            left = ["..."] * (len(stack) > _NODES_SHOWN) + stack[-_NODES_SHOWN:]
            left += [f"({' '.join(passed)})"] * bool(passed)
            right = buffer[:_NODES_SHOWN] + ["..."] * (len(buffer) > _NODES_SHOWN)
            rows.append((" ".join(left), " ".join(right), action))
        widths = [max(len(row[column]) for row in rows) for column in (0, 1)]
        return "\n".join(f"{a:>{widths[0]}} | {b:<{widths[1]}} | {c}" for a, b, c in rows)

    def _names(self, state: State, nodes: Integers) -> list[str]:
        forms = [token.form for token in self.gold.tokens]

        def name(node: int) -> str:
            if node <= len(forms):
                return "ROOT" if node == ROOT else forms[node - 1]
            fields = state.nodes[node]
            if fields.label == NONE:
                return f"<{node - len(forms)}>"
            label = self.machine.labels[fields.label].fill(forms, fields.anchor - 1)
            return f"<{' '.join(label.split())}>"

        return [name(node) for node in nodes.tolist()]


def replay(graphs: Iterable[Graph], framework: str | System | None = None) -> Iterator[Replay]:
    """The derivation of each graph, by the system of `framework` or else of the first graph.

    Graphs without tokens get them by rule, and AMR graphs are aligned, on copies.
    """
    copies = [graph.copy() for graph in graphs]
    if not copies:
        return iter(())
    tokenize_missing(copies, Tokenizer())
    system = framework or copies[0].framework or ""
    return derive_all(system if isinstance(system, System) else make_system(system), copies)[1]


def derive_all(system: System, graphs: Sequence[Graph]) -> tuple[Machine, Iterator[Replay]]:
    """A machine that knows the labels of tokenised `graphs`, and their derivations by it."""
    system.prepare(graphs)
    return derive_prepared(system, graphs)


def derive_prepared(
    system: System, graphs: Sequence[Graph], known: Sequence[Label] = ()
) -> tuple[Machine, Iterator[Replay]]:
    """`derive_all` for graphs that the system has prepared. `known` labels keep their numbers."""
    lowered = [_lower(system, graph) for graph in graphs]
    machine = Machine.for_skeletons(system, (s for s in lowered if isinstance(s, Skeleton)), known)
    return machine, (Replay(machine, *pair) for pair in zip(graphs, lowered, strict=True))


def _lower(system: System, graph: Graph) -> Skeleton | GraphparseError:
    # A system from a plug-in has no format of its own, and reads graphs of any framework.
    readable = (system.framework, *system.also_reads)
    if system.framework in BUILT_IN and graph.framework not in readable:
        return GraphparseError(f"it is {graph.framework or 'unannotated'}, not {system.framework}")
    try:
        return system.lower(graph)
    except GraphparseError as error:
        return error
