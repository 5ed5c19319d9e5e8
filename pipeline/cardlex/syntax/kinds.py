"""Which kind of ability a line is (Comprehensive Rules 113.3), where its form alone does not say."""

import re

from cardlex.engine import Node
from cardlex.syntax.grammar import OracleGrammar

ABILITY_KINDS = ("keyword", "spell", "activated", "triggered", "static")
SPELL_TYPES = frozenset({"Instant", "Sorcery"})

# Effects that are about how the spell itself is cast or countered, and so are static even on an instant.
_ABOUT_CASTING = frozenset(
    {"change_cost", "additional_cost", "cant", "cast", "gain_ability", "become", "can"}
)
_ALWAYS_STATIC = frozenset({"deck_rule", "can_be_commander", "cast_only"})
_LASTING = _ABOUT_CASTING | _ALWAYS_STATIC | {
    "pump", "lose_ability", "set_power_toughness", "set_value", "change_value", "doesnt", "must", "replace",
    "as_it_happens", "enter", "escape", "no_maximum_hand_size", "play_revealed", "redirect", "trigger",
    "assign_damage", "spend", "play", "skip", "decline", "lose_type", "ignore_legend_rule", "attack", "block",
}  # fmt: skip


def settle_kind(ability: Node, is_spell: bool | None) -> str | None:
    """Tell a spell's instruction from a static ability, which parse alike. A mode has no kind of its own."""
    if ability.type == "static" and _is_spell_ability(ability, is_spell):
        ability.type = "spell"
    if ability.type == "level_band":
        return "static"
    return ability.type if ability.type in ABILITY_KINDS else None


def _is_spell_ability(ability: Node, is_spell: bool | None) -> bool:
    if is_spell is None:
        return reads_like_a_spell(ability)
    return is_spell and not is_static_on_a_spell(ability)


def first_effect(ability: Node) -> Node | None:
    effect = ability.child("effect")
    while effect and effect.type == "sequence" and (inner := effect.child("effect")):
        if effect.child("subject"):
            return inner.with_fields(
                subject=effect.fields["subject"], duration=effect.fields.get("duration", ())
            )
        effect = inner
    return effect


def _names_self(node: Node) -> bool:
    return any(each.type == "self" for each in node.walk())


def is_static_on_a_spell(ability: Node) -> bool:
    """'This spell can't be countered' is static; 'Creatures can't block this turn' is what the spell does."""
    effect = first_effect(ability)
    if effect is None:
        return False
    if effect.type in _ALWAYS_STATIC:
        return True
    if effect.type in _ABOUT_CASTING:
        return any(each.type == "self" for each in effect.children("subject", "object"))
    if effect.type in ("replace", "as_it_happens"):
        events = effect.children("event")
        about_self = any(
            each.type == "self" for event in events for each in event.children("subject", "object")
        )
        return about_self and events[0].type != "deal_damage"
    if effect.type == "spend":
        return True
    for node in ability.children("effect")[0].walk():
        if "condition" not in node.fields and "rather_than" not in node.fields:
            continue
        zones = (zone for each in node.children("condition") for zone in each.children("zone"))
        in_opening_hand = any(zone.get("name") == "opening_hand" for zone in zones)
        if in_opening_hand or any(map(_names_self, node.children("rather_than"))):
            return True
    return False


def is_delayed_on_a_spell(ability: Node) -> bool:
    """An instant's own triggers are about the card ('When you cycle this card'); others it sets up."""
    if ability.type != "triggered":
        return False
    events = ability.children("event")
    parts = [node for event in events for node in event.walk()]
    if any(node.get("ordinal") == "next" or node.get("next") or node.get("this_way") for node in parts):
        return True
    if any(node.get("during") in ("this_turn", "this_combat") for node in parts):
        return not any(
            node.type == "self" for event in events for node in event.children("subject", "object")
        )
    return not _names_self(ability)


def reads_like_a_spell(ability: Node) -> bool:
    """For text with no type line: a one-shot instruction, a target or a duration makes it a spell's."""
    effect = first_effect(ability)
    if effect is None or is_static_on_a_spell(ability):
        return False
    nodes = [effect, *effect.children("subject", "object")]
    if any(node.get("target") or node.get("duration") for node in nodes):
        return True
    if effect.type == "prevent":
        return any(node.get("during") == "this_turn" for node in effect.walk())
    if effect.type == "gain_control":
        return not any(each.get("reference") == "enchanted" for each in effect.children("object"))
    return effect.type not in _LASTING and not effect.get("any_time") and not effect.get("during")


KEYWORD_LISTS = (
    "plain_keyword",
    "number_keyword",
    "cost_keyword",
    "number_and_cost_keyword",
    "other_keyword",
)
_HEADING = re.compile(r"^(?:\d+\+ \| |(?:\{TK\})+ — )?(?:[^.:—•{\"]{1,40} — (?=.))?")
_CHAPTER = re.compile(r"[IVX]+(?:, [IVX]+)* —|To solve —")
_ACTIVATED = re.compile(r'[^."]*:')
_TRIGGERED = re.compile(r"(?:When|Whenever|At)\b")
_ABOUT_THIS_SPELL = re.compile(r"(?:As an additional cost|Cast this spell|This spell (?:costs|can't|has))")


def infer_kind(grammar: OracleGrammar, text: str, is_spell: bool) -> str:
    """The likeliest kind of a line that did not parse, from its first words and punctuation."""
    if _CHAPTER.match(text):
        return "triggered"
    body = _HEADING.sub("", text)
    if _TRIGGERED.match(body) and not (is_spell and re.match(r"[^,]*\b(?:this turn|next)\b", body)):
        return "triggered"
    if _ACTIVATED.match(body) and not re.match(r"[\w -]+\w—", body):
        return "activated"
    keywords = tuple(word.lower() for name in KEYWORD_LISTS for word in grammar.words(name))
    starts_with_keyword = text.lower().startswith(keywords)
    is_short_phrase = len(body.split()) <= 4 and not body.endswith((".", '"', "—")) and body[:1].isalpha()
    if (starts_with_keyword and (not body.endswith(".") or "—" in body)) or (
        is_short_phrase and not body.isupper()
    ):
        return "keyword"
    return "spell" if is_spell and not _ABOUT_THIS_SPELL.match(body) else "static"
