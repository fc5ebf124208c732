"""Whether the reference reader of each format accepts a file."""

import io
import json
from functools import cache
from xml.etree import ElementTree

import penman
from delphin.codecs import eds
from penman.models.amr import model
from udtools import Validator


def accepts(text: str, format: str, framework: str | None) -> bool:
    """Whether the text of one graph is valid. Of SDP and MRP, only the shape is checked."""
    try:
        match format:
            case "conllu":
                validator = _validator(2 if framework in ("ud", "eud") else 1)
                return bool(validator.validate_file_handle(io.StringIO(text)).passed())
            case "penman":
                (graph,) = penman.iterdecode(text.split("\n"), model=model)
                return all(target is not None for _, _, target in graph.triples)
            case "eds":
                (graph,) = eds.loads(text)
                return all(end in graph for _, _, end in graph.edges)
            case "ucca-xml":
                from ucca import convert

                root = ElementTree.fromstring(text)
                return len(convert.from_standard(root).nodes) >= len(root.findall("layer/node"))
            case "mrp":
                return {"id", "input", "nodes", "edges"} <= json.loads(text).keys()
            case _:
                rows = [line.split("\t") for line in text.strip().split("\n")[2:]]
                return all(len(row) == 7 + sum(r[5] == "+" for r in rows) for row in rows)
    except Exception:  # Each reader refuses with errors of its own.
        return False


@cache
def _validator(level: int) -> Validator:
    return Validator(lang="ud", level=level, output=None)
