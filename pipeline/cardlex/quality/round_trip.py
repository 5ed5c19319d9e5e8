"""Writes real abilities from their meanings, and reads each text back in its place on the card."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardlex.meaning.passes import understand_text
from cardlex.quality.corpus import Run
from cardlex.syntax.context import Context
from cardlex.syntax.tokens import blank_reminders
from cardlex.writing.naming import Naming
from cardlex.writing.wordings import Phraser
from cardlex.writing.writer import write_json

_THIS = re.compile(
    r"\b[Tt]his (?:creature|artifact|enchantment|land|planeswalker|battle|permanent|spell|card|token"
    r"|scheme|[A-Z]\w+)"
)


class Said(NamedTuple):
    """An understood line, with any modes below it."""

    run: Run
    first: int
    after: int
    meaning: str
    headings: tuple[str, ...]  # its ability words and flavour words
    is_keyword: bool

    @property
    def text(self) -> str:
        return "\n".join(self.run.lines[self.first : self.after])


class Trip(NamedTuple):
    said: Said
    text: str | None
    reason: str | None
    is_read_back: bool
    is_word_for_word: bool


def understood_lines(phraser: Phraser, run: Run) -> Iterator[Said]:
    lines = run.read(phraser.grammar)
    for first, line in enumerate(lines):
        if not line.meaning:
            continue
        after = first + 1
        while '"modes"' in line.meaning and after < len(lines) and _is_a_mode(lines[after].reading.tree):
            after += 1
        nodes = [
            node for each in lines[first:after] if each.reading.tree for node in each.reading.tree.walk()
        ]
        headings = [node.get("name") for node in nodes if node.type in ("mode", "result")]
        headings += [node.get(label) for node in nodes for label in ("ability_word", "flavor_word")]
        yield Said(
            run,
            first,
            after,
            line.meaning,
            tuple(map(str, filter(None, headings))),
            line.reading.kind == "keyword",
        )


def _is_a_mode(tree: object) -> bool:
    return any(node.type in ("mode", "result") for _, node in getattr(tree, "parts", ()))


def round_trips(phraser: Phraser, lines: Iterable[Said]) -> Iterator[Trip]:
    for said in lines:
        text, reason = write_json(phraser, said.meaning, Naming())
        if text is None:
            yield Trip(said, None, reason, False, False)
            continue
        card, context = said.run.lines, said.run.context
        card[said.first : said.after] = [text]
        is_read_back = any(
            line.meaning == said.meaning
            for line in understand_text(phraser.grammar, "\n".join(card), context)
        )
        is_same = is_read_back and comparable(text, context) == comparable(said.text, context, said.headings)
        yield Trip(
            said,
            text,
            None if is_read_back else "On its own card it means something else",
            is_read_back,
            is_same,
        )


def comparable(text: str, context: Context, headings: Iterable[str] = ()) -> str:
    """Without reminder text and ability words, and with ~ for each way in which the card names itself."""
    text = "\n".join(" ".join(blank_reminders(line).split()) for line in text.split("\n"))
    for heading in headings:
        text = re.sub(f"{re.escape(heading)} — ", "", text, flags=re.IGNORECASE)
    for name in sorted(context.names, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "~", text)
    return re.sub(r" ([.,])", r"\1", _THIS.sub("~", text)).replace("~' ", "~'s ")
