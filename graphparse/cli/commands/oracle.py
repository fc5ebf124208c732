"""`graphparse oracle`."""

import logging
from typing import Annotated

import typer

from graphparse.cli import Plugins
from graphparse.cli.options import Encoding, FromFormat, Input, ToFormat
from graphparse.errors import GraphparseError

logger = logging.getLogger(__name__)


def command(
    input: Input,
    framework: Annotated[
        str | None,
        typer.Option("--framework", "-f", help="The transition system; by default the input's."),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", help="Write the graphs that the actions build.")
    ] = None,
    show: Annotated[
        bool, typer.Option("--show", help="Print each step's stack, buffer and action.")
    ] = False,
    from_format: FromFormat = None,
    to_format: ToFormat = None,
    encoding: Encoding = None,
    plugin: Plugins = None,
) -> None:
    """Derive each gold graph's actions, replay them, and say which graphs come out differently."""
    from graphparse.converters import read, write
    from graphparse.transition_systems import replay

    graphs = list(read(input, from_format, framework=framework, encoding=encoding))
    built, exact, steps = [], 0, 0
    for number, result in enumerate(replay(graphs, framework), 1):
        name = result.gold.id or number
        if result.graph is None:
            raise GraphparseError(f"{input}: sentence {name}: {result.error}")
        if show:
            print(f"# {name}: {result.gold.text}\n{result}\n")
        if not result.is_exact:
            logger.warning("sentence %s is rebuilt with differences", name)
        built.append(result.graph)
        exact += result.is_exact
        steps += len(result)
    if output is not None:
        write(built, output, to_format)
    logger.info("rebuilt %d of %d graphs exactly, with %d actions", exact, len(built), steps)
