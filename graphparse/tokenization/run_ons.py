"""Cutting text in which no sentence end was found into pieces that a parser does well on."""

from bisect import bisect_right
from collections.abc import Iterator

from graphparse.tokenization.rules import Rules

LONGEST_SENTENCE = 200
"""In tokens by rule. No sentence of the English Web Treebank has more than 159."""
MOST_CHARACTERS = 5000
"""However a framework tokenises this much text, it stays within the parser's limit."""
_LONGEST_PIECE = LONGEST_SENTENCE // 2
_PAUSES = ".!?,;:…。、，；"


def cuts(text: str, rules: Rules) -> Iterator[int]:
    """The offsets at which to cut `text`: none, unless it is over one of the limits."""
    if len(text) <= LONGEST_SENTENCE:
        return
    ends = rules.token_ends(text)
    if len(ends) <= LONGEST_SENTENCE and len(text) <= MOST_CHARACTERS:
        return
    start = first = 0
    while len(ends) - first > _LONGEST_PIECE or len(text) - start > MOST_CHARACTERS:
        last = min(first + _LONGEST_PIECE, bisect_right(ends, start + MOST_CHARACTERS))
        start = max(
            ends[(first + last) // 2 : last],
            key=lambda end: (text[end - 1] in _PAUSES, text[end : end + 1].isspace(), end),
            default=start + MOST_CHARACTERS,
        )
        first = bisect_right(ends, start)
        yield start
