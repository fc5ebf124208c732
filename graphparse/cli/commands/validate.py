"""`graphparse validate`."""

import json
import logging
from dataclasses import asdict
from typing import Annotated

import typer

from graphparse.cli import Plugins
from graphparse.cli.options import Encoding, FromFormat, Input

logger = logging.getLogger(__name__)


def command(
    input: Input,
    format: FromFormat = None,
    framework: Annotated[
        str | None,
        typer.Option("--framework", "-f", help="Whose rules apply. By default each graph's own."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON object a line.")] = False,
    encoding: Encoding = None,
    plugin: Plugins = None,
) -> None:
    """Check graphs against their framework's rules. Exits with 1 if any rule is broken."""
    from graphparse.converters import read
    from graphparse.validation import problems

    total = failed = 0
    for found in problems(read(input, format, framework=framework, encoding=encoding), framework):
        total, failed = total + 1, failed + bool(found)
        for problem in found:
            print(json.dumps(asdict(problem), ensure_ascii=False) if as_json else problem)
    logger.info("%d of %d graphs have problems", failed, total)
    if failed:
        raise typer.Exit(1)
