from pathlib import Path
from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.common.terminal import log


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The decklist; - is standard input.")],
    legal_in: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="The deck's format, such as modern. Without it, it is guessed."),
    ] = None,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """Report on a deck: its curve, its mana, what its cards are for, and what would be better.

    As CSV or JSON it gives a row for each card. See docs/decks.md.

    Example: cardlex deck my-deck.txt --legal-in modern
    """
    from cardlex.cli.deck_text import print_deck
    from cardlex.cli.lists import read_list, warn_of_unknown_names
    from cardlex.cli.rows import print_rows
    from cardlex.query.deck import report_on_deck
    from cardlex.query.search import open_for_search

    entries, place = read_list(file)
    with open_for_search(data_dir) as connection:
        deck = report_on_deck(connection, entries, place, legal_in, compares_cards=output is Format.TABLE)
    for note in deck.notes:
        log(f"note: {note}")
    if output is Format.TABLE:
        print_deck(deck)
    else:
        warn_of_unknown_names(place, deck.unknown)
        print_rows(list(deck.cards[0]), (list(card.values()) for card in deck.cards), output)
