"""Chooses the definition of each use, among those written in grammar/ and those that the source holds."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import polars as pl

from cardlex.build.annotate.answers import Answers
from cardlex.build.annotate.implied.printed import printed_tokens, reminded, reminders
from cardlex.build.annotate.implied.reader import Reader
from cardlex.build.annotate.implied.uses import ANY_MANA
from cardlex.meaning.definitions import OVERRIDING, RULES, STANDING_IN, Definition, Use, written_definitions
from cardlex.meaning.reminders import tightened
from cardlex.syntax.context import Context

# A line that is parsed before an action's definition, so that its "it" has something to stand for.
_LEAD_IN = "Choose a creature."
_ARGUMENTS = [*Use._fields, "has_thing", "is_cost"]
_FOUND = {
    **dict.fromkeys(("status", "source", "definition", "type_line"), pl.String),
    "passage": pl.Int64,
    "has_lead_in": pl.Boolean,
    "has_mana": pl.Boolean,
}


class _Attempt(NamedTuple):
    """A definition as it is parsed for one use."""

    definition: Definition
    lines: list[str]
    is_spell: bool | None = False
    has_mana: bool = True  # if not, ANY_MANA stands for a cost that is unknown
    is_whole: bool = True


class _Found(NamedTuple):
    """The definition that a use gets, as the columns of _FOUND."""

    status: str = "undefined"
    source: str | None = None
    definition: str | None = None
    type_line: str | None = None
    passage: int | None = None
    has_lead_in: bool | None = None
    has_mana: bool | None = None


class Glossary:
    def __init__(
        self, reader: Reader, learnt_actions: Collection[str], declared: Sequence[Definition]
    ) -> None:
        self._reader = reader
        self.choices = Answers(reader.folder / "choices.json", _Found)
        written = written_definitions()
        names = {each.name for section in written.values() for each in section if each.sort == "action"}
        self.actions = {name.replace(" ", "_") for name in names} | set(learnt_actions)
        self._stand_ins = [each for each in (*written[STANDING_IN], *declared) if each.text]
        # By name and sort, in the order in which they are tried.
        self._definitions: dict[tuple[str, str], list[Definition]] = defaultdict(list)
        self._add([*written[RULES], *written[OVERRIDING]])

    def _add(self, definitions: Sequence[Definition]) -> None:
        for each in definitions:
            self._definitions[each.name, each.sort].append(each)

    def add_source(
        self, uses: pl.DataFrame, lines: pl.LazyFrame, faces: pl.LazyFrame, tokens: pl.LazyFrame
    ) -> None:
        """A custom card's reminder comes last, since it must not change a real card."""
        is_open = ~pl.concat_str("name", "sort").is_in([name + sort for name, sort in self._definitions])
        samples = reminders(uses.filter(is_open | (pl.col("sort") == "action")), lines, faces).filter(is_open)
        self._add(
            [*printed_tokens(uses.filter(is_open), tokens), *reminded(samples.filter(~pl.col("is_custom")))]
        )
        self._add([*self._stand_ins, *reminded(samples.filter("is_custom"))])

    def defined(self, uses: pl.DataFrame) -> pl.DataFrame:
        """The uses, each with its definition and the key of that definition's rows in the reader."""
        uses = uses.with_columns(
            has_thing=pl.col("thing_id").is_not_null(), is_cost=pl.col("role").is_not_null()
        )
        distinct = uses.select(_ARGUMENTS).unique(maintain_order=True)
        questions = [(row, self._definitions[row[:2]], self._reader.key) for row in distinct.rows()]
        found = list(map(self._chosen_before, questions))
        unsettled = [at for at, each in enumerate(found) if not each]
        for at, each in zip(unsettled, self._choose([questions[at][0] for at in unsettled]), strict=True):
            found[at] = self.choices.put(questions[at], each)
        distinct = distinct.hstack(pl.DataFrame(found, _FOUND, orient="row"))
        return uses.join(distinct, _ARGUMENTS, nulls_equal=True, maintain_order="left")

    def _chosen_before(self, question: object) -> _Found | None:
        found = self.choices.get(question)
        return found if found and (found.passage is None or self._reader.still_has(found.passage)) else None

    def _choose(self, arguments: list[tuple[Any, ...]]) -> list[_Found]:
        """For each row of _ARGUMENTS, the first attempt that is understood."""
        waiting = dict(enumerate(self._attempts(Use(*row[:-2]), *row[-2:]) for row in arguments))
        found = [_Found()] * len(waiting)
        while tried := {at: attempt for at, each in waiting.items() if (attempt := next(each, None))}:
            keys = self._reader.read(
                ([[line] for line in each.lines], Context(is_spell=each.is_spell)) for each in tried.values()
            )
            unread, rules = self._judged(keys)
            for (at, attempt), key in zip(tried.items(), keys, strict=True):
                if key not in unread:
                    found[at] = _found(attempt, key, attempt.is_whole, key in rules)
                    del waiting[at]
                elif found[at].status == "undefined":  # any of its lines that are understood still count
                    found[at] = _found(attempt, key, is_understood=False, only_restricts=False)
        return found

    def _attempts(self, use: Use, has_thing: bool, is_cost: bool) -> Iterator[_Attempt]:
        serving = [each for each in self._definitions[use.name, use.sort] if each.serves(use)]
        # One for this very quality comes first. Plainscycling must never fall back on what cycling does.
        serving.sort(key=lambda each: (each.quality != use.quality, not each.quality))
        if use.sort == "ability" and serving and serving[0].quality:
            serving = [each for each in serving if each.quality]
        # A cost may be beyond the grammar where the slot is, and "slivercycling" hides a capital.
        costs = dict.fromkeys([use.cost, ""])
        qualities = dict.fromkeys([use.quality, use.quality.capitalize(), use.quality.lower()])
        for cost, quality, definition in product(costs, qualities, serving):
            definition = _tight(definition)
            text = definition.filled(use._replace(cost=cost or ANY_MANA, quality=quality))
            if is_cost and text and ". " not in text:
                as_cost = f"As an additional cost to cast this spell, {text[0].lower()}{text[1:]}"
                yield _Attempt(definition, [as_cost])
            yield _attempt(definition, text, has_thing)._replace(has_mana=bool(cost))
        # The first sentences of a reminder say something true, unless a later one takes it back.
        for definition in map(_tight, serving[:1]):
            text = definition.filled(use._replace(cost=use.cost or ANY_MANA))
            ends = [] if "\n" in text or "instead" in text else list(re.finditer(r"\.(?= [A-Z])", text))
            for end in reversed(ends[:3]):
                attempt = _attempt(definition, text[: end.end()], has_thing)
                yield attempt._replace(has_mana=bool(use.cost), is_whole=False)

    def _judged(self, keys: list[int]) -> tuple[set[int], set[int]]:
        """The passages that are not understood, and those that only say what can or can't be done."""
        lines, effects = (
            self._reader.frames[name].lazy().filter(pl.col("passage").is_in(keys))
            for name in ("lines", "effects")
        )
        restricts = (pl.col("kind") == "static") & pl.col("action").str.contains("^cant?_")
        unread, rules = pl.collect_all(
            [
                lines.filter(~pl.col("is_understood")).select("passage"),
                effects.group_by("passage").agg(restricts.all()).filter("kind"),
            ]
        )
        return set(unread["passage"]), set(rules["passage"])


def _tight(definition: Definition) -> Definition:
    if definition.source != "reminder" or definition.sort == "token":
        return definition
    return definition._replace(text=tightened(definition.text, definition.sort))


def _attempt(definition: Definition, text: str, has_thing: bool) -> _Attempt:
    if definition.sort != "action" or not text:
        return _Attempt(definition, text.splitlines())
    text = text.replace("\n", " ")
    if not has_thing:
        return _Attempt(definition, [text], is_spell=None)
    text = re.sub(r"\b([Tt])h(?:is|e) (?:creature|permanent)\b", r"\1hat creature", text)
    return _Attempt(definition, [_LEAD_IN, text], is_spell=True)


def _found(attempt: _Attempt, key: int, is_understood: bool, only_restricts: bool) -> _Found:
    definition = attempt.definition
    # A reminder such as flying's or menace's describes a rule of the game.
    is_rule = definition.sort != "token" and (
        not definition.text or (only_restricts and is_understood and definition.source == "reminder")
    )
    return _Found(
        status="rule" if is_rule else "understood" if is_understood else "not_understood",
        source=definition.source,
        definition=definition.text or None,
        type_line=definition.type_line or None,
        passage=None if is_rule else key,
        has_lead_in=attempt.lines[:1] == [_LEAD_IN] and len(attempt.lines) == 2,
        has_mana=attempt.has_mana,
    )
