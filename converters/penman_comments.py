"""The `# ::key value` comments above a PENMAN graph: its id, sentence, tokens and metadata."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import SequenceMatcher

from graphparse.errors import GraphparseError
from graphparse.graph import Graph, Span, Token

SENTENCE_KEYS = ("id", "snt", "tok")

_KEY = re.compile(r"(?:^#+|\s)::(\S+)")
_UNSAFE_IN_KEY = re.compile(r"\s")
_LINE_BREAK = re.compile(r"[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_FALSE_KEY = re.compile(r"(?<!\S):(?=:\S)")
# What a comment line cannot hold is given again as JSON, under the same key with this ending.
_EXACT = "-json"


def read_fields(comments: Iterable[str]) -> dict[str, str]:
    """The values by key. Those of a repeated key, such as `::node`, are joined by newlines."""
    values: dict[str, list[str]] = {}
    for line in comments:
        match = _KEY.search(line)
        while match:
            key = match[1]
            # A sentence takes the rest of its line, whatever colons it holds.
            following = None if key in ("snt", "tok") else _KEY.search(line, match.end())
            if key in values and key in SENTENCE_KEYS:
                raise GraphparseError(f"::{key} is given twice; is a graph missing in between?")
            value = line[match.end() : following.start() if following else None]
            values.setdefault(key, []).append(value.strip())
            match = following
    return {key: "\n".join(lines) for key, lines in values.items()}


def comment_lines(fields: dict[str, str]) -> list[str]:
    """The inverse of `read_fields`."""
    return [
        f"# ::{key} {line}".rstrip() for key, value in fields.items() for line in value.split("\n")
    ]


def sentence_from(fields: dict[str, str]) -> Graph:
    """A graph without nodes that holds what the comments say."""
    fields = dict(fields)
    forms = fields.pop("tok", "").split()
    tokens = _exact_tokens(fields.pop("tok" + _EXACT, "null"), forms)
    for key in [key for key in fields if key + _EXACT in fields]:
        exact = _json(fields[key + _EXACT])
        if isinstance(exact, str):
            del fields[key + _EXACT]
            if _flattened(key, exact) == fields[key]:  # Otherwise the line has been edited.
                fields[key] = exact
    text = fields.pop("snt", " ".join(forms))
    if not tokens or max(token.end for token in tokens) > len(text):
        tokens = locate(forms, text)
    return Graph(tokens, text=text, framework="amr", id=fields.pop("id", None), metadata=fields)


def fields_of(graph: Graph) -> dict[str, str]:
    """The inverse of `sentence_from`."""
    values = {} if graph.id is None else {"id": graph.id}
    if graph.text or not graph.nodes or graph.tokens:
        values["snt"] = graph.text
    fields: dict[str, str] = {}
    for key, value in values.items():
        _add_field(fields, key, value)
    if graph.tokens:
        forms = [_plain_form(token.form) for token in graph.tokens]
        fields["tok"] = " ".join(forms)
        rows = _rows(graph.tokens)
        if _rows(locate(forms, graph.text)) != rows:
            fields["tok" + _EXACT] = _to_json(rows)
    for key, value in graph.metadata.items():
        if key not in SENTENCE_KEYS:
            _add_field(fields, _UNSAFE_IN_KEY.sub("_", key) or "_", value)
    return fields


def _add_field(fields: dict[str, str], key: str, value: str) -> None:
    fields[key] = _flattened(key, value)
    if fields[key] != value:
        fields[key + _EXACT] = _to_json(value)


def _flattened(key: str, value: str) -> str:
    lines = [value] if key in SENTENCE_KEYS else value.split("\n")
    flat = "\n".join(_LINE_BREAK.sub(" ", line).strip() for line in lines)
    return flat if key == "snt" else _FALSE_KEY.sub("_:", flat)


def _to_json(value: object) -> str:
    return json.dumps(value).replace("::", r":\u003a")


def _json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _plain_form(form: str) -> str:
    return "_".join(form.split()) or "_"


def _rows(tokens: list[Token]) -> list[tuple[str, int, int]]:
    return [(token.form, token.start, token.end) for token in tokens]


def _exact_tokens(text: str, forms: list[str]) -> list[Token]:
    """The tokens of `::tok-json`, unless `::tok` has been edited since."""
    rows, tokens = _json(text), []
    for row in rows if isinstance(rows, list) else ():
        match row:
            case [str(form), int(start), int(end)]:
                tokens.append(Token(form, start, end))
    return tokens if [_plain_form(token.form) for token in tokens] == forms else []


def locate(forms: list[str], text: str) -> list[Token]:
    """Tokens for `forms` in `text`, also where some are respelt, as `@-@` is for a hyphen."""
    letters, spelt = "".join(text.split()), "".join(forms)
    if letters == spelt:
        with suppress(GraphparseError):  # A form may have a space inside it in the text.
            return Graph(forms, text=text).tokens
    places = [index for index, character in enumerate(text) if not character.isspace()]
    if letters == spelt:
        found = dict(enumerate(places))
    else:
        blocks = SequenceMatcher(None, spelt, letters, len(letters) > 2000).get_matching_blocks()
        found = {a + i: places[b + i] for a, b, size in blocks for i in range(size)}
    tokens, offset = [], 0
    span: Span = (0, 0)
    for form in forms:
        matched = [found[i] for i in range(offset, offset + len(form)) if i in found]
        span = (matched[0], matched[-1] + 1) if matched else (span[1], span[1])
        tokens.append(Token(form, *span))
        offset += len(form)
    return tokens
