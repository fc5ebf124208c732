"""Downloading a UCCA corpus, and dealing its files into train, dev and test."""

import logging
import re
from collections import Counter
from pathlib import Path

from graphparse.converters import read, write
from graphparse.download.catalogue import TREEBANKS, Files, UccaCorpus
from graphparse.download.snapshot import fetch
from graphparse.download.ud import SPLITS, fetch_treebank
from graphparse.errors import GraphparseError
from graphparse.ucca import split

logger = logging.getLogger(__name__)


def fetch_corpus(mirror: str, corpus: UccaCorpus, folder: Path, scratch: Path) -> None:
    """Fill `folder` with `{passages,sentences}/{train,dev,test}/*.xml`."""
    documents = _documents(mirror, corpus.treebank, scratch) if corpus.treebank else None
    for part, files in (("passages", corpus.passages), ("sentences", corpus.sentences)):
        if files:
            wanted = re.escape(files.folder) + r"[a-z_]*[0-9][0-9-]*\.xml"
            found = fetch(mirror, corpus.repository, files.commit, wanted, folder / part)
            _deal(sorted(found, key=_numbers), files, documents)
    if not corpus.sentences:
        logger.warning(
            "this corpus is published as passages only. graphparse cuts them into sentences, "
            "which differ a little from those of the ucca toolkit: see docs/corpora.md"
        )
        for passages in (folder / "passages").iterdir():
            sentences = (sentence for passage in read(passages) for sentence in split(passage))
            write(sentences, folder / "sentences" / passages.name, "ucca-xml")


def _documents(mirror: str, code: str, scratch: Path) -> dict[str, str]:
    """The split of each review in a UD treebank."""
    treebank = TREEBANKS[code]
    splits = fetch_treebank(mirror, treebank.repository, treebank.commit, scratch / code)
    return {
        document.decode(): name
        for name, files in splits.items()
        for file in files
        for document in re.findall(rb"# newdoc id = reviews-([0-9]+)", file.read_bytes())
    }


def _deal(found: list[Path], files: Files, documents: dict[str, str] | None) -> None:
    expected = [name for name, size in zip(SPLITS, files.sizes, strict=True) for _ in range(size)]
    places = expected
    if documents is not None:
        places = [documents.get(file.stem.partition("-")[0], "") for file in found]
    if len(found) != len(expected) or Counter(places) != Counter(expected):
        raise GraphparseError(
            f"commit {files.commit} has {len(found)} XML files in '{files.folder or './'}', "
            f"which do not make the expected train, dev and test of {files.sizes}"
        )
    for file, place in zip(found, places, strict=True):
        (file.parent / place).mkdir(exist_ok=True)
        file.rename(file.parent / place / file.name)


def _numbers(file: Path) -> list[int]:
    return [int(number) for number in re.findall("[0-9]+", file.stem)]
