"""Writes real abilities from their meanings, and reads each text back in its place on the card."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardlex.meaning.passes import understand_text
from cardlex.meaning.writing.lines import Said, said_on
from cardlex.meaning.writing.naming import Naming
from cardlex.meaning.writing.wordings import Phraser
from cardlex.meaning.writing.writer import write_json
from cardlex.quality.corpus import Run
from cardlex.syntax.context import Context
from cardlex.syntax.tokens import blank_reminders

_THIS = re.compile(
    r"\b[Tt]his (?:creature|artifact|enchantment|land|planeswalker|battle|permanent|spell|card|token"
    r"|scheme|[A-Z]\w+)"
)


class Trip(NamedTuple):
    original: str
    is_keyword: bool
    text: str | None
    reason: str | None  # why it did not come back with its meaning
    is_word_for_word: bool


def round_trip(phraser: Phraser, run: Run, said: Said) -> Trip:
    card, context = run.lines, run.context
    original = "\n".join(card[said.first : said.after])
    text, reason = write_json(phraser, said.meaning, Naming())
    if text is not None:
        card[said.first : said.after] = [text]
        lines = understand_text(phraser.grammar, "\n".join(card), context)
        if all(line.meaning != said.meaning for line in lines):
            reason = "On its own card the text means something else"
    is_same = not reason and comparable(text or "", context) == comparable(original, context, said.headings)
    return Trip(original, said.is_keyword, text, reason, is_same)


def round_trips(phraser: Phraser, runs: Iterable[Run]) -> Iterator[Trip]:
    """One for each understood line of these runs, but for a text that has come before."""
    seen = set()
    for run in runs:
        for said in said_on(run.read(phraser.grammar)):
            text = comparable("\n".join(run.lines[said.first : said.after]), run.context, said.headings)
            if text not in seen:
                seen.add(text)
                yield round_trip(phraser, run, said)


def comparable(text: str, context: Context, headings: Iterable[str] = ()) -> str:
    """Without reminder text and ability words, and with ~ for each way in which the card names itself."""
    text = "\n".join(" ".join(blank_reminders(line).split()) for line in text.split("\n"))
    for heading in headings:
        text = re.sub(f"{re.escape(heading)} — ", "", text, flags=re.IGNORECASE)
    for name in sorted(context.names, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "~", text)
    return re.sub(r" ([.,])", r"\1", _THIS.sub("~", text)).replace("~' ", "~'s ")
