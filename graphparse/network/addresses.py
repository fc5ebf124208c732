"""Turning states' features into the rows of the tables that the network sums."""

from typing import NamedTuple

import numba
import numpy as np

from graphparse.transition_systems.state import Integers

GROUPS = 3
"""The left node, the right node and the context."""
LINKS = 8
"""The numbers that a state reads off the lookahead."""


class Columns(NamedTuple):
    """What the columns of a row of features are: first words, then values."""

    word_starts: Integers  # (GROUPS,)
    value_starts: Integers  # (GROUPS,), counted from the first value
    value_counts: Integers


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def addresses(
    features: Integers,
    offsets: Integers,
    columns: Columns,
    rows: int,
    gaps: int,
) -> Integers:
    """One array, so that it reaches a GPU in one copy. In order, for all states: their rows of word
    slots, their rows of values, where each group starts in the one and in the other, and their
    places in a lookahead's table of shape (2, 3, `rows`, `gaps`).

    `offsets` holds, for each state, the row before that of its sentence's first word.
    """
    states, values = len(features), len(columns.value_counts)
    words = features.shape[1] - values
    found = np.empty(states * (words + values + 2 * GROUPS + LINKS), np.int64)
    value_rows = found[states * words :]
    word_bags = value_rows[states * values :]
    value_bags = word_bags[states * GROUPS :]
    links = value_bags[states * GROUPS :]
    for state in range(states):
        for slot in range(words):
            word = features[state, slot]
            found[state * words + slot] = (
                word + (offsets[state] if word > 0 else 1)
            ) * words + slot
        first = 0
        for column, count in enumerate(columns.value_counts):
            value = min(max(features[state, words + column] + 1, 0), count - 1)
            value_rows[state * values + column] = first + value
            first += count
        for group in range(GROUPS):
            word_bags[state * GROUPS + group] = state * words + columns.word_starts[group]
            value_bags[state * GROUPS + group] = state * values + columns.value_starts[group]

        left = found[state * words] // words
        right = found[state * words + columns.word_starts[1]] // words
        gap = 0 if min(left, right) < 2 else min(max(right - left, 0), gaps - 1)
        places = (0, left, gap), (1, left, gap), (2, right, gap), (1, right, 0)
        for number, (part, row, at) in enumerate(places):
            for form in range(2):
                place = ((form * 3 + part) * rows + row) * gaps + at
                links[state * LINKS + form * len(places) + number] = place
    return found


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def pointer_addresses(
    sentences: Integers, anchors: Integers, offsets: Integers, lengths: Integers, reach: int
) -> Integers:
    """(4, states, longest sentence), for each word that a state can point at: its row, a number for
    its distance from the left anchor and one for that from the right, and 1 if it is padding."""
    longest = 0
    for sentence in sentences:
        longest = max(longest, lengths[sentence])
    found = np.empty((4, len(sentences), longest), np.int64)
    for state, sentence in enumerate(sentences):
        for word in range(1, longest + 1):
            found[0, state, word - 1] = offsets[sentence] + min(word, lengths[sentence])
            for side in range(2):
                gap = min(max(word - anchors[state, side], -reach), reach)
                found[1 + side, state, word - 1] = side * (2 * reach + 1) + reach + gap
            found[3, state, word - 1] = word > lengths[sentence]
    return found
