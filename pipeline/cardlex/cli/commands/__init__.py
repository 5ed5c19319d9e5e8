"""One module per command, named as the command is.

A module defines `command`, a typer function whose docstring ends with an example, and may define `SETTINGS`,
which are passed to `Typer.command`. `cardlex --help` imports them all, so import what is slow to load inside
the function. Run `make docs` after a change.
"""
