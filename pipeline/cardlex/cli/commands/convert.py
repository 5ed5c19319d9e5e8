import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log

if TYPE_CHECKING:
    from cardlex.cards.files import CardFile


class CardFormat(StrEnum):
    TEXT = "text"
    FORGE = "forge"
    MSE = "mse"
    MTGJSON = "mtgjson"


def command(
    to: Annotated[
        CardFormat | None,
        typer.Option(help="The format to write. forge is the old cards.txt of 2009, not today's scripts."),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="Cards in one of those formats, a CSV, or Forge's scripts of today."
        ),
    ] = None,
    search: Annotated[
        str | None, typer.Option(metavar="QUERY", help="Convert the results of this search, not a file.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="PATH",
            help="A new file to write, not standard output. For mse, it is a zip.",
        ),
    ] = None,
    reword: Annotated[
        bool,
        typer.Option(
            "--reword", help="Put the rules text in today's wording. --to is then text unless given."
        ),
    ] = False,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
) -> None:
    """Write cards as card text, or for Forge, Magic Set Editor or MTGJSON.

    Names each card that Forge's keywords cannot express. Exits 1 if a malformed card was left out.

    Example: cardlex convert my-set.mse-set --to text
    """
    from cardlex.cards.files.writing import as_mse_zip, convert, save

    if (file is None) == (search is None):
        raise typer.BadParameter("give either a FILE or --search QUERY.")
    if to is None and not reword:
        raise typer.BadParameter("give --to FORMAT, or --reword.")
    found = _read(file) if file else _search(search or "", data_dir)
    for problem in found.problems:
        log(str(problem))
    if not found.cards:
        raise CardlexError(
            f"{file} holds no cards that can be read." if file else "No card matches the search."
        )
    if reword:
        from cardlex.cards.learnt import learnt_by_build
        from cardlex.cards.rewording import reword_cards

        found = reword_cards(found, learnt_by_build(data_dir))
    text, notes = convert(found, to or CardFormat.TEXT)
    if output:
        save(output, as_mse_zip(text) if to is CardFormat.MSE else text.encode())
    else:
        sys.stdout.buffer.write(text.encode())  # UTF-8, whatever the locale
    for note in notes:
        log(note)
    if found.problems:
        raise typer.Exit(1)


def _read(path: Path) -> "CardFile":
    from cardlex.cards.files.reading import NotCardFileError, read_card_file
    from cardlex.cards.files.real_cards import read_mtgjson

    try:
        return read_card_file(path)
    except NotCardFileError:
        return read_mtgjson(path)


def _search(query: str, data_dir: Path) -> "CardFile":
    from cardlex.cards.files.real_cards import read_database
    from cardlex.common.database import open_database
    from cardlex.query.search import card_ids

    with open_database(data_dir) as connection:
        return read_database(connection, card_ids(connection, query))
