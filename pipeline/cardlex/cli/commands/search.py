from typing import Annotated

import typer

from cardlex.cli.completion import complete_query
from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.searching import LimitOption, print_search

# A query such as "-t:creature" is not an option.
SETTINGS = {"context_settings": {"ignore_unknown_options": True}}


def command(
    query: Annotated[
        list[str] | None,
        typer.Argument(help="In Scryfall's syntax, MTQ's, or both.", autocompletion=complete_query),
    ] = None,
    where: Annotated[
        str | None, typer.Option(metavar="SQL", help="A further condition, on the columns of catalog.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Print the SQL instead of running it.")] = False,
    unread: Annotated[
        bool, typer.Option("--unread", help="Print the failed lines that could change the answer.")
    ] = False,
    limit: LimitOption = None,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """Find cards, by what is printed on them or by what their abilities do.

    Put the query in single quotes, so that the shell leaves it alone. See docs/search.md.

    Example: cardlex search 't:creature ability(trigger:enters does:draw) mv<=2'
    """
    words = query or []
    if unknown := [word for word in words if word.startswith("--") and word[2:].replace("-", "").isalpha()]:
        raise typer.BadParameter(f"there is no option {unknown[0]}.")
    if not words and where is None:
        raise typer.BadParameter("give a query, such as t:goblin.")
    if len(words) > 1 and any(" " in word and '"' not in word for word in words):
        # The shell has turned o:"draw a card" into o:draw a card, which asks for something else.
        raise typer.BadParameter("put the whole query in one pair of single quotes.")
    print_search(" ".join(words), data_dir, output, limit, where=where, explain=explain, unread=unread)
