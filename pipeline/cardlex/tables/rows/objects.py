"""The rows of `objects` and `object_options`."""

from operator import attrgetter
from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.meaning.draft import LISTS, Mention
from cardlex.meaning.sorts import is_plural, members
from cardlex.tables.rows import amounts
from cardlex.tables.rows.descriptions import describe, holder, join, options_of, owner_of
from cardlex.tables.rows.names import (
    PLAIN_WORDS,
    SENTENCES,
    has_own_rows,
    is_a_player,
    listed,
    noun_of,
    role,
    zone_name,
)
from cardlex.tables.rows.place import Place, Sheet, integer
from cardlex.tables.rows.qualifiers import qualifiers
from cardlex.tables.rows.records import ObjectRow, OptionRow, Row

_NAMED = ("object", "player", "self", "it", "they")
_OF_ABILITIES = ("gain_ability", "lose_ability", "activate", "change_cost", "choose", "have")
_NAME_NOTHING = PLAIN_WORDS | SENTENCES | {m.Every, int, type(None)}
_HOLD_NOTHING = frozenset({m.This, m.You, m.Ref})
_IN_A_ZONE = frozenset({m.Objects, m.Ref, m.Rest, m.This, m.Host})
_OTHER = m.Trait("other")
_description_of = attrgetter(*OptionRow.__struct_fields__[2:])  # all but its key


def add_participants(place: Place, clause: Any, roles: tuple[m.Role, ...]) -> None:
    """What a cost, trigger or effect names."""
    if clause.subject is not None:
        add_objects(place, clause.subject, "actor", "subject")
    if clause.object is not None:
        add_objects(place, clause.object, "object", "object")
    if clause.to is not None:
        add_objects(place, clause.to, "recipient", "to")
    if type(clause.amount) not in _NAME_NOTHING:
        add_objects(place, clause.amount)
    for each in roles:
        if type(each.value) not in _NAME_NOTHING:
            add_objects(place, each.value, "mention", each.name)


def add_objects(place: Place, term: Any, role_name: str = "mention", part: str | None = None) -> None:
    if type(term) is m.Role:
        term, role_name, part = term.value, "mention", term.name
    kind = type(term)
    if kind in _NAME_NOTHING or (kind is m.Keyword and has_own_rows(place.draft, term)):
        return
    if mention := place.draft.mention_of(term):
        if mention in place.sheet.object_ids:
            if role_name != "mention":  # a second verb's share in it is not a second target
                _add(place, mention, role_name, part, True)
            return
        if _has_a_row(mention, role_name):
            object_id = _add(place, mention, role_name, part, False)
            if filters := getattr(term, "filters", None):
                amounts.add_comparisons(place, filters, object_id)
    if kind in _HOLD_NOTHING:
        return
    for each in m.parts(term):
        if type(each) in _NAME_NOTHING:
            continue
        if kind in LISTS:
            add_objects(place, each, role_name, part)
        elif mention is None:
            add_objects(place, each, "mention", part)
        elif mention.is_clause and term.verb == "deal_damage":  # "damage dealt to you by it"
            is_recipient = each is term.to or (each is term.subject and term.is_passive)
            add_objects(place, each, part="to" if is_recipient else "by" if each is term.subject else None)
        else:
            add_objects(place, each)


def _has_a_row(mention: Mention, role_name: str) -> bool:
    node, kind = mention.node, type(mention.term)
    if node.end == node.start or kind in LISTS or mention.is_clause or kind is m.Variable:
        return False
    if kind is m.Ref and mention.parent and mention.parent.node is node:
        # "Those creatures" has a row for each target; the group that "the rest" is of has no words.
        return type(mention.parent.term) is m.Both
    if node.type in ("you", "zone"):
        return role_name == "object" or (node.type == "you" and role_name != "mention")
    return node.type in _NAMED


def _add(place: Place, mention: Mention, role_name: str, part: str | None, is_again: bool) -> int:
    sheet, term, node = place.sheet, mention.term, mention.node
    fields = node.fields
    row = place.add_detail(ObjectRow)
    object_id: int = row.object_id
    row.role, row.part, row.text = role_name, part, place.wording(term)
    if is_again:
        row.reference = "same"
        sheet.pointers.append((row, mention))
    else:
        sheet.object_ids[mention] = object_id
        row.is_target = getattr(term, "is_target", False)
        if node.type in ("you", "it", "they"):
            row.reference = node.type
        elif "reference" in fields or "role" in fields:
            row.reference = node.get("reference") or node.get("role")
        # For "the rest" and "one of them", it is the group that points back.
        pointer = mention if mention.antecedent else mention.parts.get("among")
        if pointer and pointer.antecedent:
            sheet.pointers.append((row, pointer.entity))
    sheet.objects.append((row, mention, place))
    return object_id


def describe_objects(sheet: Sheet) -> None:
    """The columns of `objects` that no other row depends on, and the rows of `object_options`."""
    for row, mention, place in sheet.objects:
        options = _describe(place, row, mention)
        if row.noun != "self" or row.role == "object":
            _locate(place, mention, row)
        for number, option in enumerate(options, 1):
            sheet.rows["object_options"].append(OptionRow(row.object_id, number, *_description_of(option)))
    sheet.objects.clear()  # each place holds the sheet, and the collector may be off


def _describe(place: Place, row: Row, mention: Mention) -> list[Row]:
    """Gives a row for each thing that it may be."""
    term, node = mention.term, mention.node
    kind = type(term)
    count = _count_of(place, mention) if kind is m.Objects else getattr(term, "count", None)
    row.min_count, row.max_count = _count_range(place, mention, count)
    row.is_all = type(count) is m.Every or "all" in node.fields
    # The only stuff with a row is "this ability".
    filters = (m.Noun("ability"),) if kind is m.Stuff else mention.filters or getattr(term, "filters", ())
    row.is_other = "other" in node.fields or _OTHER in filters
    if node.type != "object" or kind is m.Players:
        _set_undescribed(place, row, mention, filters)
        return []
    ways = options_of(place, filters, (node,))
    if len(ways) == 1:
        describe(place, row, *ways[0])
        return [row]
    options = [ObjectRow() for _ in ways]
    for option, way in zip(options, ways, strict=True):
        describe(place, option, *way)
    join(row, options)
    return options


def _set_undescribed(place: Place, row: Row, mention: Mention, filters: tuple[Any, ...]) -> None:
    draft, term, node = place.draft, mention.term, mention.node
    kind = type(term)
    if type(mention.entity.term) is m.This:
        row.noun = "self"
    elif kind is m.You or kind is m.PlayerOf:
        row.noun = "player"
    elif kind is m.Players or node.type in ("player", "you"):
        noun = noun_of(draft, mention)
        row.noun = "player" if noun in ("controller", "owner") else noun
    if filters:
        row.qualifiers = qualifiers(draft, [each for each in filters if type(each) is not m.Noun])
    if node.type == "zone":  # "Exile target player's graveyard" is about all the cards there
        row.noun, row.is_all = "card", True
        row.min_count, row.max_count = 0, None
        row.zone, row.owner = zone_name(zones.names(draft, term)), owner_of(place, term)


def _locate(place: Place, mention: Mention, row: Row) -> None:
    """Where it is when its clause speaks of it, and what that clause says of who has it."""
    clause = mention.above_lists()
    own = clause if clause and clause.is_clause else None
    if type(mention.term) in _IN_A_ZONE and row.noun not in ("player", "any"):
        row.zone = _zone(place, mention, own, row)
    if row.noun == "ability" and mention.role == "ability":  # "except it has this ability"
        row.zone = None
    if own and mention.role == "object" and row.role != "actor":
        if own.term.roles and not row.owner and (source := role(own.term, "from")) is not None:
            row.owner = owner_of(place, source)
        if own.term.verb in ("control", "own") and type(own.term.subject) is not m.Gap:
            column = "controller" if own.term.verb == "control" else "owner"
            setattr(row, column, getattr(row, column) or holder(place, own.term.subject))


def _zone(place: Place, mention: Mention, own: Mention | None, row: Row) -> str | None:
    """`own` is its clause, and `row` has the zone that its words imply."""
    zone: str | None = row.zone
    is_settled = (
        zone
        and type(mention.term) is m.Objects
        and "among" not in mention.parts
        and "that" not in mention.parts
    )
    if own and own.term.from_zones and row.role == "object" and (mention.parent is own or not is_settled):
        found = () if mention.parent is own else zones.zone_of(place.draft, mention, own)
        zone = zone_name(found or own.term.from_zones)
    elif not is_settled:
        if found := zones.zone_of(place.draft, mention, own or mention):
            zone = zone_name(found)
        elif mention.antecedent and _has_left(place, mention):
            # "That creature" is no longer on the battlefield once it has left, wherever it may be.
            zone = None
    # An ability that something has is not on the stack, and nothing is put where it already is.
    if not own:
        return None if row.noun == "ability" and mention.role in ("with", "without") else zone
    verb = own.term.verb
    if row.noun == "ability":
        return (
            None
            if verb in _OF_ABILITIES and own.scope.setting != "event" and not mention.antecedent
            else zone
        )
    is_put = verb in ("put", "return") and type(own.term) is m.Do and mention.role == "object"
    return None if is_put and not own.term.from_zones and zone == "battlefield" else zone


def _has_left(place: Place, mention: Mention) -> bool:
    return any(
        clause.term.verb == "leave"
        and (thing := zones.moved(place.draft, clause))
        and thing.entity is mention.entity
        for clause in place.draft.moves
    )


def _count_of(place: Place, mention: Mention) -> Any:
    """The count of a phrase, where the rest of its words change what the first ones say."""
    term, fields = mention.term, mention.node.fields
    count = getattr(term, "count", None)
    if type(term) is not m.Objects:
        return count
    if count == 1 and (kinds := mention.parts.get("with")) and place.draft.words(kinds).startswith("each "):
        return m.Count(kinds.term)  # "a land of each basic land type"
    is_bare_plural = count is None and "plural" in fields and "reference" not in fields
    if is_bare_plural and mention.parent and mention.parent.node.type in ("cast", "play"):
        return m.Every()  # "cast spells from the top of your library"
    return count


def _count_range(place: Place, mention: Mention, count: Any) -> tuple[int | None, int | None]:
    if mention.scope.is_looped and mention.parent and mention.parent.node.type == "create_token":
        return (None, None) if mention.role in ("object", "counted") else (1, 1)
    if type(count) is int:
        return count, count
    if type(count) is m.Range:
        return 0 if count.min is None and count.above is None else integer(count.min), integer(count.max)
    if type(count) is m.Every:
        return 0, None
    if count is not None or mention.role == "counted":
        return None, None
    if type(mention.term) is m.This or type(mention.term) is m.You:
        return 1, 1
    if type(said := mention.node.get("count")) is int:  # "those two creatures"
        return said, said
    if mention.node.type == "they" and mention.antecedent and is_a_player(place.draft, mention):
        return (None, None) if is_plural(place.draft, mention.entity) else (1, 1)
    return (None, None) if mention.node.type == "they" or is_plural(place.draft, mention) else (1, 1)


def link_antecedents(sheet: Sheet) -> None:
    for row, meant in sheet.pointers:
        options = members(meant, sheet.draft)
        if len(options) > 1:
            # Of "this creature or another Crab", the other says more about what "that creature" can be.
            options.sort(key=lambda each: type(each.term) is m.This)
        for object_id in map(sheet.object_ids.get, options):
            if object_id is not None and object_id != row.object_id:
                row.antecedent_id = object_id
                break


def amount_of(place: Place, clause: Any, thing: Any = None) -> Any:
    """How much or how many a clause is about: a number, a term, or None. `thing` stands in for its object."""
    if clause.amount is not None:
        return clause.amount
    if clause.to_zones and clause.verb != "create_token":
        thing = clause.object
    if not thing and clause.roles:
        thing = role(clause, "counters") or role(clause, "life")
    thing = thing or clause.object
    if type(thing) not in LISTS:
        return None if thing is None else _count(place, thing)
    counts = [_count(place, each) for each in listed(thing)]
    if type(thing) is m.Both:
        return sum(counts) if all(type(each) is int for each in counts) else None
    return counts[0] if counts and all(each == counts[0] for each in counts) else None


def _count(place: Place, thing: Any) -> Any:
    if type(thing) is m.Mana:
        size = max(thing.symbols.count("{"), 1)
        if thing.count is None or type(thing.count) is int:
            return size * (thing.count or 1) if thing.symbols or thing.count else None
    mention = place.draft.mention_of(thing)
    if (count := _count_of(place, mention) if mention else getattr(thing, "count", None)) is not None:
        return count
    if mention is None or mention.node.type not in ("object", "self", "it"):
        return None
    return _count_range(place, mention, None)[0]
