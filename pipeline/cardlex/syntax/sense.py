"""Finds trees that are good English but not Magic: a creature in a graveyard is a "creature card"."""

from typing import NamedTuple

from cardlex.engine import Node

CARD_ZONES = ("graveyard", "hand", "library", "exile")
_MOVES = ("return", "exile", "put", "reveal", "shuffle")
_NEEDS = {"discard": "card", "search": "card", "counter_spell": "spell", "cast": "spell"}
_ONLY_PERMANENTS = ("destroy", "sacrifice", "tap", "untap", "regenerate")
_MAY_MISFIT = frozenset({*_MOVES, *_NEEDS, *_ONLY_PERMANENTS, "create_token", "zone"})


class Misfit(NamedTuple):
    node: Node
    expected: str


def find_misfit(tree: Node, nodes: list[Node]) -> Misfit | None:
    """`nodes` are the tree's before its rewrites. They tell whether there is one, but not which is first."""
    return _first_misfit(tree, nodes) and _first_misfit(tree, tree.walk())


def _first_misfit(tree: Node, nodes: list[Node]) -> Misfit | None:
    for verb in nodes:
        if verb.type not in _MAY_MISFIT:
            continue
        if "object" in verb.fields:
            for thing in _things(verb):
                if expected := _lacking(verb, thing):
                    return Misfit(thing, expected)
        elif verb.type == "zone" and verb.get("name") == "deck" and not _is_before_the_game(tree):
            return Misfit(verb.children("owner")[0], '"library"')
    return None


def _is_before_the_game(tree: Node) -> bool:
    return any(node.type == "start_game" for node in tree.walk())


def _things(node: Node) -> list[Node]:
    """A verb's objects, without those that point back ("that creature") to something named before."""
    found = []
    for thing in node.children("object", "item", "option"):
        if thing.type in ("both", "either"):
            found += _things(thing)
        elif thing.type == "object" and "reference" not in thing.fields and "among" not in thing.fields:
            found.append(thing)
    return found


def _lacking(verb: Node, thing: Node) -> str | None:
    nouns, has_type = set(thing.fields.get("noun", ())), "type" in thing.fields
    for either in thing.children("is") if "is" in thing.fields else ():
        for kind in either.walk():
            if kind.type == "kind":
                nouns.update(kind.fields.get("noun", ()))
                has_type = has_type or "type" in kind.fields
    is_permanent = has_type and not nouns
    if is_permanent and verb.type in _NEEDS:
        return f'"{_NEEDS[verb.type]}"'
    if is_permanent and verb.type in _MOVES:
        for zone in thing.children("zone") + verb.children("from"):
            if zone.get("name") in CARD_ZONES:
                return '"card"'
    if verb.type in _ONLY_PERMANENTS and nouns and nouns <= {"card", "spell"}:
        return "a permanent"
    if verb.type == "create_token" and "power" in thing.fields and "type" not in thing.fields:
        return '"creature"'
    return None
