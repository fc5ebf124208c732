"""The lookahead's banded arithmetic, against the plain definition."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from graphparse.network.lookahead import REACH, Lookahead


@settings(max_examples=10)
@given(st.lists(st.integers(1, 45), min_size=1, max_size=3))
@torch.no_grad()
def test_each_word_sees_the_best_link_beyond_each_gap(lengths):
    torch.manual_seed(0)
    lookahead, vectors = Lookahead(8, 4), torch.randn(2 + sum(lengths), 8)
    exact, after, before = lookahead.outlook(lookahead.links(vectors, np.array(lengths))).tolist()
    first, second = lookahead.ends(vectors).chunk(2, 1)
    products, by_gap = (first @ second.T * 96**-0.25).tolist(), lookahead.by_gap.tolist()
    sentence = [-1, -2, *np.repeat(range(len(lengths)), lengths)]

    def link(left, right):
        near = 0 <= left < right < len(vectors) and right - left <= REACH
        if near and sentence[left] == sentence[right]:
            return products[left][right] + by_gap[right - left - 1]
        return -12

    for row in range(len(vectors)):
        for gap in (0, 1, 7, REACH, REACH + 1):
            beyond = range(gap + 1, REACH + 3)
            found = exact[row][gap], after[row][gap], before[row][gap]
            expected = (
                link(row, row + gap),
                max(link(row, row + step) for step in beyond),
                max(link(row - step, row) for step in beyond),
            )
            assert found == pytest.approx(expected, abs=1e-4)
