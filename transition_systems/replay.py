"""Running the oracle over gold graphs, to train on its steps or to see what they build."""

from collections.abc import Iterator, Sequence

import numpy as np

from graphparse.equality import isomorphic
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.sentences import bare_sentence
from graphparse.transition_systems.loops import state_at
from graphparse.transition_systems.machine import Derivation, Machine
from graphparse.transition_systems.skeleton import Skeleton
from graphparse.transition_systems.state import ROOT, Integers, State
from graphparse.transition_systems.system import BUILT_IN, System

Outcome = Derivation | GraphparseError


def derive_all(
    system: System, graphs: Sequence[Graph]
) -> tuple[Machine, Iterator[tuple[Graph, Outcome]]]:
    """A machine for the labels of tokenised `graphs`, and each one's steps or why it has none."""
    system.prepare(graphs)
    lowered = [_lower(system, graph) for graph in graphs]
    machine = Machine.for_skeletons(system, (s for s in lowered if isinstance(s, Skeleton)))

    def derive(graph: Graph, skeleton: Skeleton | GraphparseError) -> Outcome:
        try:
            return machine.derive(graph, skeleton) if isinstance(skeleton, Skeleton) else skeleton
        except GraphparseError as error:
            return error

    return machine, zip(graphs, map(derive, graphs, lowered), strict=True)


def rebuild(system: System, graph: Graph, derivation: Derivation) -> Graph:
    """The graph that the steps built, over the bare sentence of `graph`."""
    sentence = bare_sentence(graph, system.framework)
    system.lift(derivation.built, sentence)
    return sentence


def trace(machine: Machine, graph: Graph, derivation: Derivation) -> Iterator[tuple[str, ...]]:
    """The stack, the passed-over nodes, the buffer and the move at each step, as text."""
    states, features = machine.begin([graph])
    state, active = state_at(states, 0), np.zeros(1, np.int64)
    forms = [token.form for token in graph.tokens]
    for move in derivation.moves:
        stack = state.stack[: state.counts.stack]
        passed, buffer = state.passed[: state.counts.passed], state.buffer[: state.counts.buffer]
        lists = (
            _names(machine, state, nodes, forms) for nodes in (stack, passed[::-1], buffer[::-1])
        )
        yield (*lists, machine.describe(*move))
        machine.loops.advance(states, move.reshape(3, 1), active, features)


def _lower(system: System, graph: Graph) -> Skeleton | GraphparseError:
    # A system from a plug-in has no format of its own, and reads graphs of any framework.
    if system.framework in BUILT_IN and graph.framework != system.framework:
        return GraphparseError(f"it is {graph.framework or 'unannotated'}, not {system.framework}")
    try:
        return system.lower(graph)
    except GraphparseError as error:
        return error


def _names(machine: Machine, state: State, nodes: Integers, forms: list[str]) -> str:
    def name(node: int) -> str:
        if node <= len(forms):
            return "ROOT" if node == ROOT else forms[node - 1]
        fields = state.nodes[node]
        label = (
            machine.labels[fields.label].fill(forms, fields.anchor - 1) if fields.label >= 0 else ""
        )
        return f"<{label or node - len(forms)}>"

    return " ".join(map(name, nodes.tolist()))


def matches_gold(system: System, rebuilt: Graph, gold: Graph) -> bool:
    """Whether a replay has all of `gold` that the system tries to predict, and nothing else."""
    return isomorphic(system.essence(rebuilt), system.essence(gold))
