"""One module a command, each with a function or a `typer.Typer` named `command`.

Every run imports them all, so they import what is slow inside `command`.
"""
