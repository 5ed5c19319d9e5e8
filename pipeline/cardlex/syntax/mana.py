"""Symbols in braces, and which of them are mana."""

import re

# Any symbol, with what stands in its braces as the group: {T}, {2/W}, or one that a designer invented.
SYMBOL = re.compile(r"\{([^{}\s]{1,9})\}")
SYMBOL_RUN = re.compile(f"(?:{SYMBOL.pattern})+")

_MANA = re.compile(r"[0-9]+|[XYZWUBRGCS½∞]|H[WUBRG]|[WUBRGC2]/[WUBRG]|(?:[WUBRG]/)?[WUBRGC]/P")
# The colours of a hybrid symbol, in the order in which they are printed.
HYBRID_PAIRS = ("WU", "WB", "UB", "UR", "BR", "BG", "RG", "RW", "GW", "GU")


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
