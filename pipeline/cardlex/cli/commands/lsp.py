from importlib.util import find_spec
from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption
from cardlex.common.errors import CardlexError


def command(
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    # Some editors add this flag to every server that they start.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> None:
    """Run the language server for card text, for an editor to talk to.

    Needs the extra `editor`. With a database, it also knows the real cards.

    Example: cardlex lsp --data-dir data
    """
    if find_spec("pygls") is None:
        raise CardlexError('The language server needs pygls: run `make setup`, or `pip install ".[editor]"`.')
    from cardlex.cards.editor.server import serve

    serve(data_dir)
