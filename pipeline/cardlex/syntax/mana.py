"""Symbols in braces, and which of them are mana."""

import re

# Any symbol, with what stands in its braces as the group: {T}, {2/W}, or one that a designer invented.
SYMBOL = re.compile(r"\{([^{}\s]{1,9})\}")
SYMBOL_RUN = re.compile(f"(?:{SYMBOL.pattern})+")

_MANA = re.compile(r"[0-9]+|[XYZWUBRGCS½∞]|H[WUBRG]|[WUBRGC2]/[WUBRG]|(?:[WUBRG]/)?[WUBRGC]/P")
# The colours of a hybrid symbol, in the order in which they are printed.
HYBRID_PAIRS = ("WU", "WB", "UB", "UR", "BR", "BG", "RG", "RW", "GW", "GU")
_THREE_OR_FOUR = "WUB UBR BRG RGW GWU WBG URW BGU RWB GUR WUBR UBRG BRGW RGWU GWUB"
_ORDER_OF_COLORS = {frozenset(each): each for each in (*HYBRID_PAIRS, *_THREE_OR_FOUR.split())}


def symbols(text: str) -> list[str]:
    """What stands in each pair of braces: "{2}{W/U}" has "2" and "W/U"."""
    return SYMBOL.findall(text)


def is_mana(symbol: str) -> bool:
    """Whether a symbol, given without its braces, is mana: "2/W" is, and "T" is not."""
    return _MANA.fullmatch(symbol) is not None


def braced(symbol: str) -> str:
    """One spelling for each symbol: u/g is {G/U}, and P/W and Magic Set Editor's H/W are {W/P}."""
    parts = symbol.upper().split("/")
    if len(parts) > 1:
        is_phyrexian = "H" in parts or "P" in parts
        parts = [part for part in parts if part not in ("H", "P")]
        if "".join(reversed(parts)) in HYBRID_PAIRS:
            parts.reverse()
        parts += ["P"] * is_phyrexian
    return "{" + "/".join(parts) + "}"


def in_printed_order(cost: str) -> str:
    """X, then generic and colourless mana, then the colours clockwise by the shortest way: {X}{1}{G}{W}."""
    found = symbols(cost)
    colors = {letter for symbol in found for letter in symbol if letter in "WUBRG"}
    circle = _ORDER_OF_COLORS.get(frozenset(colors), "WUBRG")

    def rank(symbol: str) -> int:
        color = next((letter for letter in symbol if letter in colors), None)
        if color is None:
            return {"X": -6, "Y": -5, "Z": -4, "S": -2, "C": -1}.get(symbol[0], -3)
        is_apart = (
            "/" in symbol and len(colors) > 2 and not any(each in symbol for each in found if each in colors)
        )
        return 0 if is_apart else 1 + circle.index(color)

    # A hybrid symbol stands between its colours: {G}{G/W}{W}.
    return "".join(f"{{{each}}}" for each in sorted(found, key=lambda each: (rank(each), "/" in each)))
