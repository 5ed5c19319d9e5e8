"""The keywords of Forge's cards.txt, and the Oracle text that each stands for."""

import re
from collections.abc import Sequence

from cardlex.cards.files import mana
from cardlex.cards.files.type_lines import TypeLine

PLAIN_KEYWORDS = (
    "Defender",
    "Double Strike",
    "Fear",
    "First Strike",
    "Flash",
    "Flying",
    "Forestwalk",
    "Haste",
    "Indestructible",
    "Islandwalk",
    "Mountainwalk",
    "Plainswalk",
    "Reach",
    "Shadow",
    "Swampwalk",
    "Trample",
    "Vigilance",
    "Wither",
)
# Keywords without arguments. THIS is "this creature", "this land" and so on.
FIXED_KEYWORDS = {keyword: keyword.capitalize() for keyword in PLAIN_KEYWORDS} | {
    "Comes into play tapped.": "THIS enters tapped.",
    "Remove three spore counters from this card: Put a 1/1 green Saproling creature token into play.": (
        "Remove three spore counters from THIS: Create a 1/1 green Saproling creature token."
    ),
    "This creature can block as though it had flying.": "Reach",
    "This creature can block only creatures with flying.": "THIS can block only creatures with flying.",
    "This creature cannot block": "THIS can't block.",
    "Unblockable": "THIS can't be blocked.",
    "Whenever a creature dealt damage by this card this turn is put into a graveyard, "
    "put a +1/+1 counter on this card.": (
        "Whenever a creature dealt damage by THIS this turn dies, put a +1/+1 counter on THIS."
    ),
    "tap: add 1": "{T}: Add {C}.",
    **{f"tap: add {color}": f"{{T}}: Add {{{color}}}." for color in "WUBRG"},
}
ANY_COLOR = tuple(f"tap: add {color}" for color in "WBURG")
# What a pump does when its keyword is not something that a creature gains.
PUMPED_RULES = {
    "Unblockable": "can't be blocked this turn",
    "This creature cannot block": "can't block this turn",
}

_NOUNS = ("Creature", "Land", "Aura", "Equipment", "Vehicle", "Artifact", "Enchantment")
_WITH_ARGUMENT = re.compile(r"([a-z]+) ?: ?(.+)", re.IGNORECASE)
_PUMP = re.compile(
    r"(?P<kind>PT|K|PTK|TgtK)Pump (?P<cost>[^:]+): ?(?:(?P<boost>[+-][0-9X]+/[+-][0-9X]+)/?)?(?P<keyword>.*)",
    re.IGNORECASE,
)


def _key(keyword: str) -> str:
    return keyword.lower().replace(" ", "").removesuffix(".")


_FIXED_BY_KEY = {_key(keyword): text for keyword, text in FIXED_KEYWORDS.items()}
_PUMPED_BY_KEY = {_key(keyword): text for keyword, text in PUMPED_RULES.items()}


def oracle_lines(keywords: Sequence[str], type_line: TypeLine) -> list[str | None]:
    """The text of each line: itself if it is no keyword, and None if an earlier line speaks for it."""
    lines: list[str | None] = [oracle_text(keyword, type_line) or keyword for keyword in keywords]
    mana_lines = [FIXED_KEYWORDS[keyword] for keyword in ANY_COLOR]
    if all(line in lines for line in mana_lines):
        first, *others = sorted(map(lines.index, mana_lines))
        lines[first] = "{T}: Add one mana of any color."
        for at in others:
            lines[at] = None
    return lines


def oracle_text(keyword: str, type_line: TypeLine) -> str | None:
    keyword = re.sub("[–−]", "-", keyword)
    text = _FIXED_BY_KEY.get(_key(keyword)) or _with_argument(keyword) or _pump(keyword)
    if text is None:
        return None
    noun = next((noun for noun in _NOUNS if noun in type_line), "Permanent")
    noun = noun if noun in type_line.subtypes else noun.lower()
    return re.sub("(^|(?<=: ))THIS", f"This {noun}", text).replace("THIS", f"this {noun}")


def _with_argument(keyword: str) -> str | None:
    if not (match := _WITH_ARGUMENT.fullmatch(keyword)) or not (cost := mana.from_forge(match[2])):
        return None
    number = int(match[2]) if match[2].isdecimal() else None
    match match[1].lower():
        case "cycling" | "morph" as name:
            return f"{name.capitalize()} {cost}"
        case "regenerateme":
            return f"{_costs(cost)}: Regenerate THIS."
        # Forge gives only the cost. On real cards, a Rebel's limit is one less, and a Mercenary's the same.
        case "searchrebel":
            return _search(cost, "Rebel", max(int(mana.mana_value(cost)) - 1, 0))
        case "searchmerc":
            return _search(cost, "Mercenary", int(mana.mana_value(cost)))
        case "devour" if number is not None:
            return f"Devour {number}"
        case "spdamagecp" if number is not None or cost == "{X}":
            return f"~ deals {cost[1:-1]} damage to any target."
        case "spdamagep" if number is not None or cost == "{X}":
            return f"~ deals {cost[1:-1]} damage to target player or planeswalker."
    return None


def _search(cost: str, subtype: str, mana_value: int) -> str:
    return (
        f"{cost}, {{T}}: Search your library for a {subtype} permanent card "
        f"with mana value {mana_value} or less, put it onto the battlefield, then shuffle."
    )


def _pump(keyword: str) -> str | None:
    if not (pump := _PUMP.fullmatch(keyword)) or not (cost := mana.from_forge(pump["cost"])):
        return None
    kind, boost, gained = pump["kind"].upper(), pump["boost"], pump["keyword"].strip()
    if bool(boost) != ("PT" in kind) or bool(gained) != ("K" in kind):
        return None
    gets = f"gets {boost} " if boost else ""
    if rule := _PUMPED_BY_KEY.get(_key(gained)):
        effect = f"{gets}until end of turn and {rule}" if gets else rule
    elif gained:
        effect = f"{gets and gets + 'and '}gains {_gained(gained)} until end of turn"
    else:
        effect = f"{gets}until end of turn"
    return f"{_costs(cost)}: {'Target creature' if kind == 'TGTK' else 'THIS'} {effect}."


def _gained(keyword: str) -> str:
    text = _FIXED_BY_KEY.get(_key(keyword)) or _with_argument(keyword) or keyword
    if text.endswith("."):
        return '"' + text[:-1].replace("THIS", "This creature", 1).replace("THIS", "this creature") + '"'
    # "Protection from Goblins" keeps its second capital.
    return text[0].lower() + text[1:]


def _costs(symbols: str) -> str:
    """{1}{T} is two costs."""
    return ", ".join(part for part in (symbols.replace("{T}", ""), "{T}" * ("{T}" in symbols)) if part)
