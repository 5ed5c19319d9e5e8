"""What costs and effects share: the name of an action, and its amount."""

from cardlex.engine import Node, Value
from cardlex.tables.rows.objects import count_range
from cardlex.tables.rows.place import integer
from cardlex.tables.rows.references import members

_PAYMENTS = {"life": "pay_life", "energy": "pay_energy", "tickets": "pay_tickets"}


def action_name(node: Node) -> str:
    if node.type == "pay":
        return next((name for label, name in _PAYMENTS.items() if label in node.fields), "pay_mana")
    if node.type == "play" and any("additional" in each.fields for each in node.children("object")):
        return "play_additional_land"
    return node.type


def amount_of(node: Node) -> Value | None:
    """How much or how many an action is about: a number, a variable, or the node that works it out."""
    if node.type == "add_mana" and (size := _mana_made(node)):
        return size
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


def _mana_made(node: Node) -> int | None:
    """How much mana, if that is the same whichever option is taken."""
    if parts := node.children("option", "item"):
        sizes = [_mana_made(each) or 0 for each in parts]
        is_fixed = all(sizes) and ("item" in node.fields or len(set(sizes)) == 1)
        return (sum(sizes) if "item" in node.fields else sizes[0]) if is_fixed else None
    symbols = str(node.get("mana") or "").count("{")
    if "amount" in node.fields:
        return (integer(node.get("amount")) or 0) * max(symbols, 1) or None
    return None if "max" in node.fields or "min" in node.fields else symbols or None
