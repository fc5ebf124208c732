"""Whether every CoNLL-U and UCCA XML corpus comes back unchanged from reading and writing.

Usage: python experiments/round_trips.py
"""

from pathlib import Path

from lxml import etree

import graphparse
from graphparse.converters import Source, folders
from graphparse.corpora import locate


def content(source: Source) -> bytes:
    with source.open() as stream:
        return stream.read()


def canonical(xml: bytes) -> bytes:
    """The elements and attributes, without indentation or the order of attributes."""
    root = etree.fromstring(xml, etree.XMLParser(remove_blank_text=True))
    return etree.tostring(root, method="c14n")


def conllu_is_kept(path: Path) -> bool:
    written = graphparse.dumps(graphparse.read(path), "conllu")
    return written.encode() == content(Source.from_path(path))


def xml_is_kept(source: Source) -> bool:
    original = content(source)
    written = graphparse.dumps(graphparse.loads(original.decode(), "ucca-xml"), "ucca-xml")
    return canonical(written.encode()) == canonical(original)


def main() -> None:
    print("| corpus | files | unchanged |\n|---|---|---|")
    kept = [conllu_is_kept(path) for path in locate("ud").glob("*/*.conllu.xz")]
    print(f"| `ud/*`, byte for byte | {len(kept)} | {sum(kept)} |")
    for archive in sorted(locate("ucca").glob("*.tar.xz")):
        kept = [xml_is_kept(file) for file in folders.files(Source.from_path(archive), ".xml")]
        print(f"| `ucca/{archive.name}`, as canonical XML | {len(kept)} | {sum(kept)} |")


if __name__ == "__main__":
    main()
