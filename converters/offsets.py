"""Placing tokens in a sentence's text."""

from graphparse.graph import Graph, MultiwordToken, Token


def surface_tokens(graph: Graph) -> list[Token | MultiwordToken]:
    """The tokens as the text has them: a multiword token in place of its words."""
    if not graph.multiword_tokens:
        return list(graph.tokens)
    surface: list[Token | MultiwordToken] = []
    position = 0
    for multiword in sorted(graph.multiword_tokens, key=lambda token: token.first):
        surface += [*graph.tokens[position : multiword.first], multiword]
        position = multiword.last + 1
    return [*surface, *graph.tokens[position:]]


def place(graph: Graph, text: str | None) -> bool:
    """Give the graph this text and its tokens their offsets, if it holds their forms in order."""
    if text is None:
        return False
    end = 0
    for token in surface_tokens(graph):
        start = text.find(token.form, end)
        if start < 0:
            return False
        end = start + len(token.form)
        if isinstance(token, Token):
            token.start, token.end = start, end
            continue
        # Words that the written form spells out (do, n't) get their part; others (de, el) all.
        words = graph.tokens[token.first : token.last + 1]
        spelt = "".join(word.form for word in words) == token.form
        for word in words:
            word.start, word.end = start, start + len(word.form) if spelt else end
            start = word.end if spelt else start
    graph.text = text
    return True


def place_in_own_text(graph: Graph) -> None:
    """Make the text from the forms, with a space after each unless its MISC says otherwise."""
    pieces = []
    for token in surface_tokens(graph):
        pieces += [token.form, "" if "SpaceAfter=No" in token.properties.get("misc", "") else " "]
    place(graph, "".join(pieces[:-1]))
