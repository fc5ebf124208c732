"""Spellings that should make no difference to a parse."""

_STRAIGHT = str.maketrans("\u2018\u2019\u02bc\u201c\u201d\u201e", "'''\"\"\"")


def plain(word: str) -> str:
    """`word` with straight quotation marks and apostrophes, as most corpora have them."""
    return word if word.isascii() else word.translate(_STRAIGHT)
