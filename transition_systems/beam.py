"""Keeping the most probable derivations of each sentence.

A sentence has `width` states side by side. Those that are not in use have the score `NO_CHOICE`.
"""

from typing import Any

from graphparse.transition_systems.actions import NONE
from graphparse.transition_systems.compilation import compilable, compile_loop
from graphparse.transition_systems.loops import States
from graphparse.transition_systems.ranking import NO_CHOICE, Ranked
from graphparse.transition_systems.state import Integers


def _select(
    states: States, active: Integers, ranked: Ranked, taken: Integers, moves: Integers, to: Integers
) -> int:
    """Put the moves to make in `moves` (3, n) and their states in `to`, and return n.

    `ranked` has a row for each of `active`, where a sentence's states are neighbours. `taken` has
    room for 2 * width numbers. NONE is returned if a sentence has no way to go on.
    """
    width = ranked.odds.shape[1]
    count = first = 0
    while first < len(active):
        base, last = active[first] // width * width, first + 1
        while last < len(active) and base <= active[last] < base + width:
            last += 1
        if not _count_best(states, active[first:last], ranked.odds[first:last], base, taken):
            return NONE
        for row in range(first, last):
            if not taken[active[row] - base]:
                states.counts[active[row]].score = NO_CHOICE
        for row in range(first, last):
            # The best move goes last and in place, since the others start from copies.
            for place in range(taken[active[row] - base] - 1, -1, -1):
                slot = active[row]
                if place:
                    slot = base
                    while states.counts[slot].score != NO_CHOICE:
                        slot += 1
                    _copy(states, active[row], slot)
                states.counts[slot].score += ranked.odds[row, place]
                to[count] = slot
                for part in range(3):
                    moves[part, count] = ranked.moves[row, place, part]
                count += 1
        first = last
    return count


@compilable
def _count_best(states: States, active: Integers, odds: Any, base: int, taken: Integers) -> bool:
    """Count, for each state of a sentence, how many of the best continuations are its own. A
    finished state is its own only continuation, and is dropped if that is not among them."""
    width = odds.shape[1]
    rows = taken[width:]
    for slot in range(width):
        taken[slot], rows[slot] = 0, NONE
    for row, slot in enumerate(active):
        rows[slot - base] = row
    for rank in range(width):
        best, best_score = NONE, NO_CHOICE
        for slot in range(width):
            score = states.counts[base + slot].score
            if rows[slot] != NONE:
                score += odds[rows[slot], taken[slot]]
            if score > best_score and (rows[slot] != NONE or not taken[slot]):
                best, best_score = slot, score
        if best == NONE:
            return rank > 0
        taken[best] += 1
    for slot in range(width):
        if rows[slot] == NONE and not taken[slot]:
            states.counts[base + slot].score = NO_CHOICE
    return True


@compilable
def _copy(states: States, source: int, target: int) -> None:
    # Not through `state_at`: after inlining it, Numba takes writes to its views for dead code.
    old, new = states.node_offsets[source], states.node_offsets[target]
    for node in range(max(states.counts[source].nodes, states.counts[target].nodes)):
        states.nodes[new + node] = states.nodes[old + node]
        for part in range(len(states.lists)):
            states.lists[part, new + node] = states.lists[part, old + node]
    old, new = states.edge_offsets[source], states.edge_offsets[target]
    for edge in range(states.counts[source].edges):
        states.edges[new + edge] = states.edges[old + edge]
    states.counts[target] = states.counts[source]


select = compile_loop(_select)
