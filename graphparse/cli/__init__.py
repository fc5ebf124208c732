"""The `graphparse` command."""

import gc
import importlib
import io
import logging
import pkgutil
import runpy
import sys
from pathlib import Path
from typing import Annotated

import typer

from graphparse.cli import commands
from graphparse.errors import GraphparseError


def _run_plugins(files: list[Path] | None) -> None:
    for file in files or ():
        sys.path.insert(0, str(file.resolve().parent))  # As Python does for a script.
        runpy.run_path(str(file), run_name=file.stem)


Plugins = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin",
        callback=_run_plugins,
        exists=True,
        dir_okay=False,
        help="Run this Python file first, for what it registers. May be repeated.",
    ),
]


def build_app() -> typer.Typer:
    """The application, with a command for each module of `commands`."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def graphparse(plugin: Plugins = None) -> None:
        """Parse text into meaning graphs, and convert, score and draw them."""

    for module in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{module.name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=module.name)
        else:
            app.command(module.name)(command)
    return app


def main() -> None:
    """Run the command line. What a user can mend ends in one line on standard error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors, newline="\n")
    # A graph is many small objects, and by default collecting them takes longer than reading them.
    gc.set_threshold(20_000)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("graphparse").setLevel(logging.INFO)
    try:
        build_app()(prog_name="graphparse")
    except (GraphparseError, OSError) as error:
        sys.exit(f"graphparse: {error}")
