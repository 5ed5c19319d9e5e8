"""Reads a face's whole text. Some lines belong together, such as a header and its modes."""

import re
from collections.abc import Sequence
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
    return [line for line in text.replace("\r", "\n").split("\n") if line.strip()]


def _parts(lines: list[str]) -> set[int]:
    """The places of the lines that are a mode or a row of the header above them."""
    found, header = set(), ""
    for index, line in enumerate(lines):
        if header and (_MODE.match(line) or (_ROW.match(line) and _ROLL.search(header))):
            found.add(index)
        else:
            header = line
    return found


def split_passages(text: str) -> list[list[str]]:
    """Groups of lines that can be read without the others."""
    lines = split_lines(text)
    if len(lines) == 1:
        return [lines]
    parts = _parts(lines)
    passages: list[list[str]] = []
    for index, line in enumerate(lines):
        if index in parts or (passages and _BAND.match(passages[-1][0]) and not _BAND.match(line)):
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
    parts = [_parts(lines) for lines, _ in passages]
    requests = [
        Request(line, context, "result_line" if index in own and _ROW.match(line) else "line")
        for (lines, context), own in zip(passages, parts, strict=True)
        for index, line in enumerate(lines)
    ]
    readings = iter(read_lines(grammar, requests))
    return [
        _assembled(list(islice(readings, len(lines))), own, context)
        for (lines, context), own in zip(passages, parts, strict=True)
    ]


def _assembled(readings: list[Reading], parts: set[int], context: Context) -> Passage:
    passage = Passage(readings, [], set())
    header = 0
    for index, reading in enumerate(readings):
        if reading.status == "failed":
            passage.inferred.add(index)
        if index in parts or (reading.tree and reading.kind is None):
            _add_mode(passage, index, header, context)
            continue
        header = index
        for node in reading.tree.children("ability") if reading.tree else ():
            if node.type in ABILITY_KINDS:
                passage.abilities.append(Ability(node, index))
    if readings[0].tree and (band := readings[0].tree.child("ability")):
        _set_levels(passage, band)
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


def _set_levels(passage: Passage, band: Node) -> None:
    """`band` is the first ability, which may say at what levels those of the passage work."""
    is_band = band.type == "level_band"
    lowest, highest = (band.get("min"), band.get("max")) if is_band else (band.get("min_level"), None)
    gained = None
    for label, part in band.parts:
        if part.type == "gain_level" and label == "effect":
            gained = gained or part
    if gained and not is_band:
        lowest = gained.get("number")
    if not isinstance(lowest, int):
        return
    for ability in passage.abilities:
        if not (gained and ability.line == 0):
            ability.min_level = lowest
            ability.max_level = highest if isinstance(highest, int) else None
