"""Options that several commands share."""

from typing import Annotated

import typer

Input = Annotated[str, typer.Argument(help="A file, folder or archive, or - for standard input.")]
Output = Annotated[
    str, typer.Option("--output", "-o", help="A file or folder, or - for standard output.")
]
FromFormat = Annotated[
    str | None, typer.Option("--from", help="The input's format, if its name does not say.")
]
ToFormat = Annotated[
    str | None,
    typer.Option("--to", help="The output's format; by default its name's or the framework's."),
]
Framework = Annotated[
    str | None,
    typer.Option("--framework", "-f", help="The input's framework, if its format does not say."),
]
Encoding = Annotated[str | None, typer.Option(help="The input's encoding, if not UTF-8.")]
