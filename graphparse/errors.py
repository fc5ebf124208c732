"""The errors that graphparse raises for bad input, as opposed to its own bugs."""


class GraphparseError(Exception):
    """Something a user can mend. The message is one line that names the cause."""


class FormatError(GraphparseError):
    """A file that cannot be read, with the place where reading stopped."""

    def __init__(self, cause: str, file: str, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"
