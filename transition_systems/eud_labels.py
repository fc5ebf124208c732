"""Lexicalised labels such as `obl:from`, as a rule and a pointer to a word of the sentence."""

import functools
import unicodedata
from collections.abc import Iterator

from graphparse.graph import Edge
from graphparse.transition_systems.actions import NONE
from graphparse.transition_systems.labels import Label

_MARKERS = ("case", "mark", "cc")
_MARKER_LETTERS = {"Ll", "Lm", "Lo", "Mn", "Mc", "Me"}


def delexicalise(edge: Edge, forms: list[str]) -> tuple[Label, int]:
    """A rule and a word (from 1) that spell the label of `edge`, or else a literal and NONE."""
    name, dependent = edge.label, edge.target
    is_basic = any(dependent.graph.tokens[i].deprel == name for i in dependent.tokens)
    if ":" in name and not is_basic:
        for rule, index in _candidates(edge, forms):
            if rule.words and spell(rule, forms, index + 1) == name:
                return rule._replace(points=True), index + 1
    return Label(name), NONE


def spell(rule: Label, forms: list[str], pointer: int) -> str:
    """The label for the word at `pointer`, without the word if UD allows no such marker."""
    ending, colon, case = rule.suffix.partition(":")
    marker = rule.stem(forms, pointer - 1) + ending
    return (rule.text + marker if _is_marker(marker) else rule.text[:-1]) + colon + case


def _candidates(edge: Edge, forms: list[str]) -> Iterator[tuple[Label, int]]:
    """Rules and words to try: copies of any word, then edits of the dependent's own markers."""
    own = [
        index
        for child in edge.target.outgoing
        if child.label.partition(":")[0] in _MARKERS
        for index in child.target.tokens
    ]
    place = edge.target.tokens[0] if edge.target.tokens else edge.target.after or 0
    parts = edge.label.split(":")
    for position, part in enumerate(parts[1:], 1):
        before = ":".join(parts[:position]) + ":"
        words = part.split("_")
        copies = [index for index, form in enumerate(forms) if form.lower() == words[0]]
        for index in sorted(copies, key=lambda index: (index not in own, abs(index - place))):
            yield Label(before, len(words), suffix=edge.label[len(before + part) :]), index
        for index in own:
            yield Label.relate(edge.label, forms[index].lower(), before), index


@functools.lru_cache(maxsize=4096)
def _is_marker(text: str) -> bool:
    """Whether `text` is lower-case words joined by underscores, as the format requires."""
    return unicodedata.is_normalized("NFC", text) and all(
        word and set(map(unicodedata.category, word)) <= _MARKER_LETTERS for word in text.split("_")
    )
