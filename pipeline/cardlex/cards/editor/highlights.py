"""Which stretches of a file to colour, as the protocol's standard kinds of token."""

import re
from collections.abc import Iterator
from itertools import groupby

from cardlex.cards.editor.document import Document
from cardlex.cards.files.card_text import DIVIDER
from cardlex.cards.files.cards import Line
from cardlex.cards.files.keywords import KEYWORD_LINE
from cardlex.engine import Node
from cardlex.syntax.mana import SYMBOL_RUN
from cardlex.syntax.reader import Reading

KINDS = (
    "class",
    "type",
    "keyword",
    "function",
    "event",
    "parameter",
    "variable",
    "macro",
    "number",
    "string",
    "comment",
)

_Span = tuple[int, int, str]

_KIND_OF_WORD_LIST = {
    "card_type": "type",
    "supertype": "type",
    "known_subtype": "type",
    "ability_word": "keyword",
    "number_word": "number",
}
_FIGURE = re.compile(r"(?<!\w)[-+−]?(?:[0-9]+|X)(?:/[-+−]?(?:[0-9]+|X))?(?!\w)")
_REMINDER = re.compile(r"\([^()]*\)")


def highlights(document: Document) -> Iterator[tuple[int, int, int, str]]:
    """The line, first column, end column and kind of each stretch, in order and without overlaps."""
    faces = [face for card in document.file.cards for face in card.faces]
    heads = {
        face.written[part].place.line - 1: kind
        for face in faces
        for part, kind in (("cost", "macro"), ("name", "class"), ("type", "type"))
    }
    for number, text in enumerate(document.lines):
        if number in document.rules:
            _, line, judgement = document.rules[number]
            spans = list(_in_source(line, judgement.reading))
        else:
            spans = (
                [(0, len(text), kind)] if (kind := heads.get(number) or _kind_of_line(text.strip())) else []
            )
        if spans or number in document.rules:
            for pattern, kind in ((SYMBOL_RUN, "macro"), (_REMINDER, "comment")):
                spans += [(*match.span(), kind) for match in pattern.finditer(text)]
        yield from ((number, *span) for span in _flattened(spans, text))


def _kind_of_line(text: str) -> str | None:
    if text.startswith(("# ", "(", "//")) or DIVIDER.fullmatch(text):
        return "comment"
    if KEYWORD_LINE.fullmatch(text):
        return "keyword"
    if text.startswith(('"', "“", "—", "Flavor:")):
        return "string"
    return "number" if re.match(r"[\d*]\S*$|Loyalty:|Defense:", text) else None


def _in_source(line: Line, reading: Reading) -> Iterator[_Span]:
    for start, end, kind in _of_parse(reading):
        yield *line.source_span(start, end), kind


def _of_parse(reading: Reading) -> Iterator[_Span]:
    """Wide stretches first, for later ones are painted over them. A line that fails has none."""
    if reading.tree is None:
        return
    nodes = list(reading.tree.walk())
    for node in nodes:
        yield from ((each.start, each.end, "event") for each in node.children("event"))
        if node.type == "keyword":
            yield node.start, node.end, "keyword"
        yield from ((each.start, each.end, "parameter") for each in node.children("cost"))
        for effect in node.children("effect"):
            yield from _verb(effect, reading.text)
    for use in reading.uses:
        name = use.rule.partition("<")[0]
        if kind := "keyword" if name == "ability_keyword" else _KIND_OF_WORD_LIST.get(name):
            yield use.start, use.end, kind
    yield from ((*match.span(), "number") for match in _FIGURE.finditer(reading.text))
    yield from ((node.start, node.end, "variable") for node in nodes if node.type == "self")


def _verb(effect: Node, text: str) -> Iterator[_Span]:
    """The first word of an instruction that belongs to none of its arguments."""
    if effect.children("effect"):
        return
    arguments = effect.children(*effect.fields)
    for word in re.compile(r"[A-Za-z']+").finditer(text, effect.start, effect.end):
        is_argument = any(each.start <= word.start() < each.end for each in arguments)
        if not is_argument and word[0].lower() not in (
            "may",
            "then",
            "if",
            "until",
            "for",
            "as",
            "long",
            "each",
        ):
            yield *word.span(), "function"
            return


def _flattened(spans: list[_Span], text: str) -> Iterator[_Span]:
    kinds: list[str | None] = [None] * len(text) if spans else []
    for start, end, kind in spans:
        kinds[start:end] = [kind] * (end - start)
    at = 0
    for painted, run in groupby(kinds):
        piece = text[at : at + len(list(run))]
        if painted and piece.strip():
            yield at + len(piece) - len(piece.lstrip()), at + len(piece.rstrip()), painted
        at += len(piece)
