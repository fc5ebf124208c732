"""Fetching chosen files from a snapshot of a repository."""

import gzip
import logging
import re
import shutil
import tarfile
import zlib
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from graphparse.errors import GraphparseError

logger = logging.getLogger(__name__)

GITHUB = "https://github.com"
MAX_BYTES = 2 * 2**30
MAX_MEMBERS = 100_000
_TIMEOUT_SECONDS = 60


def fetch(mirror: str, repository: str, ref: str, wanted: str, folder: Path) -> list[Path]:
    """Save in a new `folder` the regular files whose path in the repository matches `wanted`.

    Only a file's own name is kept, and only a plain one, so nothing lands outside the folder.
    """
    url = f"{mirror.rstrip('/')}/{repository}/archive/{ref}.tar.gz"
    logger.info("downloading %s", url)
    folder.mkdir(parents=True)
    try:
        with (
            urlopen(url, timeout=_TIMEOUT_SECONDS) as response,
            _Limited(fileobj=response) as stream,
        ):
            with tarfile.open(fileobj=stream, mode="r|") as archive:
                _extract(archive, wanted, folder)
            while stream.read(2**20):  # The checksum is at the very end.
                pass
    except (OSError, EOFError, ValueError, HTTPException, tarfile.TarError, zlib.error) as error:
        raise GraphparseError(f"cannot download {url}: {error}") from None
    return sorted(folder.iterdir())


def _extract(archive: tarfile.TarFile, wanted: str, folder: Path) -> None:
    for count, member in enumerate(archive, 1):
        if count > MAX_MEMBERS:
            raise tarfile.TarError(f"it holds more than {MAX_MEMBERS:,} files")
        path = member.name.partition("/")[2]
        name = path.rpartition("/")[2]
        plain = member.isreg() and not member.issparse() and re.fullmatch(r"\w[\w.-]*", name)
        if plain and re.fullmatch(wanted, path) and (source := archive.extractfile(member)):
            with (folder / name).open("wb") as file:
                shutil.copyfileobj(source, file)


class _Limited(gzip.GzipFile):
    """A gzip stream that refuses to unpack to more than `MAX_BYTES`."""

    def read(self, size: int | None = -1) -> bytes:
        content = super().read(size)
        if self.tell() > MAX_BYTES:
            raise tarfile.TarError(f"it unpacks to more than {MAX_BYTES:,} bytes")
        return content
