"""Where the sentences of an annotated UCCA passage end."""

from itertools import accumulate

from graphparse.graph import Graph, Node, Token
from graphparse.reach import reachable
from graphparse.ucca.units import is_primary

_STOPS = frozenset(".?!。？！؟।")
_CLOSERS = frozenset([*")]}”’」』'", "''"])
_TURNING_QUOTES = (frozenset("«»"), frozenset("“”„"))


def blocks(passage: Graph) -> list[list[Node]]:
    """The groups of nodes that primary edges hold together once the root is taken away."""
    found, seen = [], set(passage.tops)

    def neighbours(node: Node) -> list[Node]:
        edges = filter(is_primary, node.incoming + node.outgoing)
        return [end for edge in edges for end in (edge.source, edge.target) if end not in seen]

    for start in passage.nodes:
        if start not in seen:
            found.append(reachable([start], neighbours))
            seen.update(found[-1])
    return found


def sentence_starts(passage: Graph) -> list[int]:
    """The first token of each sentence.

    A sentence ends with its paragraph or with final punctuation, but never inside a unit.
    """
    tokens = passage.tokens
    inside_unit, closers = _inside_units(passage), _closers(tokens)
    last_word = max((i for i, token in enumerate(tokens) if _is_word(token)), default=0)
    starts = [0]
    has_word = stopped = quoting = False
    for index in range(1, last_word + 1):
        before, token = tokens[index - 1], tokens[index]
        has_word |= _is_word(before)
        quoting ^= before.form == '"'
        stopped = _is_stop(before) or (stopped and not _is_word(before))
        closing = _is_stop(token) or token.form in closers or (quoting and token.form == '"')
        trailing_off = before.form.startswith("..") and token.form[:1].islower()
        ended = stopped and not (closing or trailing_off)
        new_paragraph = before.properties.get("paragraph") != token.properties.get("paragraph")
        quoting &= not new_paragraph
        if has_word and not inside_unit[index] and (new_paragraph or ended):
            starts.append(index)
            has_word = stopped = False
    return starts


def _inside_units(passage: Graph) -> list[int]:
    """For each token, how many units and multiword tokens a cut before it would break."""
    spans = [(token.first, token.last) for token in passage.multiword_tokens]
    for block in blocks(passage):
        if indices := [index for node in block for index in node.tokens]:
            spans.append((min(indices), max(indices)))
    opened = [0] * (len(passage.tokens) + 1)
    for first, last in spans:
        opened[first + 1] += 1
        opened[last + 1] -= 1
    return list(accumulate(opened))


def _closers(tokens: list[Token]) -> frozenset[str]:
    """The marks that close. Some quotes turn by language, but a passage's last one closes."""
    forms = [token.form for token in reversed(tokens)]
    last = (next(filter(quotes.__contains__, forms), ")") for quotes in _TURNING_QUOTES)
    return _CLOSERS.union(last)


def _is_stop(token: Token) -> bool:
    return _STOPS.issuperset(token.form)


def _is_word(token: Token) -> bool:
    return any(character.isalnum() for character in token.form)
