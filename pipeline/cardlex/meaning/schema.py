"""Meanings as JSON: the schema, and reading one into the model's classes."""

from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import msgspec

from cardlex.common.errors import CardlexError
from cardlex.meaning import model as m
from cardlex.meaning.vocabulary import load_vocabulary


def json_schema() -> dict[str, Any]:
    schema = msgspec.json.schema(m.Ability)
    for section in sorted({section for kind in m.CLASSES for section in _closed_fields(kind).values()}):
        schema["$defs"][section] = {"enum": sorted(load_vocabulary()[section])}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "The meaning of an ability",
        "version": m.VERSION,
        **schema,
    }


def from_json(text: str | bytes) -> m.Ability:
    """The meaning in a value of `abilities.meaning`. Raises CardlexError if the text is not one."""
    try:
        ability: m.Ability = _decoder().decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise CardlexError(f"This is not a meaning: {error}") from None
    terms: list[Any] = [ability]
    for term in terms:
        terms += m.parts(term)
        for name, section in _closed_fields(term.__class__).items():
            value = getattr(term, name)
            for word in value if type(value) is tuple else [value]:
                if word not in load_vocabulary()[section]:
                    raise CardlexError(f"This is not a meaning: {word!r} is not among the {section}")
    ids = {getattr(term, "id", 0) for term in terms if type(term) is not m.Ref} - {0}
    if loose := next((term for term in terms if type(term) is m.Ref and term.id not in ids), None):
        raise CardlexError(f"This is not a meaning: nothing in it has the id {loose.id}")
    return ability


@cache
def _decoder() -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(m.Ability)


@cache
def _closed_fields(kind: type) -> dict[str, str]:
    """The fields that hold declared words, each with its section of the vocabulary."""
    found = {}
    for name, hint in get_type_hints(kind, include_extras=True).items():
        hint = get_args(hint)[0] if get_origin(hint) is tuple else hint
        if get_origin(hint) is Annotated and (extra := get_args(hint)[1].extra):
            found[name] = extra["section"]
    return found
