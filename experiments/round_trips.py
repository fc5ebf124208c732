"""Whether every corpus comes back unchanged from reading and writing its own format.

Usage: python experiments/round_trips.py [ud] [ucca] [sdp] [eds] [amr] [mrp]    (by default all)
"""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from lxml import etree

import graphparse
from graphparse.converters import Source, folders, format_of
from graphparse.corpora import locate


def content(source: Source) -> bytes:
    with source.open() as stream:
        return stream.read()


def canonical(xml: bytes) -> bytes:
    """The elements and attributes, without indentation or the order of attributes."""
    root = etree.fromstring(xml, etree.XMLParser(remove_blank_text=True))
    return etree.tostring(root, method="c14n")


def text_of(path: Path) -> str:
    return content(Source.from_path(path)).decode()


def rewritten(path: Path) -> str:
    return graphparse.dumps(graphparse.read(path), format_of(path))


def bytes_are_kept(path: Path) -> bool:
    return rewritten(path) == text_of(path)


def lines(text: str) -> list[str]:
    """The lines that are not blank, without the space around them."""
    return [line.strip() for line in text.split("\n") if line.strip()]


def lines_are_kept(path: Path) -> bool:
    return lines(rewritten(path)) == lines(text_of(path))


def json_is_kept(path: Path) -> bool:
    def records(text: str) -> list[dict]:
        found = [json.loads(line) for line in text.split("\n") if line]
        for record in found:
            record["edges"] = sorted(json.dumps(e, sort_keys=True) for e in record.get("edges", ()))
        return found

    return records(rewritten(path)) == records(text_of(path))


def eds_is_kept(path: Path) -> bool:
    def sentences(file: Path) -> list[tuple[str | None, str]]:
        return [(graph.id, graph.text) for graph in graphparse.read(file)]

    with tempfile.TemporaryDirectory() as folder:
        graphparse.convert(path, copy := Path(folder, "copy.eds"))
        return lines(text_of(copy)) == lines(text_of(path)) and sentences(copy) == sentences(path)


FILES: dict[str, tuple[str, str, Callable[[Path], bool]]] = {
    "ud": ("*.conllu.xz", "byte for byte", bytes_are_kept),
    "sdp": ("*.sdp.xz", "byte for byte", bytes_are_kept),
    "eds": ("*.eds.xz", "line for line, with their sentences", eds_is_kept),
    "amr": ("*.txt.xz", "line for line", lines_are_kept),
    "mrp": ("*.mrp.xz", "as JSON, the order of edges aside", json_is_kept),
}


def xml_is_kept(source: Source) -> bool:
    original = content(source)
    written = graphparse.dumps(graphparse.loads(original.decode(), "ucca-xml"), "ucca-xml")
    return canonical(written.encode()) == canonical(original)


def main() -> None:
    print("| corpus | files | unchanged |\n|---|---|---|")
    chosen = sys.argv[1:] or [*FILES, "ucca"]
    for name, (pattern, how, is_kept) in FILES.items():
        if name in chosen:
            kept = {path: is_kept(path) for path in sorted(locate(name).rglob(pattern))}
            print(f"| `{name}/*`, {how} | {len(kept)} | {sum(kept.values())} |", flush=True)
            for path in (path for path in kept if not kept[path]):
                print(f"changed: {path}", file=sys.stderr)
    for archive in sorted(locate("ucca").glob("*.tar.xz")) if "ucca" in chosen else ():
        kept = [xml_is_kept(file) for file in folders.files(Source.from_path(archive), ".xml")]
        print(f"| `ucca/{archive.name}`, as canonical XML | {len(kept)} | {sum(kept)} |")


if __name__ == "__main__":
    main()
