"""`graphparse report`."""

import json
from pathlib import Path
from typing import Annotated

import typer


def command(
    runs: Annotated[list[Path], typer.Argument(help="Folders made by `graphparse train`.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, from 0 to 1.")] = False,
) -> None:
    """Tabulate the scores of runs, with means and standard deviations over seeds."""
    from graphparse.training.report import report, to_table

    rows = report(runs)
    print(json.dumps(rows, indent=2) if as_json else to_table(rows))
