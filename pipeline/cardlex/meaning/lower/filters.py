"""What a description says of a thing."""

from typing import Any

from cardlex.engine import Node, Value
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Fields
from cardlex.meaning.lower import amounts, operands, statements
from cardlex.meaning.lower import fields as f

_QUALITIES: dict[str, tuple[Any, str]] = {
    "type": (m.CardType, "card_types"),
    "supertype": (m.Supertype, "supertypes"),
    "color": (m.Color, "colors"),
    "state": (m.State, "states"),
    "noun": (m.Noun, "nouns"),
    "who": (m.Noun, "nouns"),
}
_OF_A_HEAD = frozenset({*_QUALITIES, "subtype", "is"})
_OPPOSITES = {"not_controller": "controller", "not_owner": "owner", "not_zone": "zone", "not_name": "name"}
_STATE_OF_VERB = {"attack": "attacking", "block": "blocking"}


def quality(draft: Draft, word: str) -> Any:
    """The filter for a word whose sort the tree does not give, as after "non"."""
    if word[0].isupper():
        return m.Subtype(word)
    return next(
        (kind(word) for kind, section in _QUALITIES.values() if word in draft.vocabulary[section]), None
    )


def head(draft: Draft, node: Node, fields: Fields) -> tuple[m.Filter, ...]:
    """What a phrase that points back says of the thing. The bind pass reads the rest from the node."""
    return filters(draft, node, {label: fields[label] for label in fields if label in _OF_A_HEAD})


def filters(draft: Draft, node: Node, fields: Fields) -> tuple[m.Filter, ...]:
    found: list[Any] = []
    left: Fields = {}
    for label, values in fields.items():
        if label in _QUALITIES and type(values[0]) is str:
            kind, section = _QUALITIES[label]
            for word in values:
                found.append(kind(draft.word(section, word, node)))
            if label == "color" and len(values) > 1 and node.type == "mana":
                found[-len(values) :] = [m.Or(tuple(found[-len(values) :]))]
        elif label == "subtype" and len(values) == 2 and values[1] == "Role":
            # "Sorcerer Role" is a name like "Monster Role", though Sorcerer is a creature type too.
            found += [m.Named(str(values[0])), m.Subtype("Role")]
        elif label == "subtype":
            found += map(m.Subtype, map(str, values))
        elif label == "non":
            for word in map(str, values):
                found.append(
                    m.Not(quality(draft, word) or m.Trait(draft.word("traits", f"kind_{word}", node)))
                )
        elif label == "is":
            for value in values:
                found += _described(draft, node, value)
        elif label == "name":
            found.append(_named(draft, node, values))
        elif label in _OPPOSITES:
            found += [m.Not(each) for each in filters(draft, node, {_OPPOSITES[label]: values})]
        elif label in ("with", "ability"):
            found += [each for value in values for each in _features(draft, node, value, label)]
        elif label == "without":
            found += [m.Not(each) for value in values for each in _lacked(draft, node, value)]
        elif label == "that":
            found += [each for value in values for each in _relative(draft, value)]  # type: ignore[arg-type]
        elif label == "option":
            found.append(m.Or(tuple(_all(_described(draft, node, value)) for value in values)))
        elif label == "kind" and len(values) > 1:  # "activated or triggered ability"
            found.append(m.Or(tuple(m.Trait(draft.word("traits", f"kind_{each}", node)) for each in values)))
        elif label == "except" and _is_self(values):
            found.append(m.Trait("other"))
        elif label == "zone" and len(values) > 1:
            found += [m.Role(label, operands.operand(draft, value, label, node)) for value in values]
        else:
            left[label] = values
    return (*found, *f.as_filters(draft, node, left)) if left else tuple(found)


def _is_self(values: list[Value]) -> bool:
    return len(values) == 1 and isinstance(values[0], Node) and values[0].type == "self"


def _all(found: list[Any]) -> Any:
    return found[0] if len(found) == 1 else m.And(tuple(found))


def _named(draft: Draft, node: Node, names: list[Value]) -> Any:
    found = [
        m.Named(name)
        if isinstance(name, str)
        else m.Role("name_of", operands.operand(draft, name, "name_of", node))
        for name in names
    ]
    return found[0] if len(found) == 1 else m.Or(tuple(found))


def _described(draft: Draft, node: Node, value: Value) -> list[Any]:
    """The filters of a part of a description: "artifact or enchantment"."""
    if not isinstance(value, Node) or value.type not in ("either", "both", "kind", "object"):
        return [m.Role("is", operands.operand(draft, value, "is", node))]
    fields = value.fields.copy()
    if value.type in ("kind", "object"):
        found = filters(draft, value, fields)
        return [draft.said_by(value, m.And(found))] if len(found) != 1 else [draft.said_by(value, found[0])]
    members = [
        _all(_described(draft, value, each)) for each in fields.pop("option", None) or fields.pop("item")
    ]
    is_either = value.type == "either"
    if fields.get("joined", [None])[0] == "and":  # "artifacts and enchantments" are either
        del fields["joined"]
        if node.get("count") == 1 and all(type(each) is m.Color for each in members):
            is_either = False  # but "a red and green creature" is both
    joined = m.Or(tuple(members)) if is_either else m.And(tuple(members))
    return [joined, *filters(draft, value, fields)]


def _features(draft: Draft, node: Node, value: Value, role: str = "with") -> list[Any]:
    if (
        isinstance(value, Node)
        and value.type in ("both", "either")
        and len(value.fields.keys() - {"joined"}) == 1
    ):
        members = [_features(draft, value, each, role) for each in value.children("item", "option")]
        if value.type == "both":
            return [each for member in members for each in member]
        return [draft.said_by(value, m.Or(tuple(map(_all, members))))]
    term = operands.operand(draft, value, role, node)
    if isinstance(term, m.Compare | m.Most | m.And):
        return [term]
    return [draft.said_by(value, m.Has(term)) if isinstance(value, Node) else m.Has(term)]


def _lacked(draft: Draft, node: Node, value: Value) -> list[Any]:
    found = _features(draft, node, value, "without")
    return (
        list(found[0].options) if type(found[0]) is m.Or else found
    )  # "without flying or reach" has neither


def _relative(draft: Draft, clause: Node) -> list[Any]:
    """ "That has flying" is "with flying", and "that's tapped" is "tapped"."""
    labels = clause.fields.keys() - {"negated"}
    found = None
    if clause.type == "be" and labels == {"is"} and _is_plain_kind(kind := clause.children("is")[0]):
        found = filters(draft, kind, {k: v for k, v in kind.fields.items() if k not in ("count", "all")})
    elif clause.type == "have" and labels == {"object"}:
        found = tuple(_features(draft, clause, clause.fields["object"][0]))
    elif clause.type in _STATE_OF_VERB and not labels:
        found = (m.State(_STATE_OF_VERB[clause.type]),)
    if found is None:
        return [draft.said_by(clause, m.That(statements.relative(draft, clause)))]
    if "negated" not in clause.fields:
        return [draft.said_by(clause, m.And(found))]
    opposed = found[0].options if len(found) == 1 and type(found[0]) is m.Or else [_all(list(found))]
    return [draft.said_by(clause, m.And(tuple(map(m.Not, opposed))))]


def _is_plain_kind(node: Node) -> bool:
    is_indefinite = node.get("count") in (None, 1) and {"target", "reference", "min", "max"}.isdisjoint(
        node.fields
    )
    return node.type in ("kind", "object") and is_indefinite


def test(draft: Draft, node: Node) -> Any:
    """ "Power 2 or less", as a feature of what is being described."""
    fields = node.fields.copy()
    if "symbol" in fields:
        symbol = f.take_operand(draft, node, fields, "symbol")
        return draft.said_by(
            node, m.Compare(m.Count(symbol), m.Range(min=1), False, *f.roles_and_traits(draft, node, fields))
        )
    if "power" in fields:
        base = "base_" if fields.pop("base", None) else ""
        both = (
            m.Compare(m.Property((base + name,), m.Gap()), f.take_operand(draft, node, fields, name))
            for name in ("power", "toughness")
        )
        return draft.said_by(node, m.And(tuple(draft.said_by(node, each) for each in both)))
    names = tuple(draft.word("properties", name, node) for name in fields.pop("of"))
    traits = [m.Trait("total")] if fields.pop("total", None) else []
    if len(names) > 1 and fields.get("joined", [None])[0] == "and":
        traits.append(m.Trait("jointly"))
    fields.pop("joined", None)

    def of_the_topic() -> m.Property:
        return m.Property(names, draft.reference(node, "than", "topic"))

    bound = f.take_operand(draft, node, fields, "is")
    if bound is None:
        bound = amounts.bound(draft, node, fields, of_the_topic)
    value = m.Property(names, m.Gap(), filters=tuple(traits))
    return draft.said_by(node, m.Compare(value, bound, False, *f.roles_and_traits(draft, node, fields)))


def most(draft: Draft, node: Node) -> Any:
    fields = node.fields.copy()
    extreme = f.take(draft, node, fields, "extreme")
    return draft.said_by(node, m.Most(extreme, *f.roles_and_traits(draft, node, fields)))
