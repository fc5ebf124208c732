"""`graphparse data`."""

from typing import Annotated

import typer

command = typer.Typer(no_args_is_help=True, help="Download public corpora into $GRAPHPARSE_DATA.")


@command.command()
def get(
    name: Annotated[
        str, typer.Argument(help="A name from `data list`, or a UD repository: UD_Irish-IDT.")
    ],
    release: Annotated[str | None, typer.Option(help="A UD release, such as 2.15.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the copy on disk.")] = False,
    mirror: Annotated[
        str | None, typer.Option(help="The URL of a server to use in place of GitHub.")
    ] = None,
) -> None:
    """Download a UD treebank or a UCCA corpus, and print its licence and credit."""
    from graphparse.download import download

    result = download(name, release=release, force=force, mirror=mirror)
    print(f"Saved: {result.path}\nLicence: {result.licence}\nCredit: {result.credit}")


@command.command("list")
def list_corpora() -> None:
    """List the corpora that `data get` knows by a short name."""
    from graphparse.download import TREEBANKS, UCCA_CORPORA, place_of

    for kind, corpora in (("UCCA", UCCA_CORPORA), ("UD", TREEBANKS)):
        for name, corpus in corpora.items():
            place = place_of(name) if place_of(name).exists() else "not downloaded"
            print(f"{name:15}{kind:6}{corpus.licence:17}{place}")
