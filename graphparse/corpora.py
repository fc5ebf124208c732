"""Finding corpora on disk."""

import os
from pathlib import Path

from graphparse.errors import GraphparseError


def data_folder() -> Path:
    """Where corpora are kept: `$GRAPHPARSE_DATA`, or else `~/graphparse_data`."""
    return Path(os.environ.get("GRAPHPARSE_DATA") or "~/graphparse_data").expanduser()


def locate(path: str | Path) -> Path:
    """The corpus at `path` as given or, failing that, under `data_folder()`.

    The path may run through an archive, as `ucca/en-wiki.tar.xz/en-wiki/sentences/train` does.
    What lies inside the archive is checked only when it is read.
    """
    given = Path(path).expanduser()
    places = dict.fromkeys([given, data_folder() / given])
    for place in places:
        if place.exists() or any(parent.is_file() for parent in place.parents):
            return place
    raise GraphparseError(
        f"no corpus at {' or '.join(str(place.absolute()) for place in places)}: check the path, "
        "set GRAPHPARSE_DATA to the folder of your corpora, or fetch it with `graphparse data get`"
    )
