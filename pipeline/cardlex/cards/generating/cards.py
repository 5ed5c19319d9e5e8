"""Puts drawn lines together into cards."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from random import Random

from cardlex.cards.checker import check_cards
from cardlex.cards.files.cards import Card, CardFile, Face, Line
from cardlex.cards.files.type_lines import TypeLine, read_type_line
from cardlex.cards.generating import frames
from cardlex.cards.generating.chances import load_chances
from cardlex.cards.generating.circumstances import Setting
from cardlex.cards.generating.lines import DeadEndError, LineDrawer, pick
from cardlex.cards.generating.names import invent_name
from cardlex.cards.generating.wishes import Wishes
from cardlex.common.errors import CardlexError
from cardlex.engine.backwards.drawing import Ways
from cardlex.meaning.passes import line_problems, understand
from cardlex.meaning.writing.style import OWN_NAME
from cardlex.meaning.writing.wordings import load_phraser
from cardlex.syntax.context import face_context
from cardlex.syntax.mana import in_printed_order
from cardlex.syntax.passages import read_passages
from cardlex.tables.rows import passage_rows
from cardlex.tables.rows.records import Row, Rows

_TRIES_FOR_A_LINE = 40
_TRIES_FOR_A_CARD = 400
_MODES = 2
# A card of such a kind is nothing without this keyword.
_NEEDED = {"Aura": "enchant", "Equipment": "equip", "Vehicle": "crew"}


class Generator:
    def __init__(self, seed: int, wishes: Wishes) -> None:
        phraser = load_phraser()
        self._grammar, self._wishes, self._chances = phraser.grammar, wishes, load_chances()
        self._rng = Random(str(seed))  # as a number, -1 would give the cards of 1
        self._drawer = LineDrawer(Ways(phraser.rules), self._chances, self._rng)
        self._names: set[str] = set()

    def __iter__(self) -> Iterator[Card]:
        while True:
            yield self._next_card()

    def _next_card(self) -> Card:
        for _ in range(_TRIES_FOR_A_CARD):
            with suppress(DeadEndError):
                card = Card([self._face()])
                if card.name not in self._names and not check_cards(CardFile([card])):
                    self._names.add(card.name)
                    return card
        raise CardlexError(
            f"No such card came up in {_TRIES_FOR_A_CARD} tries, because real cards are hardly ever like it. "
            "Ask for less."
        )

    def _face(self) -> Face:
        facts = self._kind_and_colors()
        for name in frames.BEFORE_THE_TEXT[len(facts) :]:
            facts[name] = self._decide(name, facts)
        text, actions = self._text(facts)
        facts |= frames.facts_of_text(facts["colors"], text, actions)
        for name in frames.AFTER_THE_TEXT:
            is_needed = frames.has_figure(facts["kind"], name)
            facts[name] = self._decide(name, facts) if is_needed else ""

        type_line = self._wishes.type_line or read_type_line(facts["kind"])
        if not type_line.subtypes:
            subtypes = dict.fromkeys(filter(None, [facts["race"], facts["class"]]))
            type_line = TypeLine(type_line.words, tuple(subtypes))
        name = invent_name(self._rng, facts["kind"], type_line)
        short_name = name.partition(",")[0]
        if "Planeswalker" in type_line and not type_line.subtypes:
            type_line = TypeLine(type_line.words, (short_name,))
        rules = [Line(line) for line in text.replace(OWN_NAME, short_name).split("\n")]
        figures = (facts["power"], facts["toughness"], facts["loyalty"], facts["defense"])
        return Face(name, self._cost(facts), type_line, rules, *figures)

    def _decide(self, name: str, facts: dict[str, str]) -> str:
        return pick(self._rng, self._chances.given(frames.decision(name), lambda fact: facts.get(fact, "")))

    def _kind_and_colors(self) -> dict[str, str]:
        type_line, colors, _ = self._wishes
        kind = frames.kind_of(type_line) if type_line else None
        if kind is None:
            kinds = self._chances.in_all(frames.decision("kind"))
            if colors is not None:  # each kind as often as it has such colours
                kinds = {each: self._count_with_colors(each, colors) for each in kinds}
            kind = pick(self._rng, kinds)
        return {"kind": kind} | ({} if colors is None else {"colors": colors})

    def _count_with_colors(self, kind: str, colors: str) -> int:
        counts = self._chances.given(frames.decision("colors"), lambda _: kind)
        alike = sum(count for each, count in counts.items() if min(len(each), 2) == min(len(colors), 2))
        return self._chances.in_all(frames.decision("kind"))[kind] * alike // max(sum(counts.values()), 1)

    def _text(self, facts: dict[str, str]) -> tuple[str, list[str]]:
        kind, colors, has_x = facts["kind"], facts["colors"], facts["has X"] == "True"
        positions = frames.positions(kind, int(facts["lines"]))
        steered = self._rng.choice(positions)
        passages, rows = [], []
        for position in positions:
            setting = Setting(kind, self._rng.choice(colors or "C"), len(colors) > 1, position, has_x)
            passage, own = self._passage(setting, colors, self._wishes.action * (position is steered))
            passages += passage
            rows.append(own)
        text = "\n".join(passages)
        abilities = [row for each in rows for row in each["abilities"] if not row.is_granted]
        keywords = [row.keyword for each in rows for row in each["keywords"] if row.relation == "has"]
        needed = _NEEDED.get(kind.split()[-1])
        if (
            max(len(abilities), len(passages)) > frames.MOST_ABILITIES
            or (needed and needed not in keywords)
            or (has_x and "X" not in text)
            or not _suits(kind, abilities)
        ):
            raise DeadEndError
        return text, [row.action for each in rows for row in each["effects"]]

    def _passage(self, setting: Setting, colors: str, action: str) -> tuple[list[str], Rows]:
        """A line, or a line with its modes, that is understood."""
        verb = (
            action.partition("_")[0] if action.startswith(("cant_", "can_", "must_", "doesnt_")) else action
        )
        for _ in range(_TRIES_FOR_A_LINE):
            with suppress(DeadEndError):
                lines = [self._drawer.draw(setting, verb)]
                if lines[0].endswith("—"):
                    lines += [self._drawer.draw(setting._replace(position="mode")) for _ in range(_MODES)]
                lines = [self._with_mana(line, colors) for line in lines]
                rows = self._read(lines, setting)
                own_actions = [row.action for row in rows["effects"] if not row.is_granted]
                if not action or action in own_actions:
                    return lines, rows
        raise DeadEndError

    def _read(self, lines: list[str], setting: Setting) -> Rows:
        types = read_type_line(setting.kind).types
        context = face_context("", "\n".join(lines), types, mana_cost="{X}" * setting.has_x)
        passages = read_passages(self._grammar, [(lines, context)])
        if any(reading.stop for reading in passages[0].readings):
            raise DeadEndError
        draft = understand(passages, context)
        if line_problems(draft):
            raise DeadEndError
        return passage_rows(passages, draft, context.names)

    def _with_mana(self, line: str, colors: str) -> str:
        if frames.OWN_MANA in line and not colors:
            raise DeadEndError
        turns = cycle(colors)
        line = re.sub(re.escape(frames.OWN_MANA), lambda _: f"{{{next(turns)}}}", line)
        return re.sub(r"(?:\{[WUBRG]\}){2,}", lambda run: in_printed_order(run[0]), line)

    def _cost(self, facts: dict[str, str]) -> str:
        colors = facts["colors"]
        if facts["kind"] == "Land":
            return ""
        more = max(int(facts["symbols"]) - len(colors), 0) if colors else 0
        symbols = [*colors, *self._rng.choices(colors, k=more)] if colors else []
        generic = int(facts["mana value"]) - len(symbols)
        symbols += ["X"] * (facts["has X"] == "True")
        symbols += [str(max(generic, 0))] * (generic > 0 or not symbols)
        return in_printed_order("".join(f"{{{each}}}" for each in symbols))


def _suits(kind: str, abilities: list[Row]) -> bool:
    """Whether a card has the abilities that its kind is for, as no line is drawn knowing the others."""
    kinds = [row.kind for row in abilities]
    if kind in ("Instant", "Sorcery"):
        return "spell" in kinds
    if kind.endswith("Saga"):
        numerals = [each for row in abilities for each in row.text.partition(" — ")[0].split(", ")]
        return numerals == ["I", "II", "III", "IV"][: max(len(numerals), 2)]
    if kind.endswith("Planeswalker"):
        return kinds.count("activated") >= max(len(kinds) - 1, 1)
    return kind.endswith(("Creature", "Vehicle")) or set(kinds) != {"keyword"}
