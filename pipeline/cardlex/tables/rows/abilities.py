"""The rows of `abilities`, and through them of everything that an ability has."""

from cardlex.engine import Node
from cardlex.syntax.passages import Ability
from cardlex.syntax.trees import as_json
from cardlex.tables.rows.costs import add_costs
from cardlex.tables.rows.effects import Scope, add_effects
from cardlex.tables.rows.keywords import add_keywords
from cardlex.tables.rows.place import ABILITY_NODES, Place, Row, Rows, without_reminders
from cardlex.tables.rows.triggers import add_triggers, event_names

_TAG_OF_NODE = {
    "change_loyalty": "loyalty",
    "choose_modes": "modal",
    "mode": "modal",
    "result": "die_roll",
    "chapter": "chapter",
    "gain_level": "class_level",
    "solve_case": "to_solve",
    "replace": "replacement",
    "as_it_happens": "replacement",
    "redirect": "replacement",
    "prevent": "prevention",
    "additional_cost": "additional_cost",
    "change_cost": "cost_change",
    "delayed": "delayed_trigger",
}


def add_ability(rows: Rows, lines: list[str], ability: Ability, parent: Row | None = None) -> None:
    node = ability.node
    whole = node.with_fields(mode=[mode for _, mode in ability.modes]) if ability.modes else node
    parts = [(ability.line, node), *ability.modes]
    # A mode of "As this enters, choose Khans or Dragons" is an ability of the card's own, not a granted one.
    is_granted = parent is not None and (parent["is_granted"] or _is_quoted(lines[ability.line], node))
    shared = {"ability_id": len(rows["abilities"]), "kind": node.type, "is_granted": is_granted}
    row = shared | {
        "line_id": ability.line,
        "parent_id": parent["ability_id"] if parent else None,
        "is_complete": ability.is_complete,
        "ability_word": node.get("ability_word"),
        "flavor_word": node.get("flavor_word"),
        "min_level": ability.min_level,
        "max_level": ability.max_level,
        "text": "\n".join(
            filter(None, (without_reminders(lines[at][part.start : part.end]) for at, part in parts))
        ),
        "tree": as_json(whole),
    }
    rows["abilities"].append(row)

    first_cost, first_effect, first_object = (len(rows[table]) for table in ("costs", "effects", "objects"))
    events = [name for event in node.children("event") for name in event_names(event)]
    is_gated = ability.min_level is not None or (parent is not None and not is_granted)
    tags: set[str] = set()
    inner: list[Ability] = []
    for at, part in parts:
        mode_no = 0 if part is node else at - ability.header
        place = Place(rows, lines[at], shared | {"line_id": at}, part)
        role = "mode" if mode_no else "keyword" if node.type == "keyword" else "activation"
        add_costs(place, part.children("cost"), role)
        add_triggers(place, part, is_delayed=False)
        scope = Scope(
            unlisted=[],
            trigger_event=events[0] if events else None,
            mode_no=mode_no or None,
            conditions=tuple(map(place.words, part.children("condition")))
            if part.type == "triggered"
            else (),
        )
        for effect in part.children("effect"):
            add_effects(place, effect, scope)
        own, quoted = _own_types(part)
        if "keyword" in part.fields or "keyword" in own:
            add_keywords(place, part, is_gated)
        tags.update(map(_TAG_OF_NODE.__getitem__, own & _TAG_OF_NODE.keys()))
        inner += [Ability(each, at) for each in quoted]

    effects = rows["effects"][first_effect:]
    has_target = any(each["is_target"] for each in rows["objects"][first_object:])
    adds_mana = any(each["action"] == "add_mana" for each in effects)
    can_be_mana = (node.type == "activated" and "loyalty" not in tags) or events[:1] == ["tapped_for_mana"]
    if adds_mana and can_be_mana and not has_target:  # Comprehensive Rules 605.1
        tags.add("mana")
    if node.type == "static" and any(each["is_replacement"] for each in effects):
        tags.add("replacement")
    if any(each["role"] == "alternative" for each in rows["costs"][first_cost:]):
        tags.add("alternative_cost")
    row["tags"] = sorted(tags | {str(each) for each in node.fields.get("keyword", ())})

    for each in inner:
        add_ability(rows, lines, each, row)


def _is_quoted(line: str, node: Node) -> bool:
    return any(mark in line[: node.start + 1] for mark in '"“')


def _own_types(ability: Node) -> tuple[set[str], list[Node]]:
    """The types of an ability's nodes, and apart from them the abilities inside it."""
    own = [ability]
    inner: list[Node] = []
    for node in own:
        for _, child in node.parts:
            (inner if child.type in ABILITY_NODES or "quoted" in child.fields else own).append(child)
    return {node.type for node in own}, inner
