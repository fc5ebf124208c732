"""Downloading a Universal Dependencies treebank."""

import lzma
import re
import shutil
from pathlib import Path

from graphparse.download.snapshot import fetch
from graphparse.errors import GraphparseError

SPLITS = ("train", "dev", "test")

# Large treebanks cut their training set into parts, such as `train-a-1`.
_DATA = re.compile(rf"(?P<code>[a-z0-9_]+)-ud-(?P<split>{'|'.join(SPLITS)})(-[\w-]+)?\.conllu")


def fetch_treebank(mirror: str, repository: str, ref: str, folder: Path) -> dict[str, list[Path]]:
    """Save a treebank's data, README and licence in `folder`; return the files of each split."""
    wanted = rf"{_DATA.pattern}|LICENSE\.txt|README\.(md|txt)"
    files = fetch(mirror, f"UniversalDependencies/{repository}", ref, wanted, folder)
    splits: dict[str, list[Path]] = {}
    for file in files:
        if match := _DATA.fullmatch(file.name):
            splits.setdefault(match["split"], []).append(file)
    if not splits:
        raise GraphparseError(f"{repository} has no CoNLL-U files at {ref}")
    return splits


def code_of(splits: dict[str, list[Path]]) -> str:
    """The treebank's short name, such as `en_ewt`."""
    return next(iter(splits.values()))[0].name.partition("-ud-")[0]


def pack(splits: dict[str, list[Path]], folder: Path) -> None:
    """Replace the data files in `folder` by one compressed file for each split."""
    for split, parts in splits.items():
        with lzma.open(folder / f"{split}.conllu.xz", "wb", preset=3) as packed:
            for part in parts:
                with part.open("rb") as file:
                    shutil.copyfileobj(file, packed)
                part.unlink()


def stated(field: str, folder: Path) -> str:
    """A field of the metadata in the treebank's README, such as `License`."""
    for readme in sorted(folder.glob("README.*")):
        text = readme.read_text(encoding="utf-8", errors="replace")
        if values := re.findall(rf"^{field}: *(.+)", text, re.MULTILINE):
            return "".join(filter(str.isprintable, values[-1]))
    return "not stated in the treebank's README"
