"""Chooses the definition of each use, among those written in grammar/ and those that the source holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import polars as pl

from cardlex.build.annotate.implied.reader import Reader
from cardlex.build.annotate.implied.uses import ANY_MANA
from cardlex.meaning.definitions import OVERRIDING, RULES, STANDING_IN, Definition, Use, written_definitions
from cardlex.meaning.reminders import generalised, tightened, token_from_reminder
from cardlex.syntax.context import Context

_SAMPLES = 12  # of a keyword's reminders, the most printed
_TRIED = 3  # of the definitions that they give

# A line that is parsed before an action's definition, so that its "it" has something to stand for.
_LEAD_IN = "Choose a creature."
_ARGUMENTS = ["name", "sort", "amount", "cost", "quality", "has_thing", "is_cost"]
_FOUND = {
    **dict.fromkeys(("status", "source", "definition", "type_line"), pl.String),
    "passage": pl.Int64,
    "has_lead_in": pl.Boolean,
    "has_mana": pl.Boolean,
}


class _Attempt(NamedTuple):
    definition: Definition
    lines: list[str]
    is_spell: bool | None = False
    has_lead_in: bool = False
    has_mana: bool = True  # if not, ANY_MANA stands for a cost that is unknown


class Glossary:
    def __init__(
        self, reader: Reader, learnt_actions: Collection[str], declared: Sequence[Definition]
    ) -> None:
        self._reader = reader
        written = written_definitions()
        names = {each.name for section in written.values() for each in section if each.sort == "action"}
        self.actions = {name.replace(" ", "_") for name in names} | set(learnt_actions)
        self._settled = {(each.name, each.sort) for each in (*written[RULES], *written[OVERRIDING])}
        # By name and sort: what is tried before the reminders of real cards, those, and what is tried after.
        self._first = _by_name([*written[RULES], *written[OVERRIDING]])
        self._reminded = _by_name([])
        self._last = _by_name([each for each in (*written[STANDING_IN], *declared) if each.text])

    def add_reminders(
        self, uses: pl.DataFrame, lines: pl.LazyFrame, faces: pl.LazyFrame, tokens: pl.LazyFrame
    ) -> None:
        """Take definitions from the source. A custom card's reminder must not change a real card."""
        is_settled = pl.concat_str("name", "sort").is_in([name + sort for name, sort in self._settled])
        uses = uses.filter(~is_settled)
        for definition in _printed_tokens(uses, tokens):
            self._reminded[definition.name, "token"].append(definition)
        votes: dict[tuple[str, str, bool], Counter[Definition]] = defaultdict(Counter)
        for *arguments, reminder, is_custom, printed in _reminders(uses, lines, faces).rows():
            use = Use(*arguments)
            found = (
                token_from_reminder(use.name, reminder) if use.sort == "token" else generalised(use, reminder)
            )
            if found:  # with the number 1, it is a guess which article stands for it
                votes[use.name, use.sort, is_custom][found] += printed * (1 if use.amount == 1 else 100)
        for (name, sort, is_custom), counted in votes.items():
            (self._last if is_custom else self._reminded)[name, sort] += _most_voted(counted)

    def defined(self, uses: pl.DataFrame) -> pl.DataFrame:
        """The uses, each with its definition and the key of that definition's rows in the reader."""
        uses = uses.with_columns(
            has_thing=pl.col("thing_id").is_not_null(), is_cost=pl.col("role").is_not_null()
        )
        distinct = uses.select(_ARGUMENTS).unique(maintain_order=True)
        waiting = dict(enumerate(self._attempts(Use(*row[:5]), *row[5:]) for row in distinct.rows()))
        found: list[dict[str, object]] = [{"status": "undefined"}] * len(waiting)
        while tried := {at: attempt for at, each in waiting.items() if (attempt := next(each, None))}:
            keys = self._reader.read(
                ([[line] for line in each.lines], Context(is_spell=each.is_spell)) for each in tried.values()
            )
            statuses = self._statuses()
            for (at, attempt), key in zip(tried.items(), keys, strict=True):
                row = _row(attempt, key, statuses.get(key, "understood"))
                if row["status"] != "not_understood":
                    found[at] = row
                    del waiting[at]
                elif found[at]["status"] == "undefined":  # any of its lines that are understood still count
                    found[at] = row
        distinct = distinct.hstack(pl.DataFrame(found, schema=_FOUND))
        return uses.join(distinct, _ARGUMENTS, nulls_equal=True, maintain_order="left")

    def _attempts(self, use: Use, has_thing: bool, is_cost: bool) -> Iterator[_Attempt]:
        key = use.name, use.sort
        definitions = [*self._first[key], *self._reminded[key], *self._last[key]]
        # One for this very quality, then one for any, then one that leaves it out.
        serving = [each for each in definitions if each.serves(use) or not each.quality]
        serving.sort(key=lambda each: (each.quality != use.quality, not each.quality))
        for cost in dict.fromkeys([use.cost, ""]):  # a cost may be beyond the grammar where the slot is
            for definition in serving:
                if definition.source == "reminder" and use.sort != "token":
                    definition = definition._replace(text=tightened(use.name, definition.text, use.sort))
                text = definition.filled(use._replace(cost=cost or ANY_MANA))
                if use.sort != "action" or not text:
                    yield _Attempt(definition, text.splitlines(), has_mana=bool(cost))
                    continue
                text = text.replace("\n", " ")
                if is_cost and ". " not in text:
                    yield _Attempt(
                        definition, [f"As an additional cost to cast this spell, {text[0].lower()}{text[1:]}"]
                    )
                if has_thing:
                    text = re.sub(r"\b(?:([Tt])h(?:is|e)) creature\b", r"\1hat creature", text)
                    yield _Attempt(definition, [_LEAD_IN, text], is_spell=None, has_lead_in=True)
                else:
                    yield _Attempt(definition, [text], is_spell=None)

    def _statuses(self) -> dict[int, str]:
        """The passages that are not understood, and those that only say what can or can't be done."""
        frames = self._reader.frames
        is_rule = (pl.col("kind") == "static") & pl.col("action").str.contains("^cant?_(be_|block|attack)")
        rules = frames["effects"].group_by("passage").agg(is_rule.all().alias("is_rule")).filter("is_rule")
        unread = frames["lines"].filter(~pl.col("is_understood"))
        return dict.fromkeys(rules["passage"], "rule") | dict.fromkeys(unread["passage"], "not_understood")


def _row(attempt: _Attempt, key: int, status: str) -> dict[str, object]:
    definition = attempt.definition
    if (
        definition.sort == "token" or definition.source != "reminder"
    ):  # these say themselves if they are rules
        is_rule = not definition.text and definition.sort != "token"
        status = "rule" if is_rule else "understood" if status == "rule" else status
    return {
        "status": status,
        "source": definition.source,
        "definition": definition.text or None,
        "type_line": definition.type_line or None,
        "passage": None if status == "rule" else key,
        "has_lead_in": attempt.has_lead_in,
        "has_mana": attempt.has_mana,
    }


def _by_name(definitions: Sequence[Definition]) -> dict[tuple[str, str], list[Definition]]:
    found = defaultdict(list)
    for each in definitions:
        found[each.name, each.sort].append(each)
    return found


def _most_voted(votes: Counter[Definition]) -> Iterator[Definition]:
    """A rare reminder is likely to be about something else on its line."""
    by_quality = defaultdict(list)
    for definition, count in votes.most_common():
        by_quality[definition.quality].append((definition, count))
    for ranked in by_quality.values():
        yield from (definition for definition, count in ranked[:_TRIED] if 4 * count >= ranked[0][1])


def _reminders(uses: pl.DataFrame, lines: pl.LazyFrame, faces: pl.LazyFrame) -> pl.DataFrame:
    """The arguments of a use, the reminder about it, whether its card is custom, and how many have it."""
    lines = lines.filter(pl.col("text").str.contains("(", literal=True)).select("line_id", line="text")
    after = pl.col("line").str.split(pl.col("text")).list.get(1, null_on_oob=True)
    # After a keyword ability at once; after an action or token, at the end of its sentence.
    reminder = (
        pl.when(pl.col("sort") == "ability")
        .then(after.str.extract(r'^\.?"? \((.*?)\)(?:$|[^"])'))
        .otherwise(
            pl.coalesce(
                after.str.extract(r'^[^.(]*\.?"? \((.*)\)'),
                pl.col("line").str.extract(r"\((To .*|.* with \".*)\)"),
            )
        )
    )
    is_about_another = pl.col("reminder").str.starts_with("To ") & ~pl.col("reminder").str.extract(
        "^([^,]*)"
    ).str.contains(pl.col("name").str.extract(r"^(\w+)"), literal=True)
    sample = ["name", "sort", "amount", "cost", "quality", "reminder", "is_custom"]
    return (
        uses.lazy()
        .join(lines, "line_id")
        .with_columns(reminder=reminder)
        .filter(pl.col("reminder").is_not_null(), ~is_about_another)
        .join(faces.select("face_id", "is_custom"), "face_id")
        .with_columns(
            amount=pl.when(pl.col("has_number").fill_null(True)).then("amount"),
            cost=pl.col("cost").str.split(ANY_MANA).list.join(pl.col("mana").fill_null("")),
        )
        .group_by(sample)
        .len()
        .sort("len", *sample, descending=True)
        .group_by(
            "name", "sort", "is_custom", pl.col("quality").eq("").alias("is_plain"), maintain_order=True
        )
        .head(_SAMPLES)
        .select(*sample, "len")
        .collect()
    )


def _printed_tokens(uses: pl.DataFrame, tokens: pl.LazyFrame) -> Iterator[Definition]:
    """The token cards of the source that have the names which text creates tokens by."""
    names = uses.filter(pl.col("sort") == "token")["name"].unique().to_list()
    stats = pl.concat_str("power", pl.lit("/"), "toughness")
    printed = (
        tokens.select(
            pl.coalesce("face_name", "name").alias("name"),
            pl.col("text").fill_null(""),
            type_line=pl.concat_str(
                stats, pl.col("type_line").str.strip_prefix("Token "), separator=" ", ignore_nulls=True
            ),
        )
        .filter(pl.col("name").is_in(names))
        .group_by("name", "text", "type_line")
        .len()
        .sort("len", "text", "type_line", descending=True)
        .unique("name", keep="first")
    )
    for name, text, type_line, _ in printed.collect().rows():
        own = re.sub(rf"(?<!named )\b{re.escape(name)}\b(?! token|s)", "this token", text)
        yield Definition(name, "token", re.sub(r"(?m)^this", "This", own), "token", type_line=type_line)
