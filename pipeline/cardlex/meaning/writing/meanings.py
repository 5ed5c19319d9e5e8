"""Reads the meanings that people give the writer: one JSON a line, or the rows that cardlex printed."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from cardlex.common.errors import CardlexError
from cardlex.meaning import model as m
from cardlex.meaning.schema import from_json

# See docs/writing.md, "Limits".
MAX_LENGTH = 50_000
MAX_DEPTH = 100
MAX_ABILITIES = 30

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]')
_LISTS = ("steps", "effects", "options", "items", "terms", "factors")


def split_meanings(text: str) -> Iterator[tuple[int, str]]:
    """Each meaning with its line, or with its place in a list of rows as `--format json` prints one."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        whole = None
    if type(whole) is list and whole and all(map(_is_a_row, whole)):
        yield from enumerate(map(json.dumps, whole), 1)
    elif whole is not None:
        yield 1, text
    else:
        yield from (
            (number, line) for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip()
        )


def as_texts(meanings: Any) -> Iterator[tuple[int, str]]:
    """The same for a program's meanings, each of them JSON, plain data or one of the model's classes."""
    if isinstance(meanings, str):
        yield from split_meanings(meanings)
        return
    for number, each in enumerate([meanings] if isinstance(meanings, dict | m.Term | None) else meanings, 1):
        try:
            yield number, each if isinstance(each, str) else msgspec.json.encode(each).decode()
        except (TypeError, ValueError, RecursionError):
            yield number, json.dumps(type(each).__name__)  # which is then reported as no meaning


def _is_a_row(data: Any) -> bool:
    return type(data) is dict and "meaning" in data and "node" not in data


def read_abilities(text: str) -> list[m.Ability]:
    """The ability in a meaning, or those in an array. Raises CardlexError if the text is neither."""
    if len(text) > MAX_LENGTH:
        raise CardlexError(f"This is too long: a meaning may have {MAX_LENGTH:,} characters")
    depth = 0
    for mark in _STRING_OR_BRACKET.findall(text):
        depth += (mark in "[{") - (mark in "]}")
        if depth > MAX_DEPTH:
            raise CardlexError(f"This is nested too deeply: a meaning may have {MAX_DEPTH} levels")
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise CardlexError(f"This is not JSON: {str(error).removeprefix('JSON is malformed: ')}") from None
    if _is_a_row(data):
        data = data["meaning"]
    if type(data) is str and data.lstrip()[:1] in ("{", "["):  # JSON that was kept in a string
        return read_abilities(data)
    if data is None or data == []:
        raise CardlexError("There is no meaning: the line that it came from may not be understood")
    if type(data) is list and len(data) > MAX_ABILITIES:
        raise CardlexError(f"This is too long: a line may have {MAX_ABILITIES} abilities")
    abilities = [from_json(msgspec.json.encode(each)) for each in (data if type(data) is list else [data])]
    terms: list[Any] = [*abilities]
    for term in terms:
        terms += m.parts(term)
        if fault := _fault(term):
            raise CardlexError(f"This is not a meaning: {term.__struct_config__.tag} {fault}")
    return abilities


def _fault(term: Any) -> str | None:
    """What the schema lets pass, though no text could give it."""
    if short := next((name for name in _LISTS if len(getattr(term, name, "..")) < 2), None):
        return f"needs two or more {short}"
    names = [*getattr(term, "names", ()), *getattr(term, "kinds", ()), getattr(term, "name", "name")]
    if getattr(term, "names", None) == () or not all(each.strip() and each.isprintable() for each in names):
        return "needs a name that can be printed"
    return "cannot stand for a number" if type(term) is m.Linked and type(term.what) is int else None
