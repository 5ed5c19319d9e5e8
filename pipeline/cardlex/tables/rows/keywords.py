"""The rows of `keywords`: whether the card has a keyword, has it at times, grants it or only mentions it."""

from cardlex.engine import Node
from cardlex.tables.rows.place import ABILITY_NODES, Place, integer
from cardlex.tables.rows.references import is_self

_SUFFIX = {"landwalk": "walk", "typecycling": "cycling"}
_LIMITS = ("condition", "unless", "duration", "during", "optional", "keyword")
_WHERE_GIVEN = ("effect", "option", "item", "object", "is", "as", "exception", "ability", "counters", "also")


def add_keywords(place: Place, ability: Node, is_gated: bool) -> None:
    """`is_gated`: the ability applies only at some level, or under some choice."""
    is_granted = place.shared["is_granted"]
    is_gated = is_gated or ability.get("keyword") in ("max speed", "solved")
    own = "grants" if is_granted else "conditional" if is_gated else "has"
    if heading := ability.get("keyword"):
        relation = "grants" if is_granted else "has"
        columns = {"keyword": heading, "family": heading, "relation": relation, "text": heading}
        place.add("keywords", "keyword_id", ability, **columns)
    if ability.type == "keyword":
        _add(place, ability, own)
    always = own if ability.type == "static" or is_granted else "conditional"
    _visit(place, ability, None, always, "mentions", is_instruction=True)


def _visit(
    place: Place, node: Node, subject: Node | None, own: str, relation: str, is_instruction: bool
) -> None:
    subject = node.child("subject") or subject
    if own == "has" and any(label in node.fields for label in _LIMITS):
        own = "conditional"
    if node.type in ("replace", "as_it_happens", "choice") and own == "has":
        own = "conditional"
    if is_instruction and node.type in ("gain_ability", "become", "enter", "escape"):
        relation = own if subject and is_self(subject, place.ability) else "grants"
    elif is_instruction and node.type in ("create_token", "get_emblem", "put", "return"):
        relation = "grants"
    elif node.type == "put_counter" and is_instruction:
        relation = (
            "conditional"
            if any(is_self(each, place.ability) for each in node.children("object"))
            else "grants"
        )
    elif node.type == "lose_ability":
        relation = "mentions"
    for label, child in node.parts:
        if child.type in ABILITY_NODES or child.get("quoted"):
            continue
        is_given = is_instruction and label in _WHERE_GIVEN
        if child.type == "keyword":
            _add(place, child, relation if is_given else "mentions")
        _visit(place, child, subject, own, relation if is_given else "mentions", is_given)


def _add(place: Place, keyword: Node, relation: str) -> None:
    name = family = str(keyword.get("name"))
    quality = (
        ", ".join(map(place.words, keyword.children("quality")))
        or keyword.get("partner")
        or keyword.get("group")
    )
    if name in _SUFFIX and quality:
        name = f"{quality}{_SUFFIX[name]}".lower()
    mana = next(
        (each.get("mana") for cost in keyword.children("cost") for each in cost.walk() if each.get("mana")),
        None,
    )
    place.add(
        "keywords",
        "keyword_id",
        keyword,
        keyword=name,
        family="cycling" if family == "typecycling" else family,
        relation=relation,
        amount=integer(keyword.get("amount")),
        mana=mana,
        quality=quality,
    )
