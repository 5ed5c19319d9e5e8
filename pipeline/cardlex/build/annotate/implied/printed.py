"""The definitions that the source itself holds: in reminder text, and on token cards."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import polars as pl

from cardlex.build.annotate.implied.uses import ANY_MANA
from cardlex.meaning.definitions import Definition, Use
from cardlex.meaning.reminders import generalised, token_from_reminder

_SAMPLES = 8  # of a keyword's reminders, the most printed
_TRIED = 3  # of the definitions that they give
_LONGEST = 1000  # characters; no real reminder has half as many
_SAMPLE = ["name", "sort", "amount", "cost", "quality", "reminder", "is_custom"]


def reminded(samples: pl.DataFrame) -> Iterator[Definition]:
    """The definitions that these rows of `reminders` give, the likeliest first, and not yet tightened."""
    votes: dict[tuple[str, ...], Counter[Definition]] = defaultdict(Counter)
    for *arguments, reminder, _, printed in samples.rows():
        use = Use(*arguments)
        found = token_from_reminder(use.name, reminder) if use.sort == "token" else generalised(use, reminder)
        if found:  # with the number 1, it is a guess which article stands for it
            votes[use.name, use.sort, found.quality][found] += printed * (1 if use.amount == 1 else 100)
    for counted in votes.values():
        ranked = counted.most_common(_TRIED)
        # A rare reminder is likely to be about something else on its line.
        yield from (definition for definition, count in ranked if 4 * count >= ranked[0][1])


def reminders(uses: pl.DataFrame, lines: pl.LazyFrame, faces: pl.LazyFrame) -> pl.DataFrame:
    """The arguments of a use, the reminder about it, whether its card is custom, and how many have it."""
    lines = lines.filter(pl.col("text").str.contains("(", literal=True)).select("line_id", line="text")
    after = pl.col("line").str.splitn(pl.col("text"), 2).struct[1]
    # It follows a keyword ability at once. For an action or token it ends the sentence, or names its topic.
    reminder = (
        pl.when(pl.col("sort") == "ability")
        .then(after.str.extract(r'^\.?"? \((.*?)\)(?:$|[^"])'))
        .otherwise(
            pl.coalesce(
                after.str.extract(r'^[^.(]*\.?"? \((.*)\)'),
                pl.col("line").str.extract(r'\((To .*|.* with ".*)\)'),
            )
        )
    )
    topic = pl.col("reminder").str.extract(r"^(To [^,]*|An? [^,.]*|\{.*\} (?:can be|is) )")
    names_it = topic.str.contains(pl.col("name").str.extract(r"^(\w+)"), literal=True)
    explains_a_term = pl.col("reminder").str.contains(r"^An? [\w ]+ is ")
    is_on_topic = names_it.fill_null(True) | ((pl.col("sort") == "ability") & ~explains_a_term)
    # Where two actions share a sentence, its reminder is that of the one which it follows most often.
    most = pl.col("together").max().over("sort", "reminder")
    return (
        uses.lazy()
        .join(lines, "line_id")
        .join(faces.select("face_id", "is_custom"), "face_id")
        .with_columns(
            amount=pl.when(pl.col("has_number").fill_null(True)).then("amount"),
            cost=pl.col("cost").str.split(ANY_MANA).list.join(pl.col("mana").fill_null("")),
        )
        .group_by(*(each for each in _SAMPLE if each != "reminder"), "line", "text")
        .len()  # the patterns are slow, and most lines are on several cards
        .with_columns(reminder=reminder)
        .filter(pl.col("reminder").str.len_chars() <= _LONGEST, is_on_topic)
        .group_by(_SAMPLE)
        .agg(pl.col("len").sum())
        .with_columns(together=pl.col("len").sum().over("name", "reminder"))
        .filter((pl.col("sort") != "action") | (2 * pl.col("together") > most))
        .sort("len", *_SAMPLE, descending=True)
        .group_by("name", "sort", "is_custom", "quality", maintain_order=True)
        .head(_SAMPLES)
        .select(*_SAMPLE, "len")
        .collect()
    )


def printed_tokens(uses: pl.DataFrame, tokens: pl.LazyFrame) -> Iterator[Definition]:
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
