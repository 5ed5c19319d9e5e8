"""A deck's report as text for a person."""

import shutil
import sys
import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from cardlex.common.terminal import printable

if TYPE_CHECKING:
    from cardlex.query.deck import DeckReport

_LONGEST_BAR = 30
_BETTER_CARDS_SHOWN = 3
_REASONS_SHOWN = 2
_COLORS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colourless"}


def print_deck(deck: "DeckReport") -> None:
    _print(_opening(deck), indent="")
    sections = {
        "Mana curve": _curve(deck),
        "Coloured symbols and their sources": _colors(deck),
        "Functions": _functions(deck),
        "Pairs that work together": _pairs(deck),
        "Strictly better cards": _better(deck),
        f"Illegal in {deck.format}": _illegal(deck),
        "Unknown cards": iter(deck.unknown),
        "Not understood": _not_understood(deck),
    }
    for title, lines in sections.items():
        print(printable(f"\n{title}"))
        if not _print(lines, indent="  "):
            print("  none")


def _print(lines: Iterator[str], indent: str) -> int:
    printed = [indent + printable(line) for line in lines]
    for line in printed:
        width = shutil.get_terminal_size().columns
        is_wrapped = sys.stdout.isatty() and len(line) > width
        print(textwrap.fill(line, width, subsequent_indent=indent + "    ") if is_wrapped else line)
    return len(printed)


def _opening(deck: "DeckReport") -> Iterator[str]:
    sizes = deck.sizes
    sideboard = f", and {sizes['sideboard']:,} in the sideboard" if sizes["sideboard"] else ""
    yield f"Cards: {sizes['cards']:,}, of which {sizes['lands']:,} lands{sideboard}"
    if sizes["commanders"]:
        yield f"Commander: {' and '.join(sizes['commanders'])}"
    yield f"Format: {deck.format}" + " (a guess; name another with --legal-in)" * deck.is_format_guessed


def _curve(deck: "DeckReport") -> Iterator[str]:
    if deck.sizes["mean_mana_value"] is None:
        return
    scale = min(1, _LONGEST_BAR / max(row["creatures"] + row["others"] for row in deck.curve))
    for row in deck.curve:
        step = f"{row['mana_value']}{'+' if row is deck.curve[-1] else ' '}"
        bar = "█" * round(row["creatures"] * scale) + "░" * round(row["others"] * scale)
        yield f"{step} {row['creatures'] + row['others']:3}  {bar}".rstrip()
    yield f"█ creatures, ░ other spells; the mean mana value is {deck.sizes['mean_mana_value']:.2f}"


def _colors(deck: "DeckReport") -> Iterator[str]:
    if deck.colors:
        yield f"{'':10}  symbols  lands  other sources"
    for row in deck.colors:
        yield f"{_COLORS[row['color']]:10}  {row['symbols']:7}  {row['lands']:5}  {row['other_sources']:13}"


def _functions(deck: "DeckReport") -> Iterator[str]:
    for row in deck.functions:
        cards = (f"{card['quantity']} " * (card["quantity"] > 1) + card["name"] for card in row["cards"])
        yield f"{row['function']} ({row['quantity']}): {'; '.join(cards)}"


def _pairs(deck: "DeckReport") -> Iterator[str]:
    for row in deck.pairs:
        yield f"{row['name']} with {'; '.join(each['name'] for each in row['partners'])}"
        for each in row["partners"][:_REASONS_SHOWN]:
            yield f"    {each['why']}"


def _better(deck: "DeckReport") -> Iterator[str]:
    for name, group in groupby(deck.better, key=lambda row: row["name"]):
        rows = list(group)
        for row in rows[:_BETTER_CARDS_SHOWN]:
            yield f"{name} → {row['better']}: {row['why']}"
        if more := len(rows[_BETTER_CARDS_SHOWN:]):
            yield f'{name} → {more:,} more, which the search better:"{name}" finds'


def _illegal(deck: "DeckReport") -> Iterator[str]:
    yield from deck.size_problems
    yield from dict.fromkeys(f"{card['name']}: {card['problem']}" for card in deck.cards if card["problem"])


def _not_understood(deck: "DeckReport") -> Iterator[str]:
    lines = (f"{card['name']}: {line}" for card in deck.cards for line in card["lines_not_understood"])
    yield from dict.fromkeys(lines)
