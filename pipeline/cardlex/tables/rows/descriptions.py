"""The columns that say what an object must be, for `objects` and `object_options`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from operator import attrgetter
from typing import Any

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.tables.rows.names import listed, role, short_name, zone_name
from cardlex.tables.rows.place import Place
from cardlex.tables.rows.qualifiers import qualifiers
from cardlex.tables.rows.records import LIST_COLUMNS, Row

_EXCLUDABLE = frozenset({m.Noun, m.CardType, m.Subtype, m.Supertype, m.Color, m.State})
_CLAUSES = ("with", "without", "that", "except", "among")
_ZONE_OF_NOUN = {"permanent": "battlefield", "token": "battlefield", "spell": "stack", "ability": "stack"}
_RESTRICTING = frozenset({"color", "state", "supertype", "non", *_CLAUSES})
_JOINS = frozenset({m.And, m.Or})
_MAX_OPTIONS = 64
_SINGLE = ("noun", "controller", "owner", "zone", "named", "base_power", "base_toughness", "restriction")
_lists_of, _singles_of = attrgetter(*LIST_COLUMNS), attrgetter(*_SINGLE)


def options_of(
    place: Place, filters: Sequence[Any], nodes: tuple[Node, ...]
) -> list[tuple[Sequence[Any], tuple[Node, ...]]]:
    """Each way to be this thing: the filters that must all hold, and the nodes that say them."""
    if _JOINS.isdisjoint(map(type, filters)):
        return [(filters, nodes)]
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


def describe(place: Place, row: Row, filters: Sequence[Any], nodes: tuple[Node, ...]) -> None:
    draft = place.draft
    rest: list[Any] = []
    for each in filters:
        kind = type(each)
        if kind is m.CardType:
            row.types += (each.name,)
        elif kind is m.Noun:
            if row.noun:  # "permanent card"
                rest.append(row.noun)
            row.noun = each.name
        elif kind is m.Role:
            if not _set_role(place, row, each):
                rest.append(each)
        elif kind is m.Subtype:
            row.subtypes += (each.name,)
        elif kind is m.Trait:
            if each.name != "other":
                rest.append(each)
        elif kind is m.Color:
            row.colors += (draft.vocabulary["colors"][each.name].facts.get("letter", each.name),)
        elif kind is m.State:
            row.states += (each.name,)
        elif kind is m.Supertype:
            row.supertypes += (each.name,)
        elif kind is m.Named:
            row.named = each.name
        elif kind is not m.Not:
            if kind is m.That and _is_cast_by_someone(each.clause):
                row.controller = row.controller or holder(place, each.clause.subject)
            row.keywords += _keywords(each)
            rest.append(each)
        elif type(each.item) is m.Role and each.item.name == "controller":
            row.controller = "not_" + short_name(draft, each.item.value, keeps_pronouns=True)
        elif type(each.item) in _EXCLUDABLE:
            row.excluded += (each.item.name,)
        else:
            row.excluded += _keywords(each)
            rest.append(each)
    if row.zone == "party":
        row.zone, row.controller, row.owner = "battlefield", row.owner, None
    row.noun = row.noun or ("permanent" if row.types or row.subtypes else None)
    row.zone = row.zone or _ZONE_OF_NOUN.get(row.noun)
    row.restriction = _restriction(place, nodes)
    if rest:
        row.qualifiers = qualifiers(draft, rest)


def _set_role(place: Place, row: Row, said: m.Role) -> bool:
    """Whether the columns now hold all that the role says."""
    if said.name == "controller":
        row.controller = holder(place, said.value)
    elif said.name == "owner":
        row.owner = holder(place, said.value)
    elif said.name in ("power", "toughness") and type(said.value) is int:
        setattr(row, f"base_{said.name}", said.value)
    else:
        if said.name == "zone":
            row.zone = zone_name(zones.names(place.draft, said.value))
            row.owner = row.owner or owner_of(place, said.value)
        return False
    return True


def _is_cast_by_someone(clause: Any) -> bool:
    """Whoever casts a spell controls it."""
    is_cast = type(clause) is m.Happens and clause.verb == "cast" and not clause.is_passive
    return is_cast and type(clause.object) is m.Gap


def _keywords(term: Any) -> tuple[str, ...]:
    if type(term) is m.Has:
        return tuple(each.name for each in listed(term.what) if type(each) is m.Keyword)
    if type(term) is m.Not or type(term) is m.Or:
        return sum(map(_keywords, m.parts(term)), ())
    return ()


def _restriction(place: Place, nodes: tuple[Node, ...]) -> str | None:
    """This column quotes the card, so it comes from the words and not from the meaning."""
    found: list[str] = []
    for node in nodes:
        if _RESTRICTING.isdisjoint(node.fields):
            continue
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
    if type(player) is m.You:
        return "you"
    return short_name(place.draft, player, keeps_pronouns=True).replace("each_opponent", "opponent")


def owner_of(place: Place, zone: Any) -> str | None:
    owner = role(listed(zone)[0], "owner")
    return None if owner is None else holder(place, owner)


def join(row: Row, options: list[Row]) -> None:
    """Describes a thing that may be any of these."""
    for column, lists in zip(LIST_COLUMNS, zip(*map(_lists_of, options), strict=True), strict=True):
        if any(lists):
            setattr(row, column, tuple(dict.fromkeys(chain(*lists))))
    for column, values in zip(_SINGLE, zip(*map(_singles_of, options), strict=True), strict=True):
        if len(set(values)) == 1:
            setattr(row, column, values[0])
        elif column == "noun":
            row.noun = "_or_".join(filter(None, dict.fromkeys(values)))
        elif column == "restriction":  # say which option each one binds: "creature: with flying"
            row.restriction = "; ".join(
                f"{' '.join(each.subtypes + each.types) or each.noun}: {each.restriction}"
                for each in options
                if each.restriction
            )
