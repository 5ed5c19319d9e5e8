"""Notes each decision that real cards took, in their text and around it. `make weights` runs it."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import polars as pl

from cardlex.cards.files import mana
from cardlex.cards.files.cards import Face
from cardlex.cards.files.contexts import context_of
from cardlex.cards.generating import frames
from cardlex.cards.generating.chances import Counted
from cardlex.cards.generating.circumstances import OF_THE_RULES, OF_THE_TEXT, Setting
from cardlex.cards.generating.growing import grow
from cardlex.engine.backwards.drawing import Walk, Ways
from cardlex.meaning.writing.style import OWN_NAME
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.mana import symbols
from cardlex.syntax.passages import split_passages
from cardlex.syntax.reader import Request, read_lines
from cardlex.syntax.tokens import blank_reminders

LONGEST_LINE = 34  # words

# These would bring in the names of real cards, or a heading that the rest of the line need not suit.
_NOT_DRAWN = re.compile(
    r"@(?:name|given_name|option_name|flavor_word|title_word|vote|offered|new_subtype)|\[ability_word"
)
_LINES_AT_ONCE = 1000

_Line = tuple[Request, Setting, str]  # with its card's colours


class RealFace(NamedTuple):
    face: Face
    actions: list[str]  # of its rows in `effects`


class _NotDrawnError(Exception):
    pass


def count_chances(grammar: OracleGrammar, ways: Ways, faces: Iterable[RealFace]) -> Counted:
    plain = [(each, kind) for each in faces if (kind := _kind_if_plain(each.face))]
    lines = [line for at, (each, kind) in enumerate(plain) for line in _lines(each.face, kind, at)]
    lines = list(_with_few_repeats(lines))
    batches = (lines[first : first + _LINES_AT_ONCE] for first in range(0, len(lines), _LINES_AT_ONCE))
    taken = pl.concat((_taken_in(grammar, ways, batch) for batch in batches), rechunk=True)
    around = [row for each, kind in plain for row in _taken_around(each, kind)]
    return grow(taken).with_those_of(grow(pl.DataFrame(around, infer_schema_length=None).fill_null("")))


def _kind_if_plain(face: Face) -> str | None:
    """The kind of a card such as the generator makes."""
    kind = frames.kind_of(face.type_line)
    if kind is None or (kind.endswith("Aura") and not re.match(r"Enchant creature(?: \(|\n)", face.text)):
        return None
    is_named = "Legendary" in face.type_line and not kind.startswith("Legendary")
    has_own_rules = face.type_line.subtypes and kind in ("Enchantment", "Artifact", "Land")
    return None if is_named or has_own_rules or "/" in face.mana_cost else kind


def _colors(face: Face) -> str:
    found = mana.color_identity(face) if "Land" in face.type_line else mana.colors(face)
    return "".join(color for color in "WUBRG" if color in found)


def _passages(face: Face) -> list[list[str]]:
    return [lines for lines in split_passages(face.text) if blank_reminders(lines[0]).strip()]


def _lines(face: Face, kind: str, number: int) -> Iterator[_Line]:
    colors, passages, context = _colors(face), _passages(face), context_of(face)
    color = colors[number % len(colors)] if colors else "C"
    for (head, *modes), position in zip(passages, frames.positions(kind, len(passages)), strict=False):
        if not modes or (head.endswith("hoose one —") and all(mode.startswith("•") for mode in modes)):
            for line, place in [(head, position), *((mode, "mode") for mode in modes)]:
                setting = Setting(kind, color, len(colors) > 1, place, "{X}" in face.mana_cost)
                if len(blank_reminders(line).split()) <= LONGEST_LINE and "[" not in line[1:]:
                    yield Request(line, context), setting, colors


def _with_few_repeats(lines: list[_Line]) -> Iterator[_Line]:
    """A sentence that n cards have counts as the root of n, or most lines drawn would be real ones."""
    seen = Counter[tuple[str, str]]()
    for request, setting, colors in lines:
        text = blank_reminders(request.line).strip()
        for name in request.context.names:
            text = text.replace(name, OWN_NAME)
        key = (re.sub(r"\d+|\{[WUBRG]\}", "", text), setting.kind)
        seen[key] += 1
        if not text.endswith(".") or math.sqrt(seen[key]).is_integer():
            yield request, setting, colors


def _taken_in(grammar: OracleGrammar, ways: Ways, lines: list[_Line]) -> pl.DataFrame:
    """A row for each decision of these lines."""
    record = _Record()
    for reading, (_, setting, colors) in zip(
        read_lines(grammar, [line[0] for line in lines]), lines, strict=True
    ):
        # A spell's delayed trigger is read by another rule than lines are drawn from.
        if reading.parse and reading.parse._symbol == ways.rules.starts["line"]:
            record.add_line(ways, ways.taken_by(reading.parse), setting, colors)
    decisions = pl.DataFrame(record.decisions, ["decision", "way", *OF_THE_RULES, "moment"], orient="row")
    moments = pl.DataFrame(record.moments, list(OF_THE_TEXT), orient="row").cast(pl.Categorical)
    return decisions.drop("moment").cast(pl.Categorical).hstack(moments[decisions["moment"]])


class _Record:
    """Several decisions are taken at each moment of a line, and share its circumstances."""

    def __init__(self) -> None:
        self.decisions: list[tuple[str | int, ...]] = []
        self.moments: list[list[str]] = []

    def add_line(self, ways: Ways, taken: Iterator[str], setting: Setting, colors: str) -> None:
        decisions_before, last_moment = len(self.decisions), None

        def replay(walk: Walk, decision: str, _: Collection[str] | None) -> str:
            nonlocal last_moment
            way = _as_drawn(decision, next(taken), colors)
            moment = (len(walk.words), len(walk.open), len(walk.closed), walk.open[-1].node)
            if moment != last_moment:
                self.moments.append([each(walk, setting) for each in OF_THE_TEXT.values()])
                last_moment = moment
            of_rules = [each(walk, setting) for each in OF_THE_RULES.values()]
            self.decisions.append((decision, way, *of_rules, len(self.moments) - 1))
            return way

        try:
            Walk(ways, replay).expand(ways.rules.starts["line"])
        except _NotDrawnError:
            del self.decisions[decisions_before:]


def _as_drawn(decision: str, way: str, colors: str) -> str:
    if decision.startswith("@own_"):
        return OWN_NAME
    if decision == "@mana":
        way = re.sub(rf"\{{[{colors}M]\}}", frames.OWN_MANA, way)
    if _NOT_DRAWN.match(decision) or (decision == "@mana" and re.search("[WUBRG]", way)):
        raise _NotDrawnError
    return way


def _taken_around(real: RealFace, kind: str) -> Iterator[dict[str, str]]:
    face, colors, passages = real.face, _colors(real.face), _passages(real.face)
    if not 1 <= len(passages) <= frames.MOST_ABILITIES:
        return
    race, own_class, *_ = [*face.type_line.subtypes, "", ""] if "Creature" in kind else ["", ""]
    facts = dict(
        zip(
            frames.BEFORE_THE_TEXT,
            [kind, colors, str("{X}" in face.mana_cost), str(len(passages))],
            strict=True,
        )
    )
    facts |= frames.facts_of_text(colors, blank_reminders(face.text), real.actions)
    cost = [int(mana.mana_value(face.mana_cost)), sum(each in "WUBRG" for each in symbols(face.mana_cost))]
    figures = [race, own_class, *map(str, cost), face.power, face.toughness, face.loyalty, face.defense]
    facts |= dict(zip(frames.AFTER_THE_TEXT, figures, strict=True))
    known: dict[str, str] = {}
    for name, value in facts.items():
        is_figure = name in ("power", "toughness", "loyalty", "defense")
        if name in (*frames.BEFORE_THE_TEXT, *frames.AFTER_THE_TEXT) and (value.isdecimal() or not is_figure):
            yield {"decision": frames.decision(name), "way": value} | known
        known[name] = value
