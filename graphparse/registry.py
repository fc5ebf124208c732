"""Finding systems, encoders, formats and metrics by name."""

import difflib
import pkgutil
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from graphparse.errors import GraphparseError

T = TypeVar("T")
Registered = TypeVar("Registered")


def suggestion(name: str, known: Iterable[str]) -> str:
    """Help for a name that is not among `known`: the nearest one, or else all of them."""
    names = sorted(known)
    nearest = difflib.get_close_matches(name.lower(), names, n=1)
    return f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(names)}"


class Registry(Generic[T]):
    """Named plug-ins of one kind.

    Built-in entries are import paths (`module` or `module:name`), so only those in use are
    imported. A script adds its own with `register`, a package with an entry point in `group`.
    """

    def __init__(self, kind: str, group: str, built_in: dict[str, str]) -> None:
        self._kind, self._group = kind, group
        self._paths = dict(built_in)
        self._entries: dict[str, Any] = {}

    def register(self, name: str) -> Callable[[Registered], Registered]:
        """A decorator that makes its class or function known as `name`."""

        def add(entry: Registered) -> Registered:
            self._entries[name] = entry
            return entry

        return add

    def names(self) -> list[str]:
        """Every name on offer."""
        from importlib.metadata import entry_points  # Slow, and built-in names do without it.

        for entry_point in entry_points(group=self._group):
            self._paths.setdefault(entry_point.name, entry_point.value)
        return sorted({*self._paths, *self._entries})

    def __getitem__(self, name: str) -> T:
        if name not in self._entries:
            if name not in self._paths and name not in (known := self.names()):
                raise GraphparseError(f"unknown {self._kind} '{name}'; {suggestion(name, known)}")
            self._entries[name] = pkgutil.resolve_name(self._paths[name])
        entry: T = self._entries[name]
        return entry
