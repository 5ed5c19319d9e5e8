from typing import Annotated

import typer

from cardlex.cli.completion import complete_saved_search
from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.rows import print_result
from cardlex.cli.searching import LimitOption, print_search


def command(
    name: Annotated[
        str | None, typer.Argument(help="The search to run.", autocompletion=complete_saved_search)
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also list the other predicates, and the curated lists.")
    ] = False,
    limit: LimitOption = None,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """List the saved searches, or run one.

    Each is also a term of `cardlex search`, as in is:sweeper.

    Example: cardlex saved sweeper
    """
    if name is not None:
        print_search(f"is:{'_'.join(name.removeprefix('is:').split())}", data_dir, output, limit)
        return

    from cardlex.query.search import open_for_search

    listing = """
        select name, 'is:' || name as term, is_users as yours, description from predicates
        where is_saved_search or $everything
        union all
        select name, 'list:' || name, is_users, len(card_ids) || ' cards.' from card_lists where $everything
        order by term
    """
    with open_for_search(data_dir) as connection:
        print_result(connection.execute(listing, {"everything": everything}), output)
