from itertools import islice
from typing import Annotated

import typer

from cardlex.cli.options import Format, TextFormat
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log, printable

MOST_CARDS = 5_000  # there are not many more names of some kinds


def command(
    count: Annotated[int, typer.Option(min=0, max=MOST_CARDS, help="How many cards.")] = 1,
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same cards. Without one, one is picked.")
    ] = None,
    type_line: Annotated[
        str | None, typer.Option("--type", help='A type, such as instant, aura or "Creature — Elf".')
    ] = None,
    colors: Annotated[str | None, typer.Option(help="Exactly these colours, such as ub; c for none.")] = None,
    does: Annotated[
        str | None, typer.Option(metavar="ACTION", help="An action that each card has, such as draw.")
    ] = None,
    output: Annotated[TextFormat, typer.Option("--format", help="How to print the cards.")] = TextFormat.TEXT,
) -> None:
    """Print invented cards, drawn from the grammar.

    Needs no data. Every card passes `cardlex check`, but none is claimed to be balanced.

    Example: cardlex generate --count 3 --seed 7 --type creature --colors g --does draw
    """
    import random

    from cardlex.cards.files.card_text import write_card_text
    from cardlex.cards.generating.cards import Generator
    from cardlex.cards.generating.wishes import read_wishes
    from cardlex.cli.rows import print_rows

    try:
        wishes = read_wishes(type_line, colors, does)
    except CardlexError as error:
        raise typer.BadParameter(printable(str(error))) from None
    if seed is None:
        seed = random.randrange(1_000_000)
        log(f"The seed is {seed}.")
    cards = islice(Generator(seed, wishes), count)
    if output is TextFormat.TEXT:
        for at, card in enumerate(cards):
            print("\n" * (at > 0) + write_card_text([card]), end="")
    else:
        columns = ("name", "mana_cost", "type_line", "text", "power", "toughness", "loyalty", "defense")
        rows = ([str(getattr(card.faces[0], column)) or None for column in columns] for card in cards)
        print_rows(columns, rows, Format(output))
