"""What costs and effects share: the name of an action, and its amount."""

from cardlex.oracle.rows.objects import count_range
from cardlex.oracle.rows.place import integer
from cardlex.oracle.rows.references import members
from cardlex.parser import Node, Value

_PAYMENTS = {"life": "pay_life", "energy": "pay_energy", "tickets": "pay_tickets"}
_SYMBOL_START = "{"


def action_name(node: Node) -> str:
    if node.type == "pay":
        return next((name for label, name in _PAYMENTS.items() if label in node.fields), "pay_mana")
    return node.type


def amount_of(node: Node) -> Value | None:
    """How much or how many an action is about: a number, a variable, or the node that works it out."""
    if node.type == "add_mana" and "amount" not in node.fields:
        sizes = {
            integer(each.get("amount")) or "".join(map(str, each.fields.get("mana", ()))).count(_SYMBOL_START)
            for each in node.children("option") or [node]
        }
        return sizes.pop() if len(sizes) == 1 else None
    for label in ("amount", "energy", "tickets"):
        if label in node.fields:
            return node.get(label)
    for part in node.children("life", "counters", "object"):
        if part.type in ("life", "counters", "damage"):
            return part.get("amount")
        counts = [_count(each) for each in members(part)]
        if len(counts) == 1 or (part.type == "either" and len(set(counts)) == 1):
            return counts[0]
        if part.type == "both" and all(type(count) is int for count in counts):
            return sum(integer(count) or 0 for count in counts)
    return None


def _count(thing: Node) -> Value | None:
    if thing.type == "counters":
        return thing.get("amount")
    if thing.type not in ("object", "self", "it"):
        return None
    fewest, most = count_range(thing)
    return fewest if fewest is not None and fewest == most else thing.get("count")
