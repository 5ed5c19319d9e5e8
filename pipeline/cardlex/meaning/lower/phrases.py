"""Noun phrases: things, players, zones, steps, properties and the rest."""

from bisect import insort
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Fields, Mention
from cardlex.meaning.lower import amounts, filters, operands
from cardlex.meaning.lower import fields as f

_HOSTS = ("enchanted", "equipped", "fortified")
# With no more than these, a phrase such as "that creature card" only points back.
_HEAD = frozenset(
    {"type", "subtype", "supertype", "noun", "who", "is", "color", "non", "state", "kind", "name", "count"}
    | {"combat", "excess", "power", "toughness", "joined", "all"}
)
_KIND_ROLES = ("is", "as", "still", "quality")


def _self(draft: Draft, node: Node, role: str) -> Any:
    mention = draft.begin(node, role)
    is_grantor = (
        draft.scope.quote is not None
        and node.end > node.start
        and not draft.words(mention).lower().startswith("this ")
    )
    term = draft.finish(mention, m.This(is_grantor))
    return _narrowed(draft, mention) if node.fields else term


def _you(draft: Draft, node: Node, role: str) -> Any:
    mention = draft.begin(node, role)
    term = draft.finish(mention, m.You())
    return _narrowed(draft, mention) if node.fields else term


def _pronoun(draft: Draft, node: Node, role: str) -> Any:
    mention = draft.begin(node, role, node.type)
    term = draft.finish(mention, m.Ref(0))
    return _narrowed(draft, mention) if node.fields else term


def _narrowed(draft: Draft, mention: Mention) -> Any:
    """ "Those with flying" are some of "those"."""
    fields = mention.node.fields.copy()
    fields.pop("plural", None)
    if not fields:
        return mention.term
    whole = draft.begin(mention.node, mention.role)
    mention.parent, mention.role = whole, "among"
    whole.parts["among"] = mention
    found = (m.Role("among", mention.term), *filters.filters(draft, mention.node, fields))
    return draft.finish(whole, m.Objects(id=whole.id, count=m.Every(), filters=found))


def group(draft: Draft, node: Node, role: str) -> Any:
    fields = node.fields.copy()
    mention = draft.begin(node, role)
    values = fields.pop("item", None) or fields.pop("option")
    label = "vote" if type(values[0]) is str else role
    terms = tuple(operands.operand(draft, value, label, node) for value in values)
    joined = f.take(draft, node, fields, "joined")
    term: Any = (
        m.Both(terms, id=mention.id)
        if node.type == "both" or joined == "and"
        else m.Either(terms, is_inclusive=joined == "and_or", id=mention.id)
    )
    if fields:
        term = m.Objects(id=mention.id, filters=(m.Role("among", term), *f.as_filters(draft, node, fields)))
    return draft.finish(mention, term)


def _phrase(build: Callable[[Draft, Mention, Fields], Any]) -> Callable[[Draft, Node, str], Any]:
    def lower(draft: Draft, node: Node, role: str) -> Any:
        fields = node.fields.copy()
        fields.pop("plural", None)  # it only helps to tell what the phrase points to
        mention = draft.begin(node, role)
        term = ("reference" in fields and _pointing(draft, mention, fields)) or build(draft, mention, fields)
        return draft.finish(mention, term)

    return lower


def _pointing(draft: Draft, mention: Mention, fields: Fields) -> Any:
    """The whole term, if the phrase only points to something."""
    node, how = mention.node, str(fields["reference"][0])
    declared = draft.vocabulary["references"].get(how)
    if how in _HOSTS:
        del fields["reference"]
        return m.Host(how, filters.filters(draft, node, fields))  # type: ignore[arg-type]
    if node.type == "object" and "name" in fields and draft.scope.quote is not None and len(fields) == 2:
        return m.This()  # a token's name, in the ability that it is created with
    if node.type == "mana" and how == "this":
        how = "that"
    elif declared is None:  # "the defending player", "this turn"
        return None
    if (
        how == "the"
        and fields.keys() == {"reference", "other", "noun"}
        and node.get("noun") in ("one", "card")
    ):
        how = "other"  # "the other one", "the other cards"
        del fields["other"]
    # In "two of those tokens", unlike "those two tokens", the count does more than tell which.
    is_counted = "count" in fields and " of th" in draft.words(mention)
    is_bare = _HEAD.issuperset(fields.keys() - {"reference"}) and not is_counted
    is_bare = is_bare or (how == "the" and _repeats_a_target(draft, mention))
    if how in ("rest", "other") and (is_bare or "among" in fields):
        del fields["reference"]
        whole = f.take_operand(draft, node, fields, "among") or draft.reference(node, "among", "group")
        fields.pop("who", None)
        return m.Rest(whole, id=mention.id)
    if how == "the" and not (is_bare and _may_point(draft, node, fields)):
        del fields["reference"]
        return None
    if how == "same" and node.type == "player":  # "two creatures controlled by the same player"
        return None
    if how == "same" and node.type == "property":
        if "of" in fields:  # "the same name as that card" is that card's name
            del fields["reference"]
        return None
    if declared and "describes" in declared.facts and not is_bare and not {"ordinal", "of"} & fields.keys():
        return None  # "the exiled card used to craft it"
    del fields["reference"]
    wanted = "group" if how in ("previous", "rest", "other") else "that" if how in ("the", "same") else how
    if is_bare and how != "previous":
        mention.wanted, mention.filters = wanted, filters.head(draft, node, fields)
        return m.Ref(0)
    among = draft.reference(node, "among", wanted)
    draft.mentions[-1].filters = filters.head(draft, node, {k: v for k, v in fields.items() if k in _HEAD})
    draft.lowered[node, "among"] = among
    return None


def _repeats_a_target(draft: Draft, mention: Mention) -> bool:
    """After "target creature you control", "the creature you control" only tells which is meant."""
    before = draft.lines[mention.scope.line][: mention.node.start].lower()
    return draft.words(mention).lower().replace("the ", "target ", 1) in before


def _may_point(draft: Draft, node: Node, fields: Fields) -> bool:
    """ "The monarch" and "the result" need no earlier mention."""
    names = fields.get("who") or fields.get("name") or [""]
    section = draft.vocabulary["properties" if node.type == "property" else "nouns"]
    return node.type != "cost" and not (
        names[0] in section and "stands_alone" in section[str(names[0])].facts
    )


def _rest_of(draft: Draft, mention: Mention, fields: Fields, amount: str = "count") -> dict[str, Any]:
    """What all phrases have: an id, a count and filters."""
    node = mention.node
    count = amounts.quantity(draft, node, fields, amount)
    if is_target := "target" in fields and bool(f.take(draft, node, fields, "target")):
        insort(draft.targets, mention, key=attrgetter("id"))  # a phrase inside it may have come first
    found = filters.filters(draft, node, fields) if fields else ()
    if (among := draft.lowered.get((node, "among"))) is not None:
        found = (m.Role("among", among), *found)
    return {"id": mention.id, "count": count, "is_target": is_target, "filters": found}


def _objects(draft: Draft, mention: Mention, fields: Fields) -> Any:
    node = mention.node
    if "among" in node.fields and (among := node.child("among")) and among.type == "player":
        return _players(draft, mention, fields)
    if "fraction" in fields:
        divisor = f.take(draft, node, fields, "fraction")
        rest = _rest_of(draft, mention, fields)
        rest["count"] = m.Fraction(m.Every(), divisor)
        return m.Objects(**rest)
    if "reference" in fields and fields == {"noun": ["ability"], "reference": ["this"]}:
        return m.Stuff("this_ability", id=mention.id)
    is_kind = node.type == "kind" or (mention.role in _KIND_ROLES and _picks_nothing(fields))
    if is_kind and fields.get("count") == [1]:  # "is a creature"
        del fields["count"]
    return (m.Kind if is_kind else m.Objects)(**_rest_of(draft, mention, fields))


def _picks_nothing(fields: Fields) -> bool:
    return "target" not in fields and "reference" not in fields


def _players(draft: Draft, mention: Mention, fields: Fields) -> Any:
    node = mention.node
    if role := f.take(draft, node, fields, "role"):
        owner = m.PlayerOf(role, f.take_operand(draft, node, fields, "of") or m.Gap())
        if not fields:
            return owner
        draft.lowered[node, "among"] = owner
    among = node.child("among")
    if among and among.type == "player" and "all" in among.fields and fields.keys().isdisjoint(("who",)):
        # "Each of your opponents" is "each opponent".
        fields = {k: v for k, v in among.fields.items() if k != "all"} | fields
        del fields["among"]
    whose = fields.get("of", [None])[0]
    is_yours = isinstance(whose, Node) and whose.type == "you" and "side" not in fields
    if is_yours and fields.get("who") == ["opponent"]:
        del fields["of"]
    return m.Players(**_rest_of(draft, mention, fields))


def _names(draft: Draft, node: Node, fields: Fields, section: str) -> tuple[str, ...]:
    names: tuple[str, ...] = ()
    for name in fields.pop("name", ()):
        names += (draft.word(section, name, node),)
    if len(names) > 1 and fields.get("joined", [None])[0] == "and":
        del fields["joined"]
        fields["jointly"] = [True]
    return names


def _zone(draft: Draft, mention: Mention, fields: Fields) -> Any:
    node = mention.node
    if fields.get("name") == ["there"]:
        mention.wanted = "that"
        return m.Ref(0)
    if fields.get("name") == ["spellbook"] and type(fields.get("of", [None])[0]) is str:
        fields["name_of"] = fields.pop("of")
    return m.Zone(_names(draft, node, fields, "zones"), **_rest_of(draft, mention, fields))


def _step(draft: Draft, mention: Mention, fields: Fields) -> Any:
    node = mention.node
    name = draft.word("steps", f.take(draft, node, fields, "name"), node)
    if name == "main_phase" and fields.get("ordinal") == [1]:
        name = "precombat_main_phase"
        del fields["ordinal"]
    if "of" in fields or "during" in fields:
        fields.pop("all", None)  # "each of your upkeeps" is "your upkeep"
    elif mention.role == "step" and fields.keys() <= {"all"}:  # "each upkeep" is "each player's upkeep"
        each_player = Node("player", start=node.start, end=node.start)
        each_player.add("who", "player")
        each_player.add("all", True)
        fields = {"of": [each_player]}
    return m.Step(name, **_rest_of(draft, mention, fields))


def _property(draft: Draft, mention: Mention, fields: Fields) -> Any:
    node = mention.node
    if node.type != "property":  # devotion, colors
        fields["name"] = ["color" if node.type == "colors" else node.type]
    if "extreme" in fields:
        fields[f"extreme_{f.take(draft, node, fields, 'extreme')}"] = [True]
    if "count" in fields and "min" in fields:  # "a number between 0 and 7"
        between = Node("amount", start=node.start, end=node.end).with_fields(
            min=fields.pop("min"), max=fields.pop("max")
        )
        fields["value"] = [between]
    names = _names(draft, node, fields, "properties")
    of = f.take_operand(draft, node, fields, "of")
    if of is None and not fields and names and (source := draft.vocabulary["properties"].get(names[0])):
        of = draft.reference(node, "of", "result") if "of_a_roll" in source.facts else None
    return m.Property(names, of, **_rest_of(draft, mention, fields))


def _counters(draft: Draft, mention: Mention, fields: Fields) -> Any:
    kinds = tuple(map(str, fields.pop("kind", ())))
    if type(fields.get("among", [None])[0]) is str:
        kinds += tuple(map(str, fields.pop("among")))
        fields.pop("joined", None)
    counted = f.take(draft, mention.node, fields, "for_each")
    rest = _rest_of(draft, mention, fields, "amount")
    if counted:
        rest["count"] = amounts.times_each(draft, rest["count"], counted)
    return m.Counters(kinds, **rest)


def mana(draft: Draft, mention: Mention, fields: Fields) -> Any:
    node = mention.node
    options = [str(each) for each in fields.pop("mana", ())]
    rest = _rest_of(draft, mention, fields, "amount" if "amount" in fields else "count")
    if len(options) > 1:
        rest["filters"] += (m.Role("among", m.Either(tuple(map(m.Mana, options)))),)
    text = options[0] if len(options) == 1 else ""
    rest["filters"] += symbols(draft, node, text).filters
    return m.Mana(text, **rest)


def symbols(draft: Draft, node: Node, text: str) -> m.Mana:
    """{X} in a cost is a number that the player chooses, unless the text says what it is."""
    is_defined = "{X}" in text and any(each.get("variable") == "X" for _, each in draft.definitions)
    return m.Mana(text, filters=(m.Role("x", amounts.variable(draft, node, "X")),) if is_defined else ())


def _stuff(draft: Draft, mention: Mention, fields: Fields) -> Any:
    node, name = mention.node, mention.node.type
    if name in ("contest", "designation"):
        name = f.take(draft, node, fields, "name")
    elif name == "cost" and "name" in fields:
        fields["cost_name"] = fields.pop("name")
    if "subject" in fields:
        fields["by"] = fields.pop("subject")
    name = {"votes": "vote", "coins": "coin", "flips": "flip"}.get(name, name)
    rest = _rest_of(draft, mention, fields, "amount" if "amount" in fields else "count")
    return m.Stuff(draft.word("stuff", name, node), **rest)


def _word(draft: Draft, node: Node, role: str) -> Any:
    ((label, (value, *_)),) = node.fields.items()
    return m.Named(str(value)) if label == "name" else operands.operand(draft, value, role, node)


_STUFF = (
    *("damage", "life", "energy", "cost", "contest", "designation", "coin", "coins", "flips", "votes"),
    *("mana_symbols", "targets", "decision", "everything", "period"),
)
LOWER: dict[str, Callable[[Draft, Node, str], Any]] = {
    "self": _self,
    "you": _you,
    "it": _pronoun,
    "they": _pronoun,
    "word": _word,
    **dict.fromkeys(("object", "kind"), _phrase(_objects)),
    **dict.fromkeys(("property", "devotion", "colors"), _phrase(_property)),
    **dict.fromkeys(_STUFF, _phrase(_stuff)),
    "player": _phrase(_players),
    "zone": _phrase(_zone),
    "step": _phrase(_step),
    "counters": _phrase(_counters),
    "mana": _phrase(mana),
}
