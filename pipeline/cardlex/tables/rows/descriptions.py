"""The columns that say what an object must be, for `objects` and `object_options`."""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Any

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.tables.rows.names import listed, qualifiers, role, short_name, zone_name
from cardlex.tables.rows.place import Place, Row, integer

LIST_COLUMNS = ("types", "subtypes", "supertypes", "colors", "states", "keywords", "excluded")

_COLUMN_OF_FILTER = {
    m.CardType: "types",
    m.Subtype: "subtypes",
    m.Supertype: "supertypes",
    m.Color: "colors",
    m.State: "states",
}
_CLAUSES = ("with", "without", "that", "except", "among")
_ZONE_OF_NOUN = {"permanent": "battlefield", "token": "battlefield", "spell": "stack", "ability": "stack"}
_MAX_OPTIONS = 64


def options_of(
    place: Place, filters: Iterable[Any], nodes: tuple[Node, ...]
) -> list[tuple[list[Any], tuple[Node, ...]]]:
    """Each way to be this thing: the filters that must all hold, and the nodes that say them."""
    own, choices = [], []
    for each in _flat(filters):
        if type(each) is m.Or and not all(map(_is_a_feature, each.options)):
            said = [(option, _own_node(place, option, nodes)) for option in each.options]
            choices.append(
                [way for option, node in said for way in options_of(place, [option], (node,) if node else ())]
            )
        else:
            own.append(each)
    if not choices:
        return [(own, nodes)]
    return [
        (
            [*own, *(each for way in ways for each in way[0])],
            (*nodes, *(node for way in ways for node in way[1])),
        )
        for ways in islice(product(*choices), _MAX_OPTIONS)
    ]


def _own_node(place: Place, option: Any, nodes: tuple[Node, ...]) -> Node | None:
    """None for an option in a relative clause, whose words `restriction` has already."""
    node = place.draft.origin(option)
    clauses = (clause for each in nodes for clause in each.children("that"))
    return None if node and any(clause.start <= node.start < clause.end for clause in clauses) else node


def _flat(filters: Iterable[Any]) -> Iterator[Any]:
    for each in filters:
        if type(each) is m.And:
            yield from _flat(each.items)
        else:
            yield each


def _is_a_feature(option: Any) -> bool:
    return type(option) in (m.Has, m.Compare, m.Most, m.Named, m.Trait)


def describe(place: Place, filters: list[Any], nodes: tuple[Node, ...]) -> Row:
    draft = place.draft
    row: Row = {column: [] for column in LIST_COLUMNS}
    noun = controller = owner = zone = None
    rest: list[Any] = []
    for each in filters:
        kind = type(each)
        if kind in _COLUMN_OF_FILTER:
            row[_COLUMN_OF_FILTER[kind]].append(each.name)
        elif kind is m.Noun:
            rest += [noun] if noun else []  # "permanent card"
            noun = each.name
        elif kind is m.Named:
            row["named"] = each.name
        elif kind is m.Role and each.name == "controller":
            controller = holder(place, each.value)
        elif kind is m.Role and each.name == "owner":
            owner = holder(place, each.value)
        elif kind is m.Role and each.name in ("power", "toughness") and type(each.value) is int:
            row[f"base_{each.name}"] = integer(each.value)
        elif kind is m.Not and type(each.item) is m.Role and each.item.name == "controller":
            controller = "not_" + short_name(draft, each.item.value, keeps_pronouns=True)
        elif kind is m.Not and (type(each.item) in _COLUMN_OF_FILTER or type(each.item) is m.Noun):
            row["excluded"].append(each.item.name)
        elif kind is m.Trait and each.name == "other":
            continue
        else:
            if kind is m.Role and each.name == "zone":
                zone, owner = zone_name(zones.names(draft, each.value)), owner or owner_of(place, each.value)
            elif kind is m.That and _is_cast_by_someone(each.clause):
                controller = controller or holder(place, each.clause.subject)
            row["excluded" if kind is m.Not else "keywords"] += _keywords(each)
            rest.append(each)
    if zone == "party":
        zone, controller, owner = "battlefield", owner, None
    colors = draft.vocabulary["colors"]
    row["colors"] = [colors[color].facts.get("letter", color) for color in row["colors"]]
    noun = noun or ("permanent" if row["types"] or row["subtypes"] else None)
    row["noun"], row["controller"], row["owner"] = noun, controller, owner
    row["zone"] = zone or _ZONE_OF_NOUN.get(str(noun))
    row["restriction"] = _restriction(place, nodes)
    row["qualifiers"] = qualifiers(draft, rest)
    return row


def _is_cast_by_someone(clause: Any) -> bool:
    """Whoever casts a spell controls it."""
    is_cast = type(clause) is m.Happens and clause.verb == "cast" and not clause.is_passive
    return is_cast and type(clause.object) is m.Gap


def _keywords(term: Any) -> list[str]:
    if type(term) is m.Has:
        return [each.name for each in listed(term.what) if type(each) is m.Keyword]
    return [name for each in m.parts(term) for name in _keywords(each)] if type(term) in (m.Not, m.Or) else []


def _restriction(place: Place, nodes: tuple[Node, ...]) -> str | None:
    """This column quotes the card, so it comes from the words and not from the meaning."""
    found: list[str] = []
    for node in nodes:
        for label, values in node.fields.items():
            if label in ("color", "state", "supertype"):
                found += (each for each in values if isinstance(each, str))
            elif label == "non":
                found += [f"non-{each}" if str(each)[0].isupper() else f"non{each}" for each in values]
        for label, child in node.parts:
            if label in _CLAUSES:
                found.append(("" if label == "that" else f"{label} ") + place.words(child))
    return ", ".join(found) or None


def holder(place: Place, player: Any) -> str:
    return short_name(place.draft, player, keeps_pronouns=True).replace("each_opponent", "opponent")


def owner_of(place: Place, zone: Any) -> str | None:
    owner = role(listed(zone)[0], "owner")
    return None if owner is None else holder(place, owner)


def joined(options: list[Row]) -> Row:
    row: Row = {
        column: list(dict.fromkeys(value for each in options for value in each[column] or ()))
        for column in (*LIST_COLUMNS, "qualifiers")
    }
    for column in ("noun", "controller", "owner", "zone", "named", "base_power", "base_toughness"):
        values = dict.fromkeys(each.get(column) for each in options)
        is_list = column == "noun" and len(values) > 1
        row[column] = (
            "_or_".join(filter(None, values)) if is_list else next(iter(values)) if len(values) == 1 else None
        )
    restrictions = [each["restriction"] for each in options]
    if len(set(restrictions)) == 1:
        return row | {"restriction": restrictions[0]}
    # Say which option each restriction binds: "creature: with flying".
    named = (
        f"{' '.join(each['subtypes'] + each['types']) or each['noun']}: {each['restriction']}"
        for each in options
        if each["restriction"]
    )
    return row | {"restriction": "; ".join(named)}
