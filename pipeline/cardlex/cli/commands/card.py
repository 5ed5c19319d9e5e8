from enum import StrEnum
from typing import Annotated

import typer

from cardlex.cli.completion import complete_card_name
from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption
from cardlex.common.terminal import log


class Symbols(StrEnum):
    TEXT = "text"
    UNICODE = "unicode"


def command(
    name: Annotated[
        list[str], typer.Argument(help="The card's name, or a face's.", autocompletion=complete_card_name)
    ],
    trees: Annotated[bool, typer.Option("--trees", help="Show each line's tree.")] = False,
    implied: Annotated[
        bool, typer.Option("--implied", help="Show what its keywords and tokens mean.")
    ] = False,
    rulings: Annotated[bool, typer.Option("--rulings", help="Show its rulings.")] = False,
    printings: Annotated[bool, typer.Option("--printings", help="Show its printings.")] = False,
    symbols: Annotated[
        Symbols, typer.Option(help="Show {2}{U} as typed, or as ②💧. DIR/user/symbols.txt adds to the table.")
    ] = Symbols.TEXT,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
) -> None:
    """Show a card, with its lines coloured by the parse.

    Case, accents and punctuation do not matter. Cards that share the name are all shown.

    Example: cardlex card solemn simulacrum --trees
    """
    from cardlex.query.cardview.lookup import cards_named
    from cardlex.query.cardview.render import CardView
    from cardlex.query.cardview.symbols import load_symbols
    from cardlex.query.search import open_for_search

    table, warnings = (
        load_symbols(data_dir / "user" / "symbols.txt") if symbols is Symbols.UNICODE else ({}, [])
    )
    for warning in warnings:
        log(f"warning: {warning}")
    with open_for_search(data_dir) as connection:
        card_ids = cards_named(connection, " ".join(name))
        view = CardView(connection, table)
        for at, card_id in enumerate(card_ids, 1):
            if len(card_ids) > 1:
                print("\n" * (at > 1) + f"── {at} of {len(card_ids)} cards with this name ──")
            view.show(card_id, trees)
            if implied:
                view.show_implied(card_id)
            if rulings:
                view.show_rulings(card_id)
            if printings:
                view.show_printings(card_id)
        view.show_key()
