"""A verb with what takes part in it, whether as an instruction or a statement."""

from typing import Any

from msgspec.structs import force_setattr

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Fields, Mention
from cardlex.meaning.lower import amounts, phrases
from cardlex.meaning.lower import fields as f

_PAYMENTS = {"life": "pay_life", "energy": "pay_energy", "tickets": "pay_tickets"}
_OF_MANA = ("mana", "color", "combination", "amount", "min", "max")


def clause(
    draft: Draft, node: Node, fields: Fields, role: str, kind: Any, multipliers: list[Node] | None = None
) -> Any:
    """`kind` is Do or Happens. Each of `multipliers` that the verb's amount takes in is removed."""
    mention = draft.mention(node, role)
    holder, draft.holder = draft.holder, mention
    verb = _verb(draft, node, fields)
    own: dict[str, Any] = {"id": mention.id, "verb": verb}
    if "subject" in fields:
        _rearrange(verb, fields, kind)
        own["subject"] = f.take_operand(draft, node, fields, "subject")
    if "passive" in fields:
        own["is_passive"] = bool(fields.pop("passive"))
    if kind is m.Happens:
        own["is_past"], own["mood"] = bool(fields.pop("tense", None)), f.take(draft, node, fields, "mood")
    extra: tuple[m.Role, ...] = ()
    if fields:
        if "object" not in fields and ("mana" in fields or verb in ("add_mana", "produce")):
            own["object"] = _mana(draft, node, fields)
        else:
            own["object"] = f.take_operand(draft, node, fields, "object")
        own["to"] = f.take_operand(draft, node, fields, "to")
        own["amount"] = _amount(draft, mention, fields)
        if fields.pop("this_way", None):
            extra = (m.Role("this_way", draft.reference(node, "this_way", "this_way")),)
    roles, own["traits"] = f.roles_and_traits(draft, node, fields)
    own["roles"] = roles + extra
    if multipliers and _scale(draft, own, multipliers[-1]):
        multipliers.pop()
    draft.holder = holder
    if (declared := draft.verbs.get(verb)) and ("moves" in declared.facts or "goes" in declared.facts):
        draft.moves.append(mention)
    return draft.finish(mention, kind(**own))


def _verb(draft: Draft, node: Node, fields: Fields) -> str:
    if node.type == "pay":
        paid = next((label for label in _PAYMENTS if label in fields), None)
        if paid is None or "mana" in fields:
            return "pay_mana"
        if paid == "life":
            (life,) = f.take_nodes(fields, "life")
            fields.update(life.fields)
        return _PAYMENTS[paid]
    if node.type == "play" and any("additional" in each.fields for each in node.children("object")):
        return "play_additional_land"
    return draft.word("verbs", node.type, node)


def _rearrange(verb: str, fields: Fields, kind: Any) -> None:
    """Moves fields to where other wordings of the same thing have them."""
    subject = fields["subject"][0]
    if not isinstance(subject, Node):
        return
    if kind is m.Do and "passive" in fields and verb in ("put_counter", "create_token", "reveal"):
        del fields["passive"]  # "those counters are put on it"
        fields["counters" if subject.type == "counters" else "object"] = fields.pop("subject")
    elif verb == "enter" and "controller" in fields and kind is m.Happens and subject.type == "object":
        if {"controller", "reference"}.isdisjoint(subject.fields):  # "enters under your control"
            fields["subject"] = [subject.with_fields(controller=fields.pop("controller"))]
    elif verb in ("sacrifice", "discard") and isinstance(thing := fields.get("object", [None])[0], Node):
        chooser = thing.child("chooser")
        if chooser and chooser.type == "they":  # a player always chooses
            fields["object"] = [thing.with_fields(chooser=())]


def _mana(draft: Draft, node: Node, fields: Fields) -> Any:
    if "option" in fields or "item" in fields:
        is_joint = "item" in fields
        return f.several(draft, node, "object", fields.pop("item" if is_joint else "option"), is_joint)
    own = {label: fields.pop(label) for label in _OF_MANA if label in fields}
    if not own:
        return None
    mention = draft.mention(node, "object")
    holder, draft.holder = draft.holder, mention
    term = phrases.mana(draft, mention, own)
    draft.holder = holder
    return draft.finish(mention, term)


def _amount(draft: Draft, mention: Mention, fields: Fields) -> Any:
    node = mention.node
    label = next(
        (each for each in ("amount", "energy", "tickets", "count", "number") if each in fields), "amount"
    )
    amount = amounts.quantity(draft, node, fields, label)
    if fields.get("reference") == ["that"]:  # "deals double that damage"
        del fields["reference"]
        amount = m.ThatMany(draft.reference(node, "amount", "amount"))
    if amount is not None and "factor" in fields:
        amount = m.Product((f.take_operand(draft, node, fields, "factor"), amount))
    if type(amount) is m.Fraction and "rounded" in fields:
        force_setattr(amount, "rounded", f.take(draft, node, fields, "rounded"))
    return amount


def _scale(draft: Draft, own: dict[str, Any], counted: Node) -> bool:
    """ "Draw a card for each Island" is one draw of that many cards."""
    declared = draft.verbs.get(own["verb"])
    if not declared or "scales" not in declared.facts:
        return False
    if own.get("amount") is not None:
        own["amount"] = amounts.times_each(draft, own["amount"], counted)
        return True
    if own["verb"] == "pump":
        own["roles"] = tuple(
            m.Role(each.name, amounts.times_each(draft, each.value, counted))
            if each.name in ("power", "toughness")
            else each
            for each in own["roles"]
        )
        return True
    scaled = next(
        (each.value for each in own["roles"] if each.name in ("counters", "life")), own.get("object")
    )
    if not isinstance(scaled, m.Objects | m.Counters | m.Mana | m.Stuff) or scaled.is_target:
        return False
    if scaled.count is None and type(scaled) is not m.Mana:
        return False
    force_setattr(scaled, "count", amounts.times_each(draft, scaled.count or 1, counted))
    return True
