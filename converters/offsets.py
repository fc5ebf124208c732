"""Placing tokens in a sentence's text."""

from collections.abc import Iterable

from graphparse.graph import Span, Token


def locate(forms: Iterable[str], text: str) -> list[Span] | None:
    """Where each form stands in `text`, or None unless all are there in that order."""
    spans, end = [], 0
    for form in forms:
        start = text.find(form, end)
        if start < 0:
            return None
        end = start + len(form)
        spans.append((start, end))
    return spans


def place(tokens: list[Token], text: str | None) -> str:
    """Set offsets into `text` if it holds the tokens, else into their forms joined by spaces.

    Returns the text that was used.
    """
    forms = [token.form for token in tokens]
    spans = None if text is None else locate(forms, text)
    if text is not None and spans is not None:
        for token, span in zip(tokens, spans, strict=True):
            token.start, token.end = span
        return text
    start = 0
    for token in tokens:
        token.start, token.end = start, start + len(token.form)
        start = token.end + 1
    return " ".join(forms)
