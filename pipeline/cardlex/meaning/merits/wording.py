"""Words for the difference that a clause makes."""

from cardlex.meaning import model as m
from cardlex.meaning.merits.clauses import Clause, role
from cardlex.meaning.merits.worth import HARMS, Worth

_ACTIONS = {
    "pump": "change power and toughness",
    "counter_spell": "counter",
    "create_token": "create tokens",
    "put": "move cards",
    "look_at": "look at cards",
}
_AMOUNTS = {
    "deal_damage": "deals %1 damage, not %2",
    "draw": "draws %1, not %2",
    "gain_life": "gains %1 life, not %2",
    "lose_life": "the life lost is %1, not %2",
    "pay_life": "takes %1 life, not %2",
    "create_token": "creates %1 tokens, not %2",
    "add_mana": "adds %1 mana, not %2",
    "change_cost": "changes the cost by %1, not %2",
    "put_counter": "puts %1 counters, not %2",
    "enter": "enters with %1 counters, not %2",
}
_MOODS = {"cant": "can't", "doesnt": "doesn't", "decline": "need not"}


def action_of(act: m.Do) -> str:
    if "symbol" in act.traits:
        return "{T}" if act.verb == "tap" else "{Q}"
    if act.verb == "gain_ability" and type(ability := role(act, "ability")) is m.Keyword:
        return f"give {ability.name}"
    if act.verb == "enter":
        return "enter tapped" if "tapped" in act.traits else "enter with counters"
    return _ACTIONS.get(act.verb) or act.verb.replace("_counter", "_counters").replace("_", " ")


def says_of_amount(act: m.Do) -> str:
    return _AMOUNTS.get(act.verb) or f"has %1, not %2, for “{action_of(act)}”"


def says_of(clause: Clause, worth: Worth) -> str:
    """What to say of the card that has a good clause, or lacks a bad one."""
    act = clause.act
    if type(act) is not m.Do:
        return "has one more effect"
    action = action_of(act)
    if clause.mood:
        verb = act.verb.partition("_")[0]
        action = f"be {verb.removesuffix('e')}ed" if act.is_passive else action
        action = f"{_MOODS.get(clause.mood, clause.mood)} {action}"
    return f"has no “{action}”" if worth == HARMS else f"adds “{action}”"
