"""`graphparse train`."""

from pathlib import Path
from typing import Annotated

import typer

from graphparse.cli import Plugins


def command(
    experiment: Annotated[Path, typer.Argument(help="The experiment's YAML file.")],
    overrides: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="Keys to replace, such as epochs=3."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="The run's folder; by default runs/ and the YAML's name."
        ),
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue a stopped run.")] = False,
    plugin: Plugins = None,
) -> None:
    """Train a parser. The run's folder then loads as a model."""
    from graphparse.training import train_with
    from graphparse.training.experiment import parse_override

    train_with(experiment, dict(map(parse_override, overrides or ())), output, resume)
