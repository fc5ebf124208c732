"""What the reader and the writer of UCCA XML agree on."""

import re
from functools import lru_cache

from graphparse.converters.escapes import PercentCode
from graphparse.graph import Graph, Node
from graphparse.ucca.units import form_type

ROOT_ID = "1.1"
TERMINAL = "Terminal"
TEXT = "exact_text"
"""The passage's `<extra>` that holds its text, where that is not the tokens with spaces."""
SUPPLIED = "supplied"
"""The passage's `<extra>` that names the attributes of tokens that the writer made up."""
REMARKS = "remarks"
"""The one `<extra>` of a unit that is annotation, and so one of the node's properties."""

VALUE_CODE = PercentCode(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NAME_CODE = PercentCode(r"[^A-Za-z0-9_.-]|^[^A-Za-z]|_(?=[0-9A-F]{2})|^x(?=mlns)")


@lru_cache(maxsize=1024)
def encode_name(name: str) -> str:
    """An attribute's name for any key: `newdoc id` is `newdoc_20id`."""
    return _NAME_CODE.encode(name).replace("%", "_") or "_"


@lru_cache(maxsize=1024)
def decode_name(name: str) -> str:
    """The inverse of `encode_name`."""
    key = _NAME_CODE.decode(re.sub(r"_(?=[0-9A-F]{2})", "%", name))
    return key if encode_name(key) == name else name


def usual_attributes(graph: Graph) -> list[dict[str, str]]:
    """For each token, the attributes that the format demands, as they are unless it says."""
    paragraph, usual = "1", []
    sizes: dict[str, int] = {}
    for token in graph.tokens:
        previous, paragraph = paragraph, token.properties.get("paragraph", paragraph)
        size = sizes[paragraph] = sizes.get(paragraph, 0) + 1
        kind = form_type(token.form)
        usual.append({"type": kind, "paragraph": previous, "paragraph_position": str(size)})
    return usual


def unit_type(node: Node) -> str:
    """What the XML calls a unit: LKG (linkage), PNCT (punctuation) or FN."""
    for edge in node.outgoing:
        if "LA" in edge.labels or "LR" in edge.labels:
            return "LKG"
    for edge in node.incoming:
        if edge.labels == ("U",) and not edge.remote:
            return "PNCT"
    return "FN"
