"""`graphparse draw`."""

from collections.abc import Iterator
from typing import Annotated

import typer

from graphparse.cli import Plugins
from graphparse.cli.options import Encoding, Framework, FromFormat, Input
from graphparse.graph import Graph


def command(
    input: Input,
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
    from_format: FromFormat = None,
    ids: Annotated[
        list[str] | None,
        typer.Option(
            "--id", help="Only this graph (its number, if it has no id). May be repeated."
        ),
    ] = None,
    framework: Framework = None,
    encoding: Encoding = None,
    plugin: Plugins = None,
) -> None:
    """Draw graphs, alone or against their gold."""
    from graphparse.converters import read
    from graphparse.drawing import draw

    def graphs(path: str) -> Iterator[Graph]:
        return read(path, from_format, framework=framework, encoding=encoding)

    draw(graphs(input), output, to_format, gold=graphs(gold) if gold else None, ids=ids or None)
