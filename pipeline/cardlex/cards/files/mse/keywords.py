"""The `keyword:` blocks of a set, in which its designer declares keywords of their own."""

import re
from collections.abc import Iterator, Sequence

from cardlex.cards.files import mana
from cardlex.cards.files.cards import Keyword, MalformedCardError
from cardlex.cards.files.mse.entries import Entry
from cardlex.cards.files.mse.markup import escaped, marked_up, read_value
from cardlex.syntax.mana import SYMBOL

_PARAMETER = re.compile(r"<atom-param>([^<]*)</atom-param>")
# {param1}, or a function that only spells it, as in {english_number_a(param1)}.
_USE = re.compile(r"\{\s*(?:\w+\(\s*)*param([1-9])(?:\.value)?(?:\s*\))*\s*\}")
_SYMBOLS_IN_BRACKETS = re.compile(r"\[([0-9A-Z/]+)\]")
_PARAMETER_AS_SYMBOL = re.compile(r"<sym(?:-auto)?>(\[[a-z][^\[\]]*\])</sym(?:-auto)?>")


def read_keyword(entry: Entry) -> Keyword | None:
    """None for the empty block that the editor leaves when a keyword is added and never filled in."""
    values = {each.key: each.value for each in entry.fields}
    parameters: list[str] = []

    def plain(text: str) -> str:
        return read_value(Entry("", entry.place, [(entry.place, text)]))

    def declare(match: re.Match[str]) -> str:
        parameters.append(Keyword.parameter_name(match[1].strip().lower(), parameters))
        return f"[{parameters[-1]}]"

    def refer(match: re.Match[str]) -> str:
        return f"[{parameters[int(match[1]) - 1]}]" if int(match[1]) <= len(parameters) else match[0]

    def as_symbol(match: re.Match[str]) -> str:
        return f"{{{match[1]}}}" if match[1].startswith("[number") else match[1]

    wording = plain(_PARAMETER.sub(declare, values.get("match", "")))
    reminder = _SYMBOLS_IN_BRACKETS.sub(lambda run: mana.from_mse(run[1]), values.get("reminder", ""))
    reminder = _USE.sub(refer, re.sub(r"\[(\{[^{}]*\})\]", r"<sym>\1</sym>", reminder))
    reminder = plain(_PARAMETER_AS_SYMBOL.sub(as_symbol, reminder))
    name = plain(values.get("keyword", "")) or re.sub(r"\[.*?\]", "", wording).strip(" —-")
    if not name and reminder:
        raise MalformedCardError(entry.place, "a keyword has no name")
    if reminder.startswith("(") and reminder.endswith(")"):
        reminder = reminder[1:-1]
    return Keyword(name, wording or name, reminder, tuple(parameters), entry.place) if name else None


def keyword_fields(keyword: Keyword) -> Iterator[tuple[str, Sequence[str]]]:
    wording = escaped(keyword.wording)
    # Braces hold script in a reminder, so its symbols go in tags.
    reminder = SYMBOL.sub(
        lambda symbol: symbol[0] if symbol[1].islower() else marked_up(symbol[0]), escaped(keyword.reminder)
    )
    for number, name in enumerate(keyword.parameters, 1):
        wording = wording.replace(f"[{name}]", f"<atom-param>{name.rstrip('0123456789 ')}</atom-param>")
        reminder = reminder.replace(f"{{[{name}]}}", f"<sym>[{name}]</sym>")
        reminder = reminder.replace(f"[{name}]", f"{{param{number}}}")
    yield from (("keyword", [escaped(keyword.name)]), ("match", [wording]), ("reminder", [reminder]))
    yield "mode", ["custom"]
