"""Finds trees that are good English but not Magic: a creature in a graveyard is a "creature card"."""

from collections.abc import Iterator
from typing import NamedTuple

from cardlex.engine import Node

CARD_ZONES = ("graveyard", "hand", "library", "exile")
_MOVES = ("return", "exile", "put", "reveal", "shuffle")
_NEEDS = {"discard": "card", "search": "card", "counter_spell": "spell", "cast": "spell"}
_ONLY_PERMANENTS = ("destroy", "sacrifice", "tap", "untap", "regenerate")


class Misfit(NamedTuple):
    node: Node
    expected: str


def find_misfit(tree: Node) -> Misfit | None:
    for verb in tree.walk():
        if "object" in verb.fields:
            for thing in _things(verb):
                if expected := _lacking(verb, thing):
                    return Misfit(thing, expected)
        elif verb.type == "zone" and verb.get("name") == "deck" and not _is_before_the_game(tree):
            return Misfit(verb.children("owner")[0], '"library"')
    return None


def _is_before_the_game(tree: Node) -> bool:
    return any(node.type == "start_game" for node in tree.walk())


def _things(node: Node) -> Iterator[Node]:
    """A verb's objects, without those that point back ("that creature") to something named before."""
    for thing in node.children("object", "item", "option"):
        if thing.type in ("both", "either"):
            yield from _things(thing)
        elif thing.type == "object" and "reference" not in thing.fields and "among" not in thing.fields:
            yield thing


def _lacking(verb: Node, thing: Node) -> str | None:
    kinds = [
        thing,
        *(each for either in thing.children("is") for each in either.walk() if each.type == "kind"),
    ]
    nouns = {noun for kind in kinds for noun in kind.fields.get("noun", ())}
    is_permanent = not nouns and any("type" in kind.fields for kind in kinds)
    if is_permanent and verb.type in _NEEDS:
        return f'"{_NEEDS[verb.type]}"'
    if is_permanent and verb.type in _MOVES:
        zones = (*thing.children("zone"), *verb.children("from"))
        if any(zone.get("name") in CARD_ZONES for zone in zones):
            return '"card"'
    if verb.type in _ONLY_PERMANENTS and nouns and nouns <= {"card", "spell"}:
        return "a permanent"
    if verb.type == "create_token" and "power" in thing.fields and "type" not in thing.fields:
        return '"creature"'
    return None
