"""The rows of `abilities`, and through them of everything that an ability has."""

from typing import Any

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.canonical import as_json
from cardlex.meaning.draft import Draft
from cardlex.syntax.passages import Ability
from cardlex.tables.rows.costs import add_costs
from cardlex.tables.rows.effects import add_effects
from cardlex.tables.rows.keywords import add_keywords
from cardlex.tables.rows.limits import add_limits
from cardlex.tables.rows.names import PLAIN_WORDS, has_own_rows
from cardlex.tables.rows.place import Place, Sheet
from cardlex.tables.rows.records import AbilityRow, Row, Rows
from cardlex.tables.rows.triggers import add_triggers, event_name, events

_TAG_OF_CLASS: dict[Any, str] = {m.Replace: "replacement", m.As: "replacement", m.Delayed: "delayed_trigger"}
_MAY_TAG = frozenset({*_TAG_OF_CLASS, m.Rule, m.Do, m.Happens})
_KINDS = frozenset({m.Spell, m.Static, m.Activated, m.Triggered, m.Keyword})
_SAY_NOTHING_HERE = PLAIN_WORDS | {m.Mode, m.You, m.This, m.Ref, m.Every, m.Lasts, m.Gap, m.Variable}


def add_abilities(sheet: Sheet) -> None:
    for number, (ability, term) in enumerate(sheet.draft.abilities):
        _add(sheet, ability, term, not (sheet.draft.problems and sheet.draft.problem_with(number)))


def add_meanings(sheet: Sheet) -> None:
    for row, _, term in sheet.abilities:
        if term is not None:
            row.meaning = as_json(sheet.draft, term)


def _add(sheet: Sheet, ability: Ability, term: Any, is_understood: bool, parent: Row | None = None) -> None:
    draft, rows, node = sheet.draft, sheet.rows, ability.node
    row = AbilityRow(
        len(rows["abilities"]),
        line_id=ability.line,
        kind=node.type,
        is_complete=ability.is_complete,
        ability_word=node.get("ability_word"),
        flavor_word=node.get("flavor_word"),
        min_level=ability.min_level,
        max_level=ability.max_level,
    )
    rows["abilities"].append(row)
    tree = node.with_fields(mode=[mode for _, mode in ability.modes]) if ability.modes else node
    sheet.abilities.append((row, tree, term if is_understood else None))
    if parent:
        row.parent_id = parent.ability_id
        # A mode of "As this enters, choose Khans or Dragons" is the card's own ability, not a granted one.
        row.is_granted = parent.is_granted or _is_quoted(draft.lines[ability.line], node)
    place = Place(sheet, draft, row, ability.line)
    if type(term) is m.Triggered and (waited_for := events(term.event)):
        place.trigger_event = event_name(draft, waited_for[0])
    first_cost, first_effect, first_object = len(rows["costs"]), len(rows["effects"]), len(rows["objects"])

    tags = {term.heading} if term.heading else set()
    row.text = place.words(node)
    inner = _add_part(place, term, term, tags)
    for (at, mode_node), mode in zip(ability.modes, term.modes, strict=True) if ability.modes else ():
        in_mode = Place(sheet, draft, row, at, at - ability.header or None, place.trigger_event)
        row.text = "\n".join(filter(None, (row.text, in_mode.words(mode_node))))
        tags.add("modal" if mode_node.type == "mode" else "die_roll")
        inner += _add_part(in_mode, mode, term, tags)

    is_activated = node.type == "activated" and "loyalty" not in tags
    can_be_mana = is_activated or place.trigger_event == "tapped_for_mana"
    for effect in rows["effects"][first_effect:]:
        if can_be_mana and effect.action == "add_mana" and not _has_a_target(rows, first_object):
            tags.add("mana")  # Comprehensive Rules 605.1
        if effect.is_replacement and node.type == "static":
            tags.add("replacement")
    for cost in rows["costs"][first_cost:]:
        if cost.role == "alternative":
            tags.add("alternative_cost")
    row.tags = sorted(tags)

    for at, each in inner:
        if origin := draft.origin(each):
            _add(sheet, Ability(origin, at), each, is_understood, row)


def _add_part(place: Place, part: Any, ability: Any, tags: set[str]) -> list[tuple[int, Any]]:
    """The rows and tags of an ability or one of its modes. Gives the abilities inside it, with their line."""
    own, inner = _own_terms(place, part)
    if cost := getattr(part, "cost", None):
        role = "mode" if place.mode_no else "keyword" if type(ability) is m.Keyword else "activation"
        add_costs(place, cost, role)
    if type(part) is m.Triggered:
        place.intervening = place.wording(part.condition) if part.condition else None
        add_triggers(place, part)
    if part.effect:
        add_effects(place, part.effect)
    add_limits(place, part, own)
    if ability.heading or m.Keyword in map(type, own):
        add_keywords(place, part)
    _add_tags(place.draft, own, tags)
    return inner


def _has_a_target(rows: Rows, first_object: int) -> bool:
    return any(each.is_target for each in rows["objects"][first_object:])


def _is_quoted(line: str, node: Node) -> bool:
    return any(mark in line[: node.start + 1] for mark in '"“')


def _own_terms(place: Place, part: Any) -> tuple[list[Any], list[tuple[int, Any]]]:
    """The terms of an ability or a mode, less plain words, and apart from them the abilities inside it."""
    own = [part]
    inner: list[tuple[int, Any]] = []
    for term in own:
        for each in m.parts(term):
            if type(each) in _SAY_NOTHING_HERE:
                continue
            if type(each) not in _KINDS or not has_own_rows(place.draft, each):
                own.append(each)
            elif not any(each is other for _, other in inner):
                inner.append((place.line_id, each))
    return own, inner


def _add_tags(draft: Draft, own: list[Any], tags: set[str]) -> None:
    forbidden = []  # "damage can't be prevented" is no prevention
    for term in own:
        kind = type(term)
        if kind not in _MAY_TAG:
            continue
        if kind in _TAG_OF_CLASS:
            tags.add(_TAG_OF_CLASS[kind])
        elif kind is m.Rule:
            forbidden += [id(term.action)] * (term.action.verb == "prevent")
        elif (verb := draft.verbs.get(term.verb)) and "tag" in verb.facts and id(term) not in forbidden:
            tags.add(verb.facts["tag"])
