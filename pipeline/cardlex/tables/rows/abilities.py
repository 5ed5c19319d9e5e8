"""The rows of `abilities`, and through them of everything that an ability has."""

from typing import Any

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.canonical import as_json as meaning_json
from cardlex.syntax.passages import Ability
from cardlex.syntax.trees import as_json
from cardlex.tables.rows.costs import add_costs
from cardlex.tables.rows.effects import add_effects
from cardlex.tables.rows.keywords import add_keywords
from cardlex.tables.rows.limits import add_limits
from cardlex.tables.rows.place import Place, Row, Sheet, without_reminders
from cardlex.tables.rows.triggers import add_triggers, event_name, events

_TAG_OF_CLASS: dict[Any, str] = {m.Replace: "replacement", m.As: "replacement", m.Delayed: "delayed_trigger"}
_KINDS = (m.Spell, m.Static, m.Activated, m.Triggered)
_SAY_NOTHING_HERE = frozenset({m.Mode, m.Noun, m.CardType, m.Subtype, m.Color, m.Trait, m.You, m.This, m.Ref})


def add_ability(sheet: Sheet, number: int, ability: Ability, term: Any, parent: Row | None = None) -> None:
    """`number` is the place in the draft of the ability, or of the one that it is inside."""
    draft, rows, node = sheet.draft, sheet.rows, ability.node
    lines = draft.lines
    whole = node.with_fields(mode=[mode for _, mode in ability.modes]) if ability.modes else node
    parts = [
        (ability.line, node, term),
        *((*each, mode) for each, mode in zip(ability.modes, term.modes, strict=True)),
    ]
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
            filter(None, (without_reminders(lines[at][part.start : part.end]) for at, part, _ in parts))
        ),
        "tree": as_json(whole),
        "meaning": None if draft.problems and draft.problem_with(number) else meaning_json(draft, term),
    }
    rows["abilities"].append(row)

    first_cost, first_effect, first_object = len(rows["costs"]), len(rows["effects"]), len(rows["objects"])
    first_event = next(events(term.event), None) if type(term) is m.Triggered else None
    event = None if first_event is None else event_name(draft, first_event)
    is_gated = ability.min_level is not None or (parent is not None and not is_granted)
    tags: set[str] = set()
    inner: list[tuple[int, Any]] = []
    for at, part_node, part in parts:
        mode_no = 0 if part is term else at - ability.header
        place = Place(sheet, draft, lines[at], shared | {"line_id": at})
        own, quoted = _own_terms(place, part)
        role = "mode" if mode_no else "keyword" if type(term) is m.Keyword else "activation"
        add_costs(place, getattr(part, "cost", None), role)
        if type(part) is m.Triggered:
            add_triggers(place, part)
        condition = place.wording(part.condition) if type(part) is m.Triggered and part.condition else None
        add_effects(
            place, part.effect, {"trigger_event": event, "mode_no": mode_no or None, "condition": condition}
        )
        add_limits(place, part, own, row)
        if term.heading or m.Keyword in map(type, own):
            add_keywords(place, part, is_gated)
        tags |= _tags(place, own, part_node)
        inner += [(at, each) for each in quoted]

    effects = rows["effects"][first_effect:]
    can_be_mana = (node.type == "activated" and "loyalty" not in tags) or event == "tapped_for_mana"
    adds_mana = can_be_mana and any(each["action"] == "add_mana" for each in effects)
    if adds_mana and not any(each["is_target"] for each in rows["objects"][first_object:]):
        tags.add("mana")  # Comprehensive Rules 605.1
    if node.type == "static" and any(each["is_replacement"] for each in effects):
        tags.add("replacement")
    if any(each["role"] == "alternative" for each in rows["costs"][first_cost:]):
        tags.add("alternative_cost")
    row["tags"] = sorted(tags | ({term.heading} if term.heading else set()))

    for at, each in inner:
        if origin := draft.origin(each):
            add_ability(sheet, number, Ability(origin, at), each, row)


def _is_quoted(line: str, node: Node) -> bool:
    return any(mark in line[: node.start + 1] for mark in '"“')


def _own_terms(place: Place, part: Any) -> tuple[list[Any], list[Any]]:
    """The terms of an ability or a mode, less plain words, and apart from them the abilities inside it."""
    own = [part]
    inner: list[Any] = []
    for term in own:
        for each in m.parts(term):
            kind = type(each)
            if kind in _SAY_NOTHING_HERE:
                continue
            is_quoted = kind is m.Keyword and (node := place.draft.origin(each)) and "quoted" in node.fields
            if kind in _KINDS or is_quoted:
                inner += [] if any(each is other for other in inner) else [each]
            else:
                own.append(each)
    return own, inner


def _tags(place: Place, own: list[Any], node: Node) -> set[str]:
    found = {"modal" if node.type == "mode" else "die_roll"} if type(own[0]) is m.Mode else set()
    forbidden = [id(each.action) for each in own if type(each) is m.Rule and each.action.verb == "prevent"]
    for term in own:
        kind = type(term)
        if id(term) in forbidden:
            continue  # "damage can't be prevented" is no prevention
        if kind in _TAG_OF_CLASS:
            found.add(_TAG_OF_CLASS[kind])
        elif (
            (kind is m.Do or kind is m.Happens)
            and (verb := place.draft.verbs.get(term.verb))
            and "tag" in verb.facts
        ):
            found.add(verb.facts["tag"])
    return found
