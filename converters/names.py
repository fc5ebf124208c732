"""The formats by name, and which one a path or a framework calls for."""

import itertools
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Protocol, TextIO

from graphparse.converters import folders
from graphparse.converters.source import COMPRESSIONS, STANDARD_STREAM, AnyPath, Source
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.registry import Registry


class Format(Protocol):
    """What a format's module, or any other object registered in `formats`, provides."""

    def read(self, source: Source) -> Iterator[Graph]: ...

    def write(self, graphs: Iterable[Graph], stream: TextIO) -> None: ...


formats: Registry[Format] = Registry(
    "format",
    "graphparse.formats",
    {
        name: f"{__package__}.{name.replace('-', '_')}"
        for name in ("conllu", "ucca-xml", "penman", "sdp", "eds", "mrp", "ptb", "text", "lines")
    },
)

FOLDER_FORMAT = "ucca-xml"
_EXTENSIONS = {
    **{name: name for name in ("conllu", "penman", "sdp", "eds", "mrp", "ptb")},
    "mrg": "ptb",
    **{"conll": "conllu", "conllup": "conllu", "xml": "ucca-xml", "amr": "penman", "txt": "text"},
}
_NATIVE_FORMATS: dict[str | None, str] = {
    None: "conllu",
    "eud": "conllu",
    "ud": "conllu",
    "ucca": "ucca-xml",
    "dm": "sdp",
    "psd": "sdp",
    "eds": "eds",
    "amr": "penman",
    "const": "ptb",
    "ucca-bilexical-dag": "conllu",
    "ucca-bilexical-tree": "conllu",
    "ucca-constituency": "ptb",
}


def full_name(format: str) -> str:
    """A format's name, given that or the shorter one that people know from its files."""
    return {"xml": "ucca-xml", "amr": "penman"}.get(format, format)


def native_format(framework: str | None) -> str:
    """The format that a framework's corpora come in; MRP for one that has none of its own."""
    return _NATIVE_FORMATS.get(framework, "mrp")


def format_of(path: AnyPath) -> str:
    """The format of a file, from its extension. Folders and archives hold UCCA XML."""
    name = named_format(Path(path))
    if name is None:
        place = "standard input" if str(path) == STANDARD_STREAM else f"'{path}' from its name"
        raise GraphparseError(
            f"cannot tell the format of {place}; name one with --from or --to "
            f"(format= in Python): {', '.join(formats.names())}"
        )
    return "penman" if name == "text" and _holds_penman(Path(path)) else name


def named_format(path: Path) -> str | None:
    """The format that the path alone says, if any."""
    if path.is_dir() or folders.is_archive(path) or folders.archive_of(path):
        return FOLDER_FORMAT
    plain = path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path
    extension = plain.suffix.lower()[1:]
    if extension in _EXTENSIONS or not extension:
        return _EXTENSIONS.get(extension)
    return extension if extension in formats.names() else None


def _holds_penman(path: Path) -> bool:
    """Whether a .txt file is an AMR release, which is how all of those are named."""
    if not path.is_file():
        return False
    with closing(Source.from_path(path, encoding="latin-1").lines()) as lines:
        try:
            for _, line in itertools.islice(lines, 100):
                line = line.removeprefix("\xef\xbb\xbf").strip()
                if re.match(r"#\s*::(id|snt|tok)\s|\([a-z]{1,2}\d* / [\w-]+(\s+:|\)?$)", line):
                    return True
                if line and not line.startswith("#"):
                    break
        except GraphparseError:
            return False  # The reader will say what is wrong, knowing the encoding.
    return False
