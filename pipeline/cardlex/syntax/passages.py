"""Reads a face's whole text. Some lines belong together, such as a header and its modes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from cardlex.engine import Node
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.kinds import ABILITY_KINDS
from cardlex.syntax.mana import SYMBOL_RUN
from cardlex.syntax.reader import Reading, Request, read_lines

_MODE = re.compile(r"•|\+ \{|(?:\{P\})+ —")
_ROW = re.compile(r"\d+(?:[—–-]\d+|\+| or \w+)? \|")
_BAND = re.compile(rf"LEVEL \d|{SYMBOL_RUN.pattern}: Level \d|\d+\+ \|")
_ROLL = re.compile(r"\b[Rr]olls?\b")


class Ability(Struct):
    """An ability and the lines that make it up, by their index in the passage."""

    node: Node
    line: int
    modes: list[tuple[int, Node]] = []
    header: int = 0  # the line above the modes, from which they are numbered
    is_complete: bool = True
    min_level: int | None = None
    max_level: int | None = None


class Passage(Struct):
    readings: list[Reading]
    abilities: list[Ability]
    inferred: set[int]  # the lines whose kind is a guess


def split_lines(text: str) -> list[str]:
    return [line for line in re.split(r"\r\n?|\n", text) if line.strip()]


def _with_parts(lines: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is a mode or a row of the header above it."""
    header = ""
    for line in lines:
        is_part = bool(header and (_MODE.match(line) or (_ROW.match(line) and _ROLL.search(header))))
        yield line, is_part
        header = header if is_part else line


def split_passages(text: str) -> list[list[str]]:
    """Groups of lines that can be read without the others."""
    passages: list[list[str]] = []
    for line, is_part in _with_parts(split_lines(text)):
        if is_part or (passages and _BAND.match(passages[-1][0]) and not _BAND.match(line)):
            passages[-1].append(line)
        else:
            passages.append([line])
    return passages


def read_text(grammar: OracleGrammar, text: str, context: Context) -> list[Reading]:
    """A reading for each line of a face's text that is not blank."""
    return [each for lines in split_passages(text) for each in read_passage(grammar, lines, context).readings]


def read_passage(grammar: OracleGrammar, lines: list[str], context: Context) -> Passage:
    return read_passages(grammar, [(lines, context)])[0]


def read_passages(grammar: OracleGrammar, passages: Sequence[tuple[list[str], Context]]) -> list[Passage]:
    readings = iter(read_lines(grammar, [each for passage in passages for each in _requests(*passage)]))
    return [_assembled(list(islice(readings, len(lines))), context) for lines, context in passages]


def _requests(lines: list[str], context: Context) -> Iterator[Request]:
    for line, is_part in _with_parts(lines):
        yield Request(line, context, "result_line" if is_part and _ROW.match(line) else "line")


def _assembled(readings: list[Reading], context: Context) -> Passage:
    passage = Passage(readings, [], set())
    header = 0
    for index, (_, is_part) in enumerate(_with_parts(each.text for each in readings)):
        reading = readings[index]
        if reading.status == "failed":
            passage.inferred.add(index)
        if is_part or (reading.tree and reading.kind is None):
            _add_mode(passage, index, header, context)
            continue
        header = index
        nodes = reading.tree.children("ability") if reading.tree else []
        passage.abilities += [Ability(node, index) for node in nodes if node.type in ABILITY_KINDS]
    _set_levels(passage)
    return passage


def _add_mode(passage: Passage, index: int, header: int, context: Context) -> None:
    reading, above = passage.readings[index], passage.readings[header]
    last = passage.abilities[-1] if passage.abilities else None
    if last is None or last.line < header or last.node.type == "keyword":
        # The header failed, is missing, or is a keyword such as spree: the modes stand by themselves.
        kind = (
            above.kind
            if above.kind not in (None, "keyword")
            else "spell"
            if context.is_spell is not False
            else "static"
        )
        is_complete = above.kind == "keyword" and above.status == "parsed"
        last = Ability(Node(str(kind)), index if is_complete else header, is_complete=is_complete)
        passage.abilities.append(last)
    last.header = header
    if not last.modes:
        _find_mode_choice(last.node)
    reading.kind = last.node.type
    if above.status == "failed":
        passage.inferred.add(index)
    if reading.tree:
        for mode in reading.tree.children("ability"):
            if last.node.type != "static":
                _delay_trigger(mode)
            last.modes.append((index, mode))
    else:
        last.is_complete = False


def _find_mode_choice(header: Node) -> None:
    """Only the bullets below tell that "Choose one." means one of them, and not one of some cards."""
    for node in header.walk():
        chosen = node.child("object") if node.type == "choose" else None
        if chosen and chosen.get("reference") == "previous":
            node.type = "choose_modes"
            node.remove("object")
            chosen.remove("reference")
            for label, values in chosen.fields.items():
                for value in values:
                    node.add(label, value)


def _delay_trigger(mode: Node) -> None:
    """Under a spell, "• Whenever ... this turn" sets up a trigger; under a Siege it is the card's own."""
    trigger = mode.child("ability")
    if trigger and trigger.type == "triggered":
        mode.remove("ability")
        trigger.type = "delayed"
        for condition in trigger.remove("condition"):
            trigger.add("intervening", condition)
        mode.add("effect", trigger)


def _set_levels(passage: Passage) -> None:
    tree = passage.readings[0].tree
    if tree is None:
        return
    band = tree.children("ability")[0]
    gained = next((each for each in band.children("effect") if each.type == "gain_level"), None)
    lowest = (
        band.get("min")
        if band.type == "level_band"
        else gained.get("number")
        if gained
        else band.get("min_level")
    )
    highest = band.get("max") if band.type == "level_band" else None
    for ability in passage.abilities:
        if isinstance(lowest, int) and not (gained and ability.line == 0):
            ability.min_level = lowest
            ability.max_level = highest if isinstance(highest, int) else None
