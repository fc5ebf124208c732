"""Writing outputs so that a failure or a kill never leaves half of one."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_SCRATCH = ".writing-"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path of the same name to write a file or folder to, then move it to `path`.

    A folder is moved whole if `path` is new. Otherwise its files replace their namesakes one by
    one, so that nothing else the user keeps there is lost.
    """
    if path.exists() and not (path.is_file() or path.is_dir()):
        yield path  # A pipe or a device, such as /dev/null, must stay what it is.
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=_SCRATCH, dir=target.parent))
    try:
        yield scratch / path.name
        _move(scratch / path.name, target)
    finally:
        shutil.rmtree(scratch)


def write_text(path: Path, text: str) -> None:
    """Replace a file with `text`, in UTF-8."""
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")


def remove_drafts(folder: Path) -> None:
    """Clear away what a killed process was writing into `folder`."""
    for scratch in list(folder.rglob(f"{_SCRATCH}*/")):
        shutil.rmtree(scratch)


def _move(draft: Path, target: Path) -> None:
    if draft.is_dir() and target.is_dir():
        for child in draft.iterdir():
            _move(child, target / child.name)
        return
    if target.is_file():
        shutil.copymode(target, draft)
    draft.replace(target)
