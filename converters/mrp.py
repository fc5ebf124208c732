"""The JSON lines of the shared tasks on Meaning Representation Parsing, for any framework."""

import json
from collections.abc import Iterable, Iterator
from typing import TextIO

from graphparse.converters.mrp_reader import graph_from
from graphparse.converters.mrp_writer import record_of
from graphparse.converters.source import Source
from graphparse.errors import FormatError, GraphparseError
from graphparse.graph import Graph


def read(source: Source) -> Iterator[Graph]:
    """The graph on each line, in the shape that its framework's own format gives."""
    for number, line in source.lines():
        if not line.strip():
            continue
        try:
            graph = graph_from(json.loads(line), source.framework)
        except ValueError as error:
            detail = str(error).replace("line 1 ", "")
            cause = f"expected one JSON object a line: {detail}"
            raise FormatError(cause, source.name, number) from None
        except RecursionError:
            raise FormatError("the JSON nests too deeply", source.name, number) from None
        except GraphparseError as error:
            raise FormatError(str(error), source.name, number) from None
        yield graph


def write(graphs: Iterable[Graph], stream: TextIO) -> None:
    """Write a line for each graph, which reads back equal to it."""
    for number, graph in enumerate(graphs, 1):
        stream.write(json.dumps(record_of(graph, str(number)), ensure_ascii=False) + "\n")
