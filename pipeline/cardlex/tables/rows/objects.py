"""The rows of `objects` and `object_options`."""

from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning import zones
from cardlex.meaning.draft import Mention
from cardlex.meaning.sorts import is_plural, members
from cardlex.tables.rows import amounts
from cardlex.tables.rows.descriptions import LIST_COLUMNS, describe, holder, joined, options_of, owner_of
from cardlex.tables.rows.names import is_a_player, is_self, listed, noun_of, qualifiers, role, zone_name
from cardlex.tables.rows.place import Place, Row, Sheet, integer

_OWN_ROWS = (m.Spell, m.Static, m.Activated, m.Triggered)
_NAMED = ("object", "player", "self", "it", "they")
_OF_ABILITIES = ("gain_ability", "lose_ability", "activate", "change_cost", "choose", "have")
_GROUPS = (m.Both, m.Either)
_LEAVES = frozenset({m.Noun, m.CardType, m.Subtype, m.Supertype, m.Color, m.State, m.Trait, m.Word, m.Every})


def add_participants(place: Place, clause: Any, owner: Row, roles: tuple[Any, ...] | None = None) -> None:
    """What a cost, trigger or effect names. `owner` holds that row's id."""
    for part, name in (("subject", "actor"), ("object", "object"), ("to", "recipient")):
        if (term := getattr(clause, part)) is not None:
            add_objects(place, term, owner, name, part)
    add_objects(place, clause.amount, owner)
    for each in clause.roles if roles is None else roles:
        add_objects(place, each.value, owner, part=each.name)


def add_objects(
    place: Place, term: Any, owner: Row, role_name: str = "mention", part: str | None = None
) -> None:
    kind = type(term)
    if term is None or kind is int or kind in _LEAVES or kind in _OWN_ROWS:
        return
    if kind is m.Role:
        add_objects(place, term.value, owner, part=term.name)
        return
    mention = place.draft.mention_of(term)
    if kind is m.Keyword and (node := place.draft.origin(term)) and "quoted" in node.fields:
        return
    if mention and mention in place.sheet.object_ids:
        if role_name != "mention":  # a second verb's share in it is not a second target
            _add(place, mention, owner, role_name, part, is_again=True)
        return
    if mention and _has_a_row(mention, role_name):
        object_id = _add(place, mention, owner, role_name, part, is_again=False)
        amounts.add_comparisons(place, term, owner | {"object_id": object_id})
    for each in m.parts(term):
        if kind in _GROUPS:
            add_objects(place, each, owner, role_name, part)
        elif mention and mention.is_clause and term.verb == "deal_damage":  # "damage dealt to you by it"
            is_recipient = each is term.to or (each is term.subject and term.is_passive)
            add_objects(
                place, each, owner, part="to" if is_recipient else "by" if each is term.subject else None
            )
        else:
            add_objects(place, each, owner, part=part if mention is None else None)


def _has_a_row(mention: Mention, role_name: str) -> bool:
    node, kind = mention.node, type(mention.term)
    if node.end == node.start or kind in _GROUPS or mention.is_clause or kind is m.Variable:
        return False
    if kind is m.Ref and mention.parent and mention.parent.node is node:
        # "Those creatures" has a row for each target; the group that "the rest" is of has no words.
        return type(mention.parent.term) is m.Both
    if node.type in ("you", "zone"):
        return role_name == "object" or (node.type == "you" and role_name != "mention")
    return node.type in _NAMED


def _add(place: Place, mention: Mention, owner: Row, role_name: str, part: str | None, is_again: bool) -> int:
    term, node = mention.term, mention.node
    filters = mention.filters or getattr(term, "filters", ())
    if type(term) is m.Stuff:  # "this ability"
        filters = (m.Noun("ability"),)
    row: Row = {
        "role": role_name,
        "part": part,
        "is_target": getattr(term, "is_target", False) and not is_again,
        "is_all": type(_count_of(place, mention)) is m.Every or "all" in node.fields,
        "is_other": "other" in node.fields or m.Trait("other") in filters,
        "reference": "same"
        if is_again
        else node.type
        if node.type in ("you", "it", "they")
        else node.get("reference") or node.get("role"),
        "text": place.wording(term),
    }
    row["min_count"], row["max_count"] = count_range(place, mention)
    options = []
    if node.type == "object" and type(term) is not m.Players:
        options = [describe(place, *way) for way in options_of(place, filters, (node,))]
        row |= options[0] if len(options) == 1 else joined(options)
    else:
        row |= _undescribed(place, mention, filters)
    if row["noun"] != "self" or role_name == "object":
        _locate(place, mention, row)
    for option in options if len(options) == 1 else ():
        option.update(zone=row["zone"], owner=row["owner"], controller=row["controller"])
    object_id = place.add("objects", "object_id", row | owner)
    if pointer := mention if is_again else _pointer(mention):
        place.sheet.pointers.append(
            (place.sheet.rows["objects"][-1], pointer if is_again else pointer.entity)
        )
    place.sheet.object_ids.setdefault(mention, object_id)
    for number, option in enumerate(options, 1):
        place.sheet.rows["object_options"].append(option | {"object_id": object_id, "option_no": number})
    return object_id


def _pointer(mention: Mention) -> Mention | None:
    """The mention itself if it points back; for "the rest" and "one of them", the group."""
    among = mention.parts.get("among")
    return mention if mention.antecedent else among if among and among.antecedent else None


def _undescribed(place: Place, mention: Mention, filters: tuple[Any, ...]) -> Row:
    draft, term, node = place.draft, mention.term, mention.node
    row: Row = {column: [] for column in LIST_COLUMNS}
    is_player = node.type in ("player", "you") or type(term) is m.Players
    noun = "player" if type(term) in (m.PlayerOf, m.You) else noun_of(draft, mention) if is_player else None
    row["noun"] = "self" if is_self(draft, term) else "player" if noun in ("controller", "owner") else noun
    row["qualifiers"] = qualifiers(draft, (each for each in filters if type(each) is not m.Noun))
    if node.type == "zone":  # "Exile target player's graveyard" is about all the cards there
        row |= {
            "noun": "card",
            "is_all": True,
            "min_count": 0,
            "max_count": None,
            "owner": owner_of(place, term),
        }
        row["zone"] = zone_name(zones.names(draft, term))
    return row


def _locate(place: Place, mention: Mention, row: Row) -> None:
    """Where it is when its clause speaks of it, and what that clause says of who has it."""
    draft = place.draft
    clause = mention.above_lists()
    own = clause if clause and clause.is_clause else None
    if type(mention.term) in (m.Objects, m.Ref, m.Rest, m.This, m.Host) and row["noun"] not in (
        "player",
        "any",
    ):
        is_moved = bool(own and row["role"] == "object" and own.term.from_zones)
        is_alone = mention.parent is own
        is_settled = (
            type(mention.term) is m.Objects
            and row.get("zone")
            and not {"among", "that"} & mention.parts.keys()
        )
        if own and is_moved and (is_alone or not is_settled):
            found = (
                own.term.from_zones if is_alone else zones.zone_of(draft, mention, own) or own.term.from_zones
            )
            row["zone"] = zone_name(found)
        elif not is_settled:
            # "That creature" is no longer on the battlefield once it has left, wherever it may be.
            by_its_words = None if mention.antecedent and _has_left(place, mention) else row.get("zone")
            row["zone"] = zone_name(zones.zone_of(draft, mention, own or mention)) or by_its_words
        is_had = row["noun"] == "ability" and mention.role in ("with", "without") and not own
        if is_had or (own and _has_no_zone(own, mention, row)):
            row["zone"] = None
    if row["noun"] == "ability" and mention.role == "ability":  # "except it has this ability"
        row["zone"] = None
    if own and row["role"] != "actor" and mention.role == "object":
        if (source := role(own.term, "from")) is not None and not row.get("owner"):
            row["owner"] = owner_of(place, source)
        if own.term.verb in ("control", "own") and type(own.term.subject) is not m.Gap:
            column = "controller" if own.term.verb == "control" else "owner"
            row[column] = row.get(column) or holder(place, own.term.subject)
    row.setdefault("zone", None)


def _has_left(place: Place, mention: Mention) -> bool:
    return any(
        clause.term.verb == "leave"
        and (thing := zones.moved(place.draft, clause))
        and thing.entity is mention.entity
        for clause in place.draft.moves
    )


def _has_no_zone(clause: Mention, mention: Mention, row: Row) -> bool:
    """An ability that something has is not on the stack, and nothing is put where it already is."""
    verb = clause.term.verb
    if row["noun"] == "ability":
        return verb in _OF_ABILITIES and clause.scope.setting != "event" and not mention.antecedent
    is_put = verb in ("put", "return") and type(clause.term) is m.Do and mention.role == "object"
    return is_put and not clause.term.from_zones and row.get("zone") == "battlefield"


def _count_of(place: Place, mention: Mention) -> Any:
    """The count of a phrase, where the rest of its words change what the first ones say."""
    term, fields = mention.term, mention.node.fields
    count = getattr(term, "count", None)
    if type(term) is not m.Objects:
        return count
    if count == 1 and (kinds := mention.parts.get("with")) and place.draft.words(kinds).startswith("each "):
        return m.Count(kinds.term)  # "a land of each basic land type"
    is_permitted = mention.parent is not None and mention.parent.node.type in ("cast", "play")
    if count is None and is_permitted and "plural" in fields and "reference" not in fields:
        return m.Every()  # "cast spells from the top of your library"
    return count


def count_range(place: Place, mention: Mention) -> tuple[int | None, int | None]:
    count = _count_of(place, mention)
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
    if (said := integer(mention.node.get("count"))) is not None:  # "those two creatures"
        return said, said
    if mention.node.type == "they" and mention.antecedent and is_a_player(place.draft, mention):
        return (None, None) if is_plural(place.draft, mention.entity) else (1, 1)
    return (None, None) if mention.node.type == "they" or is_plural(place.draft, mention) else (1, 1)


def link_antecedents(sheet: Sheet) -> None:
    for row, meant in sheet.pointers:
        own = row["object_id"]
        # Of "this creature or another Crab", the other says more about what "that creature" can be.
        options = sorted(members(meant, sheet.draft), key=lambda each: type(each.term) is m.This)
        ids = (sheet.object_ids.get(each) for each in options)
        row["antecedent_id"] = next((each for each in ids if each is not None and each != own), None)


def amount_of(place: Place, clause: Any, thing: Any = None) -> Any:
    """How much or how many a clause is about: a number, a term, or None. `thing` stands in for its object."""
    if clause.amount is not None:
        return clause.amount
    thing = (
        clause.object
        if clause.to_zones and thing is not clause.object and clause.verb != "create_token"
        else thing
    )
    thing = thing or role(clause, "counters") or role(clause, "life") or clause.object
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
    return count_range(place, mention)[0]
