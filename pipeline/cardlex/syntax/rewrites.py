"""Small rewrites after a parse, so that wordings that mean the same give the same tree."""

from collections.abc import Callable

from cardlex.engine import Node
from cardlex.syntax.sense import CARD_ZONES

_WAITING = ("delayed", "replace", "as_it_happens")
_SETTLED = ("controller", "not_controller", "owner", "target", "reference", "zone", "that", "of", "among")
_PLACED = ("zone", "among", "reference", "position", "that", "state", "owner")
_COPIES = ("copy", "create_token", "become", "enter", "return", "put", "conjure", "repeat")


def settle(nodes: list[Node]) -> None:
    """`nodes` are all those of a tree, level by level."""
    for node in reversed(nodes):
        if node.type == "act":  # a verb from the lexicon names its own node
            node.type = str(node.remove("action")[0])
        elif not node.parts:
            continue
        elif node.type in _OF_TYPE:
            for rewrite in _OF_TYPE[node.type]:
                rewrite(node)
        if "effect" in node.fields:
            if len(node.fields["effect"]) > 1:
                _join_delayed_sentences(node)
            if "exception" in node.fields:
                _sink_exceptions(node)


def _move(source: Node, target: Node, *labels: str) -> None:
    for label in labels:
        for value in source.remove(label) if label in source.fields else ():
            target.add(label, value)
            if isinstance(value, Node):
                target.start, target.end = min(target.start, value.start), max(target.end, value.end)


def _sink_subject(delayed: Node) -> None:
    _move(delayed, delayed.children("effect")[0], "subject", "optional")


def _sort_out_counters(verb: Node) -> None:
    if counters := verb.child("counters"):
        _move(counters, verb, "object")  # "counters on it equal to ..."
    if thing := verb.child("object"):
        _move(verb, thing, "controller")  # "on creatures under your control"


def _share_period(either: Node) -> None:
    """In "attacked or blocked this turn", both happened this turn."""
    *first, last = either.children("option") or [either]
    tense = last.get("tense")
    allowed = {"tense", "object"} if tense else set()
    if first and all(set(each.fields) <= allowed and each.get("tense") == tense for each in first):
        _move(last, either, "during", "nth_time", "while", "since")
        if all(each.type in ("attack", "block") for each in first):
            _move(last, either, "alone")


def _share_controller(group: Node) -> None:
    """In "a Shaman or another Wizard you control", you control the Shaman too."""
    *first, last = group.children("option", "item") or [group]
    if last.type == "object" and (controller := last.child("controller")) and "target" not in last.fields:
        for each in first:
            is_open = each.fields.keys().isdisjoint(_SETTLED) and "card" not in each.fields.get("noun", ())
            if each.type == "object" and is_open and (group.type == "either" or "all" not in each.fields):
                each.add("controller", controller.with_fields())


def _share_source(group: Node) -> None:
    """In "a Mount card or a Plains card from among them", the Mount is among them too."""
    *first, last = group.children("option", "item") or [group]
    for label in ("among", "zone"):
        if last.type == "object" and "position" not in last.fields and (source := last.child(label)):
            for each in first:
                if each.fields.get("noun", [""])[-1] == "card" and each.fields.keys().isdisjoint(_PLACED):
                    each.add(label, source.with_fields())


def _reclaim(card: Node) -> None:
    """Takes back what the last phrase of its description has swallowed."""
    if "with" in card.fields or "that" in card.fields:
        _reclaim_zone(card)
        _reclaim_group(card)


def _reclaim_zone(card: Node) -> None:
    """In "a card with a kicker ability from your graveyard", it is the card that is there."""
    if {"card", "spell"}.isdisjoint(card.fields.get("noun", ())) or "zone" in card.fields:
        return
    for clause in card.children("with", "that"):
        path = [node for node in clause.walk() if node.end == card.end]
        inner = next((node for node in path if node.type == "object"), None)
        zone = inner.child("zone") if inner and "card" not in inner.fields.get("noun", ()) else None
        if inner and zone and zone.get("name") in CARD_ZONES:
            _move(inner, card, "zone")


def _reclaim_group(card: Node) -> None:
    """In "a card with a kicker ability from among them", it is the card that is among them."""
    if "card" not in card.fields.get("noun", ()) or not {"zone", "among"}.isdisjoint(card.fields):
        return
    for inner in (node for clause in card.children("with", "that") for node in clause.walk()):
        is_last = inner.type in ("object", "kind") and inner.end == card.end and "among" in inner.fields
        is_described = not {"type", "subtype", "noun"}.isdisjoint(inner.fields)  # unlike "one of them"
        if is_last and is_described and "card" not in inner.fields.get("noun", ()):
            _move(inner, card, "among")
            return


def _share_zone(joined: Node) -> None:
    """In "play lands and cast spells from your graveyard", both come from there."""
    verbs = joined.children("effect", "option")
    if len(verbs) != 2 or verbs[0].type != "play" or verbs[1].type != "cast":
        return
    lands, spells = (verb.child("object") for verb in verbs)
    if (
        lands
        and spells
        and lands.type == "object"
        and {"zone", "among", "reference"}.isdisjoint(lands.fields)
    ):
        for zone in spells.remove("zone"):
            joined.add("from", zone)
        _move(spells, joined, "among")
        _move(verbs[1], joined, "from", "duration")


def _share_amount(sequence: Node) -> None:
    """In "gain life and draw cards equal to its power", the life is equal to it too."""
    first, *others = sequence.children("effect") or [sequence]
    if first.type in ("gain_life", "lose_life") and not first.fields and len(others) == 1:
        thing = others[0].child("object")
        if amount := others[0].child("amount") or (thing and thing.child("count")):
            first.add("amount", amount)


def _sink_for_each(sequence: Node) -> None:
    """In "gains haste and gets +1/+0 until end of turn for each ...", only the last verb is multiplied."""
    counted = sequence.child("for_each")
    if counted and (effects := sequence.children("effect")) and counted.start > effects[-1].start:
        _move(sequence, effects[-1], "for_each")


def _lift_abilities(line: Node) -> None:
    """A threshold before "Flying, haste" holds for each of the two."""
    for _, ability in line.parts:
        if ability.type == "line":
            break
    else:
        return
    outer = line.children("ability")[0]
    line.remove("ability")
    shared = {label: values for label, values in outer.fields.items() if label != "ability"}
    for inner in outer.children("ability"):
        line.add("ability", inner.with_fields(**shared))


def _drop_own_library(shuffle: Node) -> None:
    """To "shuffle your library" is to "shuffle"."""
    zone, player = shuffle.child("object"), shuffle.child("subject")
    if zone and zone.fields.get("name") == ["library"] and "to" not in shuffle.fields:
        owner = zone.child("owner")
        if owner and (owner.type == "they" or (owner.type == "you" and (not player or player.type == "you"))):
            shuffle.remove("object")


def _join_delayed_sentences(node: Node) -> None:
    """What follows "When you do, ...", and "If you do" after any trigger or replacement, is part of it."""
    effects = [] if node.type == "sequence" else node.children("effect")
    if not any(effect.type in _WAITING for effect in effects[:-1]):
        return
    node.remove("effect")
    trigger = None
    for effect in effects:
        if trigger and _continues(trigger, effect):
            trigger.add("effect", effect)
            trigger.end = effect.end
        else:
            node.add("effect", effect)
            trigger = effect if effect.type in _WAITING else None


def _continues(trigger: Node, effect: Node) -> bool:
    conditions = effect.children("condition")
    is_reflexive = any(event.type == "did" or event.get("this_way") for event in trigger.children("event"))
    if is_reflexive:
        # "If you don't" and "otherwise" go back to the choice that came before the trigger.
        goes_back = effect.get("otherwise") or any(
            each.type == "did" and each.get("negated") for each in conditions
        )
        asks_again = any(each.get("optional") or each.get("condition") for each in trigger.children("effect"))
        is_another = effect.type == "delayed" and any(
            each.get("this_way") for each in effect.children("event")
        )
        return not is_another and (asks_again or not goes_back)
    is_about_it = effect.type == "retarget" or effect.get("otherwise")
    return bool(is_about_it) or any(each.type == "did" or each.get("this_way") for each in conditions)


def _sink_exceptions(node: Node) -> None:
    """The words ", except ..." end a sentence, but belong to the verb in it that copies."""
    chain = [node]
    while inner := chain[-1].children("effect"):
        chain.append(inner[-1])
    if chain[-1].type in _COPIES:
        for verb in chain[1:]:
            verb.end = node.end
        _move(node, chain[-1], "exception")


_OF_TYPE: dict[str, tuple[Callable[[Node], None], ...]] = {
    "line": (_lift_abilities,),
    "shuffle": (_drop_own_library,),
    "delayed": (_sink_subject,),
    "put_counter": (_sort_out_counters,),
    "object": (_reclaim,),
    "either": (_share_period, _share_controller, _share_source),
    "both": (_share_controller, _share_source),
    "sequence": (_share_amount, _share_zone, _sink_for_each),
    "choice": (_share_amount, _share_zone, _sink_for_each),
}
