"""A verb with what takes part in it, whether as an instruction or a statement."""

from typing import Any

from msgspec.structs import force_setattr, replace

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Fields
from cardlex.meaning.lower import amounts, phrases
from cardlex.meaning.lower import fields as f

_PAYMENTS = {"life": "pay_life", "energy": "pay_energy", "tickets": "pay_tickets"}
_OF_MANA = ("mana", "color", "combination", "amount", "min", "max")


def clause(
    draft: Draft, node: Node, fields: Fields, role: str, kind: Any, multipliers: list[Node] | None = None
) -> Any:
    """`kind` is Do or Happens. Each of `multipliers` that the verb's amount takes in is removed."""
    mention = draft.begin(node, role)
    mention.is_clause = True
    draft.clauses.append(mention)
    verb = _pay_or_play(node, fields) if node.type in ("pay", "play") else node.type
    if verb in draft.verbs:
        mention.verb = draft.verbs[verb]
    else:
        draft.word("verbs", verb, node)  # which reports it
    subject = thing = to = amount = this_way = mood = None
    if "subject" in fields:
        if "passive" in fields or "controller" in fields or verb in ("sacrifice", "discard"):
            _rearrange(verb, fields, kind)
        subject = f.take_operand(draft, node, fields, "subject")
    is_passive = "passive" in fields and bool(fields.pop("passive"))
    is_past = kind is m.Happens and "tense" in fields and bool(fields.pop("tense"))
    if kind is m.Happens and "mood" in fields:
        mood = f.take(draft, node, fields, "mood")
    if "object" in fields:
        thing = f.take_operand(draft, node, fields, "object")
    elif "mana" in fields or verb in ("add_mana", "produce"):
        thing = _mana(draft, node, fields)
    roles: tuple[m.Role, ...] = ()
    traits: tuple[str, ...] = ()
    if fields:
        if "to" in fields:
            to = f.take_operand(draft, node, fields, "to")
        if not amounts.IN_A_CLAUSE.isdisjoint(fields):
            amount = amounts.of_clause(draft, node, fields)
        if fields.pop("this_way", None):
            this_way = m.Role("this_way", draft.reference(node, "this_way", "this_way"))
        if fields:
            roles, traits = f.roles_and_traits(draft, node, fields)
        if this_way:
            roles += (this_way,)
    term = kind(verb, subject, thing, to, amount, roles, traits, is_passive, id=mention.id)
    if is_past or mood:
        term = replace(term, is_past=is_past, mood=mood)
    if multipliers and "scales" in mention.verb.facts and _scale(draft, term, multipliers[-1]):
        multipliers.pop()
    if mention.verb.is_a_move:
        draft.moves.append(mention)
    return draft.finish(mention, term)


def _pay_or_play(node: Node, fields: Fields) -> str:
    """These two are several verbs, told apart by what they take."""
    if node.type == "pay":
        paid = next((label for label in _PAYMENTS if label in fields), None)
        if paid is None or "mana" in fields:
            return "pay_mana"
        if paid == "life":
            (life,) = f.take_nodes(fields, "life")
            fields.update(life.fields)
        return _PAYMENTS[paid]
    is_additional = any("additional" in each.fields for each in node.children("object"))
    return "play_additional_land" if is_additional else "play"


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
    mention = draft.begin(node, "object")
    return draft.finish(mention, phrases.mana(draft, mention, own))


def _scale(draft: Draft, term: m.Do, counted: Node) -> bool:
    """ "Draw a card for each Island" is one draw of that many cards."""
    if term.amount is not None:
        force_setattr(term, "amount", amounts.times_each(draft, term.amount, counted))
        return True
    if term.verb == "pump":
        roles = tuple(
            m.Role(each.name, amounts.times_each(draft, each.value, counted))
            if each.name in ("power", "toughness")
            else each
            for each in term.roles
        )
        force_setattr(term, "roles", roles)
        return True
    scaled = next((each.value for each in term.roles if each.name in ("counters", "life")), term.object)
    if not isinstance(scaled, m.Objects | m.Counters | m.Mana | m.Stuff) or scaled.is_target:
        return False
    if scaled.count is None and type(scaled) is not m.Mana:
        return False
    force_setattr(scaled, "count", amounts.times_each(draft, scaled.count or 1, counted))
    return True
