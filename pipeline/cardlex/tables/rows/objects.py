"""The rows of `objects` and `object_options`."""

from collections.abc import Iterable
from itertools import product

from cardlex.engine import Node
from cardlex.tables.rows.place import ABILITY_NODES, Place, Row, integer
from cardlex.tables.rows.references import GROUPS, PRONOUNS, antecedent, is_self, members, short_name

COLOR_LETTERS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G", "colorless": "C"}

_ROLE_OF_LABEL = {"subject": "actor", "object": "object", "to": "recipient"}
_NAMED = ("object", "player", "self")
_LISTS = {
    "type": "types",
    "subtype": "subtypes",
    "supertype": "supertypes",
    "color": "colors",
    "state": "states",
}
_LIST_COLUMNS = (*_LISTS.values(), "keywords", "excluded")
_CLAUSES = ("with", "without", "that", "except", "among")
_ZONE_OF_NOUN = {"permanent": "battlefield", "token": "battlefield", "spell": "stack", "ability": "stack"}
_MAX_OPTIONS = 64


def add_objects(
    place: Place, parts: Iterable[tuple[str, Node]], owner: Row, origin: str | None = None
) -> None:
    """Add what these labelled parts of a cost, trigger or effect name.

    `owner` holds that row's id. `origin` is the zone that its verb takes its object from.
    """
    rows = place.rows["objects"]
    first = len(rows)
    whose = None
    for label, node in parts:
        whose = _owner(place, node) if label == "from" else whose
        _visit(place, node, _ROLE_OF_LABEL.get(label, "mention"), owner)
    for row in rows[first:] if origin else ():
        if row["role"] == "object" and (row["reference"] or not row.get("zone")):
            row["zone"], row["owner"] = origin, row.get("owner") or whose


def add_again(place: Place, label: str, node: Node, owner: Row) -> None:
    """A second verb's share in a subject or object. It is not a second target."""
    for member in members(node):
        if member.type in _NAMED + PRONOUNS and member.end > member.start:
            _add(place, member, _ROLE_OF_LABEL[label], owner | {"is_target": False, "reference": "same"})


def _visit(place: Place, node: Node, role: str, owner: Row) -> None:
    if node.type in ABILITY_NODES or node.get("quoted"):
        return
    is_acted_on = (node.type in PRONOUNS and role != "mention") or (node.type == "zone" and role == "object")
    if node.end > node.start and (node.type in _NAMED or is_acted_on):
        _add(place, node, role, owner)
    for label, child in node.parts:
        _visit(
            place, child, role if node.type in GROUPS and label in ("item", "option") else "mention", owner
        )


def _add(place: Place, node: Node, role: str, owner: Row) -> None:
    row: Row = {
        "role": role,
        "is_target": bool(node.get("target")),
        "is_all": bool(node.get("all")),
        "is_other": bool(node.get("other")),
        "reference": node.type if node.type in PRONOUNS else node.get("reference"),
    }
    row["min_count"], row["max_count"] = count_range(node)
    if earlier := node if node in place.object_ids else antecedent(node, place.ability):
        row["antecedent_id"] = place.object_ids.get(members(earlier)[0])
    options = [_describe(place, parts) for parts in _options(node)] if node.type == "object" else []
    if options:
        row |= options[0] if len(options) == 1 else _joined(options)
    else:
        is_player = node.type in ("player", "you")
        noun = (
            "self"
            if is_self(node, place.ability)
            else str(node.get("who") or "player")
            if is_player
            else None
        )
        row |= {"noun": noun, **{column: [] for column in _LIST_COLUMNS}}
        row["reference"] = row["reference"] or node.get("role")
        if node.type == "zone":  # "Exile target player's graveyard" is about all the cards there
            row["owner"] = _owner(place, node)
            row |= {
                "noun": "card",
                "zone": zone_name(node),
                "is_all": True,
                "min_count": 0,
                "max_count": None,
            }
    object_id = place.add("objects", "object_id", node, **(row | owner))
    place.object_ids.setdefault(node, object_id)
    for number, option in enumerate(options, 1):
        place.rows["object_options"].append(option | {"object_id": object_id, "option_no": number})


def count_range(node: Node) -> tuple[int | None, int | None]:
    if "count" in node.fields:
        return integer(node.get("count")), integer(node.get("count"))
    above, below = integer(node.get("above")), integer(node.get("below"))
    if above is not None:
        return above + 1, None
    if below is not None:
        return 0, below - 1
    if "min" in node.fields or "max" in node.fields:
        return integer(node.get("min")) if "min" in node.fields else 0, integer(node.get("max"))
    if node.get("all"):
        return 0, None
    return (None, None) if node.type == "they" or node.get("plural") else (1, 1)


def _options(node: Node) -> list[list[Node]]:
    """Each way to be this thing, as the nodes whose fields must all hold."""
    if "is" not in node.fields:
        return [[node]]
    choices = [
        [parts for option in either.children("option") for parts in _options(option)]
        for either in node.children("is")
        if either.type == "either"
    ]
    found = []
    for combination in product(*choices):
        found.append([node, *(part for parts in combination for part in parts)])
        if len(found) == _MAX_OPTIONS:
            break
    return found


def _describe(place: Place, parts: list[Node]) -> Row:
    row: Row = {column: [] for column in _LIST_COLUMNS}
    noun = controller = owner = zone = None
    restrictions: list[str] = []
    for part in parts:
        for label, values in part.fields.items():
            if label in _LISTS:
                row[_LISTS[label]] += values
                restrictions += map(str, values if label in ("color", "state", "supertype") else ())
            elif label == "non":
                row["excluded"] += values
                restrictions += [f"non-{each}" if str(each)[0].isupper() else f"non{each}" for each in values]
            elif label == "noun":
                noun = values[-1]
        for label, child in part.parts:
            if label == "controller":
                controller = _holder(place, child)
            elif label == "not_controller":
                controller = "not_" + short_name(child, place.ability)
            elif label == "owner":
                owner = _holder(place, child)
            elif label == "zone":
                zone, owner = zone_name(child), owner or _owner(place, child)
            elif label in _CLAUSES:
                restrictions.append(("" if label == "that" else f"{label} ") + place.words(child))
                if label in ("with", "without"):
                    keywords = [each.get("name") for each in members(child) if each.type == "keyword"]
                    row["keywords" if label == "with" else "excluded"] += keywords
    row["colors"] = [COLOR_LETTERS[color] for color in row["colors"]]
    noun = noun or ("permanent" if row["types"] or row["subtypes"] else None)
    row["noun"], row["controller"], row["zone"] = noun, controller, zone or _ZONE_OF_NOUN.get(str(noun))
    row["owner"], row["restriction"] = owner, ", ".join(restrictions) or None
    return row


def _holder(place: Place, player: Node) -> str:
    return short_name(player, place.ability).replace("each_opponent", "opponent")


def _owner(place: Place, zone: Node) -> str | None:
    owner = members(zone)[0].child("owner")
    return _holder(place, owner) if owner else None


def _joined(options: list[Row]) -> Row:
    row: Row = {
        column: list(dict.fromkeys(v for each in options for v in each[column])) for column in _LIST_COLUMNS
    }
    for column in ("noun", "controller", "owner", "zone"):
        values = dict.fromkeys(each[column] for each in options)
        row[column] = (
            "_or_".join(filter(None, values)) or None if column == "noun" or len(values) == 1 else None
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


def zone_name(node: Node | None) -> str | None:
    zones = [each for each in members(node) if each.type == "zone"] if node else []
    return (
        "_or_".join(dict.fromkeys(str(name) for each in zones for name in each.fields.get("name", ())))
        or None
    )
