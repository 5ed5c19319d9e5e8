"""Mana symbols as each format writes them, and the mana value and colours that follow from a face."""

import re

from cardlex.cards.files.cards import Face
from cardlex.cards.files.typography import is_nothing
from cardlex.syntax.mana import HYBRID_PAIRS, SYMBOL, braced, is_mana, symbols
from cardlex.syntax.slots import own_names
from cardlex.syntax.tokens import blank_reminders

COLORS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
BASIC_LAND_COLORS = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}

_FORGE_SYMBOL = re.compile(r"[0-9]{1,9}|[XYZCST]|[WUBRG]{1,2}|(?:[2CWUBRG]/){1,2}[WUBRGP]")
_FORGE_SCRIPT_SYMBOL = re.compile(r"[2C][WUBRG]|P[WUBRGC]|P[WUBRG]{2}|[WUBRGC]P|[WUBRG]{2}P")
# Digits stop before "2/W", so that "12/W" is {1}{2/W}.
_MSE_SYMBOL = re.compile(SYMBOL.pattern + r"|((?:[2A-Z]/)+[A-Z]|(?:(?!2/[A-Z])[0-9]){1,9}|[A-Z½∞])")
_COLOR = "(?:" + "|".join(COLORS) + ")"
_STATED_COLORS = rf" is (all colors|colorless|{_COLOR}(?:(?:,|,? and) {_COLOR})*)\."


def from_braces(cost: str) -> str | None:
    if not cost or SYMBOL.sub("", cost).strip():
        return None
    return "".join(map(braced, symbols(cost)))


def from_forge(cost: str) -> str | None:
    """ "2 W WU" is {2}{W}{W/U}."""
    words = cost.upper().split()
    if not words or not all(map(_FORGE_SYMBOL.fullmatch, words)):
        return None
    # Both letters of a hybrid differ, so "WW" can only be two symbols.
    return "".join(
        braced(word[0]) * 2
        if word == word[0] * 2 and word.isalpha()
        else braced("/".join(word) if word.isalpha() else word)
        for word in words
    )


def from_forge_script(cost: str) -> str | None:
    """Here every word is one symbol, with or without its slashes: "2W" is {2/W}, and "PW" is {W/P}."""
    words = [
        braced("/".join(word))
        if _FORGE_SCRIPT_SYMBOL.fullmatch(word)
        else from_forge(word) or from_typed(word)
        for word in cost.upper().split()
    ]
    return None if None in words else "".join(filter(None, words))


def from_typed(text: str) -> str | None:
    """A cost in a field of its own, with or without braces and spaces; "" for none."""
    if is_nothing(text):
        return ""
    cost = from_mse(re.sub(r"[()\[\]]", " ", re.sub(r"(?<=\d)\.0$", "", text))).replace(" ", "")
    is_mana_only = "{" in text or all(map(is_mana, symbols(cost)))
    return from_braces(cost) if is_mana_only else None


def to_forge(cost: str) -> str:
    return " ".join(
        each.replace("/", "") if each.replace("/", "") in HYBRID_PAIRS else each for each in symbols(cost)
    )


def from_mse(text: str) -> str:
    """Braces around each symbol of "1U/BU/B". What is no symbol, such as a comma, stays."""
    return _MSE_SYMBOL.sub(lambda match: braced(match[1] or match[2]), text.upper())


def to_mse(cost: str) -> str | None:
    """None where the letters would read back as other symbols, as {TK} would."""
    bare = "".join("H/" + each[:-2] if each.endswith("/P") else each for each in symbols(cost))
    return bare if from_mse(bare) == cost else None


def mana_value(cost: str) -> float:
    return float(sum(map(_symbol_value, symbols(cost))))


def _symbol_value(symbol: str) -> float:
    if number := re.match("[0-9]+", symbol):
        return int(number[0])
    if re.fullmatch("½|H[WUBRG]", symbol):
        return 0.5
    return symbol not in ("X", "Y", "Z")


def colors(face: Face) -> set[str]:
    """From the cost or colour indicator, unless the text states the colours or has devoid."""
    names = "|".join(map(re.escape, own_names(face.name, "Legendary" in face.type_line) or ["~"]))
    for line in face.rules:
        text = blank_reminders(line.text).strip()
        if "devoid" in re.split("[,;] ", text.lower()):
            return set()
        if " is " in text and (stated := re.match(rf"(?:{names}|This \w+){_STATED_COLORS}", text)):
            return {
                letter for name, letter in COLORS.items() if name in stated[1] or stated[1] == "all colors"
            }
    return set(face.color_indicator) or _colors_of_symbols(face.mana_cost)


def color_identity(face: Face) -> set[str]:
    text = " ".join(blank_reminders(line.text) for line in face.rules)
    of_lands = {letter for name, letter in BASIC_LAND_COLORS.items() if name in face.type_line}
    return colors(face) | of_lands | _colors_of_symbols(face.mana_cost + text)


def _colors_of_symbols(text: str) -> set[str]:
    parts = {part.removeprefix("H") for symbol in symbols(text) for part in symbol.split("/")}
    return parts & set(COLORS.values())


def color_letters(names: str) -> str:
    """ "red and blue" is "UR"."""
    return "".join(letter for name, letter in COLORS.items() if name in names.lower())


def color_names(letters: str) -> str:
    return ", ".join(name for name, letter in COLORS.items() if letter in letters)
