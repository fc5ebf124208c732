"""Downloading public corpora into the data folder."""

import re
import shutil
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

from graphparse.atomic import replacing
from graphparse.corpora import data_folder
from graphparse.download import ucca, ud
from graphparse.download.catalogue import TREEBANKS, UCCA_CORPORA
from graphparse.download.snapshot import GITHUB
from graphparse.errors import GraphparseError
from graphparse.registry import suggestion

__all__ = ["TREEBANKS", "UCCA_CORPORA", "Download", "download", "place_of"]


@dataclass(frozen=True)
class Download:
    """Where a corpus was put, and the terms that come with it."""

    path: Path
    licence: str
    credit: str


def place_of(name: str) -> Path:
    """Where the UCCA corpus or the UD treebank with this short name belongs."""
    return data_folder() / (f"ucca/{name}.tar.xz" if name in UCCA_CORPORA else f"ud/{name}")


def download(
    name: str, *, release: str | None = None, force: bool = False, mirror: str | None = None
) -> Download:
    """Fetch a listed corpus, or any UD treebank by its repository's name (`UD_Irish-IDT`).

    `release` is a UD release such as `2.15`. A copy that is already there is replaced only if
    `force`. `mirror` is a server with the same addresses as GitHub.
    """
    short = name.lower().removeprefix("ucca/").removeprefix("ud/")
    known = {treebank.repository.lower(): code for code, treebank in TREEBANKS.items()}
    short = known.get(short, short)
    if short in UCCA_CORPORA or short in TREEBANKS:
        _refuse_to_replace(place_of(short), force)
    elif not re.fullmatch(r"UD_[\w-]+", name, re.ASCII):
        raise GraphparseError(
            f"no corpus named '{name}' (any UD treebank also goes by its repository's name, as in "
            f"UD_Irish-IDT); {suggestion(name, [*UCCA_CORPORA, *TREEBANKS])}"
        )
    if release is not None and short in UCCA_CORPORA:
        raise GraphparseError(f"{short} comes in one version; only UD treebanks take a release")
    with tempfile.TemporaryDirectory(prefix="graphparse-") as scratch:
        if short in UCCA_CORPORA:
            return _ucca(short, mirror or GITHUB, Path(scratch))
        treebank = short if short in TREEBANKS else name
        return _treebank(treebank, release, force, mirror or GITHUB, Path(scratch, "treebank"))


def _treebank(name: str, release: str | None, force: bool, mirror: str, folder: Path) -> Download:
    listed = TREEBANKS.get(name)
    repository, ref = (listed.repository, listed.commit) if listed else (name, "master")
    splits = ud.fetch_treebank(
        mirror, repository, ref if release is None else _tag(release), folder
    )
    target = place_of(name if listed else ud.code_of(splits))
    _refuse_to_replace(target, force)
    ud.pack(splits, folder)
    with replacing(target) as draft:
        shutil.copytree(folder, draft)
    for split in set(ud.SPLITS) - set(splits):  # Releases must not mix.
        (target / f"{split}.conllu.xz").unlink(missing_ok=True)
    return Download(target, ud.stated("License", folder), ud.stated("Contributors", folder))


def _ucca(name: str, mirror: str, scratch: Path) -> Download:
    corpus = UCCA_CORPORA[name]
    ucca.fetch_corpus(mirror, corpus, scratch / name, scratch)
    with replacing(place_of(name)) as draft, tarfile.open(draft, "w:xz", preset=3) as archive:
        archive.add(scratch / name, name)
    credit = f"the UCCA project, Hebrew University of Jerusalem; {corpus.credit}"
    return Download(place_of(name), corpus.licence, credit)


def _tag(release: str) -> str:
    if not (match := re.fullmatch(r"[rv]?([0-9]+\.[0-9]+)", release)):
        raise GraphparseError(f"'{release}' is not a UD release, such as 2.15")
    return f"refs/tags/r{match[1]}"


def _refuse_to_replace(target: Path, force: bool) -> None:
    if target.exists() and not force:
        raise GraphparseError(f"{target} is already there; --force (force=True) replaces it")
