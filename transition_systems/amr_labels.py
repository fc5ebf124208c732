"""The labels of AMR's actions.

A concept's label is the concept, or a rule that makes it from the token. The others begin with a
word that says what they make:

    string X, symbol X     a constant, literal or by rule
    text                   the string that the merged tokens spell
    number, number N       the number that they spell, or their Nth group of digits
    TYPE<tab>STYLE         for ENTITY: the name is the tokens in a `NAME_STYLES`, or `=` a literal

Roles that only count the children from left to right are `op#` and `snt#`.
"""

import re
from collections.abc import Callable

from graphparse.graph import Graph, Node
from graphparse.transition_systems.amr_numbers import number_in
from graphparse.transition_systems.labels import Label

TEXT, NUMBER = Label("text "), Label("number ")
DIGIT_GROUPS = [Label(f"number {group}") for group in (1, 2, 3)]
COUNTED_ROLES = ("op", "snt")
NAME_STYLES: dict[str, Callable[[list[str]], list[str]]] = {
    "": lambda words: words,
    "joined": lambda words: ["".join(words)],
    "title": lambda words: [word[:1].upper() + word[1:] for word in words],
}

Constant = tuple[str, str]
"""Whether it is a `string` or a `symbol`, and its value."""


def is_constant(label: Label) -> bool:
    return label.text.startswith(("string ", "symbol ", TEXT.text, NUMBER.text))


def constant_of(node: Node) -> Constant | None:
    kind = node.properties.get("constant")
    return (str(kind), node.label or "") if kind else None


def written_words(graph: Graph, first: int, last: int) -> list[str]:
    """The space-separated words of tokens `first` to `last` (from 1).

    Tokenised releases write a hyphen that had no spaces around it as `@-@`.
    """
    text = graph.text[graph.tokens[first - 1].start : graph.tokens[last - 1].end]
    if "@" in text:
        text = re.sub(r" ?@([-/:_])@ ?", r"\1", text)
    return text.split() or [graph.tokens[first - 1].form]


def spell_constant(label: Label, graph: Graph, forms: list[str], first: int, last: int) -> Constant:
    """The constant that `label` makes of tokens `first` to `last`."""
    if label.text.startswith(NUMBER.text):
        words = forms[first - 1 : last]
        if label == NUMBER:
            value = number_in(words)
        else:
            groups = re.findall("[0-9]+", " ".join(words))[DIGIT_GROUPS.index(label) :]
            value = groups[0].lstrip("0") or "0" if groups else None
        if value is not None:
            return "symbol", value
    elif label != TEXT:
        kind, _, value = label.fill(forms, first - 1).partition(" ")
        return kind, value
    return "string", " ".join(written_words(graph, first, last))


def spell_name(style: str, graph: Graph, first: int, last: int) -> list[Constant]:
    """The parts of the name that `style` makes of tokens `first` to `last`."""
    if style.startswith("="):
        parts = style[1:].split("\t")
    else:
        parts = NAME_STYLES[style](written_words(graph, first, last))
    return [("symbol" if part.isascii() and part.isdigit() else "string", part) for part in parts]


def name_of(entity: Node) -> list[Constant] | None:
    """The parts of an entity's name, if that is one `name` node with nothing but `:op1`..."""
    names = entity.children("name")
    if len(names) != 1 or names[0].label != "name" or len(names[0].incoming) != 1:
        return None
    if names[0] in entity.graph.tops:
        return None
    parts = {edge.label: constant_of(edge.target) for edge in names[0].outgoing}
    ordered = [parts.get(f"op{rank}") for rank in range(1, len(names[0].outgoing) + 1)]
    return [part for part in ordered if part] if ordered and all(ordered) else None
