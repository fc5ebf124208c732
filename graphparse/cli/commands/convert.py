"""`graphparse convert`."""

from typing import Annotated

import typer

from graphparse.cli import Plugins


def command(
    input: Annotated[
        str, typer.Argument(help="A file, folder or archive, or - for standard input.")
    ],
    output: Annotated[str, typer.Argument(help="A file or folder, or - for standard output.")],
    from_format: Annotated[
        str | None, typer.Option("--from", help="The input's format, if its name does not say.")
    ] = None,
    to_format: Annotated[
        str | None,
        typer.Option("--to", help="conllu, ucca-xml, penman, sdp, eds, mrp, ptb, text or lines."),
    ] = None,
    framework: Annotated[
        str | None,
        typer.Option(
            "--framework", "-f", help="The input's framework, where its format names none."
        ),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="The input's encoding, if not UTF-8. Output is UTF-8.")
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Write nothing if anything would be lost.")
    ] = False,
    approximation: Annotated[
        str | None,
        typer.Option(
            "--as",
            help="Turn UCCA into bilexical-dag, bilexical-tree or constituency, or that into UCCA.",
        ),
    ] = None,
    split: Annotated[
        bool, typer.Option("--split", help="Cut UCCA passages into sentences.")
    ] = False,
    join: Annotated[
        bool, typer.Option("--join", help="Join UCCA sentences into passages.")
    ] = False,
    plugin: Plugins = None,
) -> None:
    """Write graphs in another notation, and report whatever it cannot hold."""
    from graphparse.converters import convert

    convert(
        input,
        output,
        from_format=from_format,
        to_format=to_format,
        framework=framework,
        encoding=encoding,
        strict=strict,
        approximation=approximation,
        split=split,
        join=join,
    )
