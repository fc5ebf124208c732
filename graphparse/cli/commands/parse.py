"""`graphparse parse`."""

from pathlib import Path
from typing import Annotated

import typer

from graphparse.cli import Plugins
from graphparse.cli.options import Encoding, FromFormat, Output, ToFormat
from graphparse.errors import GraphparseError


def command(
    input: Annotated[
        str | None, typer.Argument(help="A file, folder or archive, or - for standard input.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Parse this text instead of a file.")] = None,
    framework: Annotated[
        str | None,
        typer.Option("--framework", "-f", help="What to parse into; by default the model's own."),
    ] = None,
    model: Annotated[
        str | None, typer.Option("--model", "-m", help="A model folder or a hub id.")
    ] = None,
    output: Output = "-",
    from_format: FromFormat = None,
    to_format: ToFormat = None,
    encoding: Encoding = None,
    device: Annotated[str, typer.Option(help="auto, cpu, cuda, cuda:1, ...")] = "auto",
    precision: Annotated[str, typer.Option(help="fp32, bf16, fp16 or auto.")] = "fp32",
    threads: Annotated[int | None, typer.Option(min=1, help="CPU threads to use.")] = None,
    batch_size: Annotated[int, typer.Option(min=1, help="Sentences parsed together.")] = 1024,
    plugin: Plugins = None,
) -> None:
    """Parse text, or the sentences of an annotated file, into graphs."""
    from graphparse.converters import format_of, loads, native_format, read, write

    if input is not None and text is None:
        format = from_format or format_of(input)
        items = read(input, format, framework=framework, encoding=encoding)
    elif input is None and text is not None:
        format = from_format or "text"
        items = iter(loads(_decoded(text), format, framework=framework))
    else:
        raise GraphparseError("give either an input file or --text")
    from graphparse.parsing import load
    from graphparse.transition_systems.system import BUILT_IN

    parser = load(model, device=device, precision=precision, threads=threads, batch_size=batch_size)
    if format == "text":
        split = parser.model.tokenizers[parser.frameworks[0]].split
        items = (sentence for paragraph in items for sentence in split(paragraph.text))
    graphs = parser.parse_many(items, framework)
    chosen = (framework or parser.frameworks[0]).lower()
    if to_format is None and chosen in BUILT_IN and not Path(output).suffix:
        to_format = native_format(chosen)  # An empty input has no graph to tell it from.
    write(graphs, output, to_format)


def _decoded(argument: str) -> str:
    """An argument with the bytes that the locale could not decode taken as UTF-8."""
    try:
        return argument.encode("utf-8", "surrogateescape").decode("utf-8")
    except UnicodeError as error:
        raise GraphparseError("--text is neither UTF-8 nor in the locale's encoding") from error
