"""`graphparse stats`."""

import json
from typing import Annotated

import typer

from graphparse.cli import Plugins
from graphparse.cli.options import Encoding, Framework, FromFormat


def command(
    inputs: Annotated[
        list[str], typer.Argument(help="Files, folders or archives; - for standard input.")
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON, with shares from 0 to 1.")
    ] = False,
    format: FromFormat = None,
    framework: Framework = None,
    encoding: Encoding = None,
    plugin: Plugins = None,
) -> None:
    """Count tokens, nodes and edges, and the discontinuous, re-entrant, implicit and remote."""
    from graphparse.statistics import statistics

    found = {p: statistics(p, format, framework=framework, encoding=encoding) for p in inputs}
    if as_json:
        rows = [{"input": path, **totals.to_dict()} for path, totals in found.items()]
        print(json.dumps(rows, indent=2, ensure_ascii=False))
    else:
        print(*(f"{path}\n{totals}" for path, totals in found.items()), sep="\n\n")
