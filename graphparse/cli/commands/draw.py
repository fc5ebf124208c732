"""`graphparse draw`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from graphparse.cli import Plugins
from graphparse.graph import Graph


def command(
    input: Annotated[str, typer.Argument(help="A file or folder, or - for standard input.")],
    output: Annotated[
        str, typer.Option("--output", "-o", help="The file to write. By default standard output.")
    ] = "-",
    gold: Annotated[
        str | None, typer.Option(help="Draw these graphs above INPUT's, and mark the differences.")
    ] = None,
    to_format: Annotated[
        str | None,
        typer.Option("--to", help="svg, html, tikz, tex, dot or text. By default the extension."),
    ] = None,
    from_format: Annotated[
        str | None, typer.Option("--from", help="The inputs' format. By default from their names.")
    ] = None,
    ids: Annotated[
        list[str] | None,
        typer.Option(
            "--id", help="Only this graph (its number, if it has no id). May be repeated."
        ),
    ] = None,
    framework: Annotated[
        str | None, typer.Option("--framework", "-f", help="For files that do not state theirs.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="The inputs' encoding, if not UTF-8.")
    ] = None,
    plugin: Plugins = None,
) -> None:
    """Draw graphs, alone or against their gold."""
    from graphparse.converters import read
    from graphparse.drawing import draw

    def graphs(path: str) -> Iterator[Graph]:
        return read(path, from_format, framework=framework, encoding=encoding)

    draw(graphs(input), output, to_format, gold=graphs(gold) if gold else None, ids=ids or None)
