"""Reading and writing graphs in every format."""

import io
import itertools
import logging
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Protocol, TextIO

from graphparse.atomic import replacing
from graphparse.converters import folders
from graphparse.converters.source import COMPRESSIONS, STANDARD_STREAM, AnyPath, Source
from graphparse.errors import GraphparseError
from graphparse.graph import Graph
from graphparse.registry import Registry

logger = logging.getLogger(__name__)


class Format(Protocol):
    """What a format's module, or any other object registered in `formats`, provides."""

    def read(self, source: Source) -> Iterator[Graph]: ...

    def write(self, graphs: Iterable[Graph], stream: TextIO) -> None: ...


formats: Registry[Format] = Registry(
    "format",
    "graphparse.formats",
    {
        name: f"{__name__}.{name.replace('-', '_')}"
        for name in ("conllu", "ucca-xml", "penman", "sdp", "eds", "mrp", "text", "lines")
    },
)

_FOLDER_FORMAT = "ucca-xml"
_EXTENSIONS = {
    **{name: name for name in ("conllu", "penman", "sdp", "eds", "mrp")},
    **{"conll": "conllu", "conllup": "conllu", "xml": "ucca-xml", "amr": "penman", "txt": "text"},
}
_NATIVE_FORMATS = {
    **dict.fromkeys([None, "eud", "ud"], "conllu"),
    **dict.fromkeys(["dm", "psd"], "sdp"),
    **{"ucca": "ucca-xml", "eds": "eds", "amr": "penman"},
}


def native_format(framework: str | None) -> str:
    """The format that a framework's corpora come in; MRP for one that has none of its own."""
    return _NATIVE_FORMATS.get(framework, "mrp")


def format_of(path: AnyPath) -> str:
    """The format of a file, from its extension. Folders and archives hold UCCA XML."""
    name = _named_format(Path(path))
    if name is None:
        place = "standard input" if str(path) == STANDARD_STREAM else f"'{path}' from its name"
        raise GraphparseError(
            f"cannot tell the format of {place}; name one with --from or --to "
            f"(format= in Python): {', '.join(formats.names())}"
        )
    return "penman" if name == "text" and _holds_penman(Path(path)) else name


def read(
    path: AnyPath,
    format: str | None = None,
    *,
    framework: str | None = None,
    encoding: str | None = None,
) -> Iterator[Graph]:
    """The graphs of a file, a folder, an archive or standard input (`-`), read as needed.

    `framework` is for formats that do not name theirs: it tells PSD from DM.
    """
    source = Source.from_path(path, encoding=encoding, framework=framework)
    if source.path is not None and not folders.archive_of(source.path):
        source.path.stat()  # A missing file is reported now, not at the first graph.
    return _format(format or format_of(path)).read(source)


def loads(text: str, format: str, *, framework: str | None = None) -> list[Graph]:
    """The graphs written in a string."""
    return list(_format(format).read(Source.from_text(text, framework=framework)))


def write(graphs: Graph | Iterable[Graph], path: AnyPath, format: str | None = None) -> None:
    """Write graphs to a file, a folder, an archive or standard output (`-`): all or nothing.

    Where neither `format` nor an extension says, the format is the first graph's own.
    """
    target = Path(path)
    pending = iter([graphs] if isinstance(graphs, Graph) else graphs)
    if format is None and target.suffix and not _named_format(target):
        format_of(path)
    format = format or _named_format(target)
    if format is None:
        first = list(itertools.islice(pending, 1))
        format = native_format(first[0].framework if first else None)
        pending = itertools.chain(first, pending)
    writer = _format(format)
    if str(path) != STANDARD_STREAM and _is_collection(target, format):
        _write_collection(pending, target, writer)
    else:
        with _output(path) as stream:
            writer.write(pending, stream)


def dumps(graphs: Graph | Iterable[Graph], format: str) -> str:
    """The text of a file that holds the graphs."""
    stream = io.StringIO()
    _format(format).write([graphs] if isinstance(graphs, Graph) else graphs, stream)
    return stream.getvalue()


def convert(
    src: AnyPath,
    dst: AnyPath,
    *,
    from_format: str | None = None,
    to_format: str | None = None,
    framework: str | None = None,
    encoding: str | None = None,
) -> None:
    """Write the graphs of `src` to `dst`, in another notation."""
    write(read(src, from_format, framework=framework, encoding=encoding), dst, to_format)


def _format(name: str) -> Format:
    return formats[name]


def _named_format(path: Path) -> str | None:
    if path.is_dir() or folders.is_archive(path) or folders.archive_of(path):
        return _FOLDER_FORMAT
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


def _is_collection(path: Path, format: str) -> bool:
    """Whether `path` is to hold one file for each graph."""
    if format == _FOLDER_FORMAT:
        return path.is_dir() or folders.is_archive(path) or not (path.suffix or path.exists())
    if path.is_dir() or folders.is_archive(path):
        raise GraphparseError(f"{path}: {format} is written to a file, not a folder or archive")
    return False


def _write_collection(graphs: Iterable[Graph], path: Path, writer: Format) -> None:
    def content(graph: Graph) -> str:
        stream = io.StringIO()
        writer.write([graph], stream)
        return stream.getvalue()

    contents = ((graph.id, content(graph)) for graph in graphs)
    with replacing(path) as draft:
        if folders.is_archive(path) and not path.is_dir():
            folders.write_files(contents, draft.with_name("files"), ".xml")
            folders.pack(draft.with_name("files"), draft)
            return
        written = folders.write_files(contents, draft, ".xml")
    if others := sum(file.name not in written for file in path.glob("*.xml")):
        logger.warning("%s also holds %d XML files from before, which were kept", path, others)


@contextmanager
def _output(path: AnyPath) -> Iterator[TextIO]:
    """A UTF-8 stream whose content reaches `path` only if the block succeeds."""
    if str(path) == STANDARD_STREAM:
        with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
            yield spool
            spool.seek(0)
            sys.stdout.flush()
            if hasattr(sys.stdout, "buffer"):
                shutil.copyfileobj(spool.buffer, sys.stdout.buffer)
            else:  # A notebook's output takes only text.
                shutil.copyfileobj(spool, sys.stdout)
            sys.stdout.flush()
        return
    from xopen import xopen

    suffix = Path(path).suffix.lower()
    compression = suffix[1:] if suffix in COMPRESSIONS else None
    with (
        replacing(Path(path)) as draft,
        xopen(draft, "wt", threads=0, newline="\n", format=compression) as stream,
    ):
        yield stream
