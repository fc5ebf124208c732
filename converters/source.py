"""Where a reader's input comes from: a file, compressed or not, standard input, or a string."""

from __future__ import annotations

import codecs
import io
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from graphparse.errors import FormatError, GraphparseError
from graphparse.graph import Graph

AnyPath = str | PathLike[str]

STANDARD_STREAM = "-"
BOM = "\ufeff"
PLACE = "place"
"""The key of `Graph.extra` under which a reader leaves the file and line where a graph starts."""
FRAMEWORK = "graphparse_framework"
"""The note that marks a graph written in another framework's notation."""
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")


@dataclass(frozen=True)
class Source:
    """An input. `framework` is the user's hint, for formats that do not name theirs.

    Unless `annotation` is wanted, a reader may leave out nodes, edges and tops.
    """

    name: str
    path: Path | None = None
    encoding: str | None = None
    framework: str | None = None
    content: bytes | None = None
    annotation: bool = True

    @classmethod
    def from_path(
        cls, path: AnyPath, *, encoding: str | None = None, framework: str | None = None
    ) -> Source:
        """A file, or standard input for `-`. It is UTF-8 unless `encoding` says otherwise."""
        if encoding is not None:
            try:
                io.TextIOWrapper(io.BytesIO(), encoding)
            except LookupError:
                raise GraphparseError(f"unknown encoding '{encoding}'") from None
            encoding = codecs.lookup(encoding).name
        if str(path) == STANDARD_STREAM:
            return cls("<stdin>", None, encoding, framework)
        return cls(str(path), Path(path), encoding, framework)

    @classmethod
    def from_text(cls, text: str, *, framework: str | None = None) -> Source:
        """The content of a file, already in memory."""
        return cls("<string>", None, "utf-8", framework, text.encode(errors="surrogatepass"))

    def needs_nodes(self, graph: Graph) -> bool:
        """Whether to read the nodes of `graph`. Those of a carried graph hold its sentence."""
        return self.annotation or FRAMEWORK in graph.metadata or FRAMEWORK in (graph.id or "")

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """The bytes, decompressed."""
        if self.content is not None:
            yield io.BytesIO(self.content)
        elif self.path is None:
            yield sys.stdin.buffer
        elif self.path.suffix.lower() not in COMPRESSIONS:
            with self.path.open("rb") as file:
                yield file
        else:
            from xopen import xopen

            with self.path.open("rb") as file:
                try:
                    with xopen(file, "rb", threads=0) as stream:
                        yield stream
                except GraphparseError:
                    raise
                except Exception as error:  # Each decompressor has errors of its own.
                    raise FormatError(f"damaged file: {error}", self.name) from None

    def lines(self) -> Generator[tuple[int, str], None, None]:
        """Each line with its number, without its line end or a byte order mark."""
        encoding, number = self.encoding or "utf-8", 0
        advice = "name its encoding with --encoding (encoding= in Python)"
        with self.open() as stream:
            text = io.TextIOWrapper(stream, encoding)
            try:
                for number, line in enumerate(text, 1):
                    if number == 1 and 3 * line.count("\0") >= len(line):  # As in UTF-16.
                        raise FormatError(f"not {encoding}; {advice}", self.name, number)
                    yield number, line.rstrip("\n").lstrip(BOM)
            except UnicodeError as error:
                if isinstance(error, UnicodeDecodeError):  # Decoding runs ahead of the lines.
                    number += error.object.count(b"\n", 0, error.start)
                raise FormatError(f"not {encoding}; {advice}", self.name, number + 1) from None
            finally:
                text.detach()  # Standard input is not ours to close.
