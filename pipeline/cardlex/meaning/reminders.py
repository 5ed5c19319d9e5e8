"""Makes a definition from a reminder: puts slots for the keyword's arguments, and tightens the wording."""

import re
from functools import cache

from cardlex.common import resources
from cardlex.common.errors import CardlexError
from cardlex.meaning.definitions import Definition, Use, number_words

_NOUN = r"\b(token|counter|card|permanent|time)\b"
# With the number 1, a reminder has an article where the number would be.
_ONE = re.compile(
    r"\b(?i:(creates?|puts?|with|mills?|draws?|discards?|sacrifices?|exiles?|gets?)) an? "
    rf"(?!copy|random)([^.,]*?){_NOUN}"
)
# A later sentence that starts an ability of its own, as "When you do" and "your next upkeep" do not.
_NEXT_ABILITY = re.compile(
    r'(?<=[.]) (?=When(?:ever)? (?!you do|that)|At the beginning of (?![\w ]*next)|As long as |[^.:"]*: )'
)
# An ability's first "it" is the card, unless something else has been named.
_FIRST_IT = re.compile(r"^(|When(?:ever)? |As long as |At the beginning of [^,]*, remove [^,]* from )[Ii]t\b")
_TOKEN_TEXT = (
    r"(?:[Ii]t's|[Tt]hey're|(?:An? )?NAME(?: tokens?)? (?:is|are)) (?:an? )?([\w ]+?)s? with \"(.+?)\"(?!\w)"
)


def from_reminder(use: Use, reminder: str) -> Definition:
    """`reminder` is what stands in parentheses after this use."""
    definition = generalised(use, reminder)
    return definition._replace(text=tightened(definition.text, use.sort))


def generalised(use: Use, reminder: str) -> Definition:
    """The reminder with a slot for each argument of the use, and otherwise as it is printed."""
    text = re.sub(r"\b([Tt]o|[Hh]ave) [^,.]*, (\w)", _without_preamble, reminder, count=1)
    name = rf"(?i:{re.escape(use.name)}|{re.escape(use.name.split()[-1])})"
    text, named = re.subn(rf"\b(?:(?:its|the) {name}|this) cost\b", "<cost>", text)
    if use.cost and not named:
        text = re.sub(re.escape(use.cost), "<cost>", text, flags=re.IGNORECASE)
    quality = use.quality
    if quality:
        text, found = re.subn(rf"\b{re.escape(quality)}\b", "<quality>", text)
        quality = "<quality>" if found else quality if use.sort == "ability" else ""
    if use.amount is not None:
        text = _with_number_slots(text, use.amount)
    return Definition(use.name, use.sort, text, "reminder", quality)


def _without_preamble(found: re.Match[str]) -> str:
    """ "To scry 2, look" is "Look"."""
    return found[2].upper() if found.start() == 0 and found[1] == "To" else found[0]


def _with_number_slots(text: str, number: int) -> str:
    text, counted = (
        re.subn(rf"\b{number_words().get(number, number)}\b(?= )", "<count>", text)
        if number > 1
        else (text, 0)
    )
    text = re.sub(rf"(?<![\w{{/+-]){number}(?![\w}}/])", "<n>", text)
    text = re.sub(
        r"(?<=gets )([+-])(\d+)/([+-])(\d+)", lambda found: re.sub(rf"\b{number}\b", "<n>", found[0]), text
    )
    text = re.sub(
        rf"(?<=add )(\{{\w\}})\1{{{max(number - 1, 0)}}}(?!\{{)", r"<n \1>", text, flags=re.IGNORECASE
    )
    if number > 2 or (number == 2 and not counted):  # a token is often 1/1 or 2/2 whatever the number
        text = re.sub(rf"(?<![+-])\b{number}/{number}\b", "<n>/<n>", text)
    if number == 1 and "<n" not in text:
        text, top = re.subn(r"\btop card\b", "top <count> cards", text, count=1)
        if not top and (found := _ONE.search(text)):
            rest = re.sub(r"\b([Ss]acrifice|[Ee]xile) it\b", r"\1 them", text[found.end() :])
            text = f"{text[: found.start()]}{found[1]} <count> {found[2]}{found[3]}s{rest}"
    return text


@cache
def tightened(text: str, sort: str = "ability") -> str:
    """The text in the templating of rules text, with a line for each ability."""
    for pattern, replacement in _rewrites():
        text = pattern.sub(replacement, text)
    if sort != "ability":
        return text.replace("\n", " ").strip()
    lines = _NEXT_ABILITY.sub("\n", text).strip().split("\n")
    return "\n".join(
        _FIRST_IT.sub(lambda it: f"{it[1]}this permanent" if it[1] else "This permanent", line)
        for line in lines
    )


def token_from_reminder(name: str, reminder: str) -> Definition | None:
    """From a reminder such as: It's an artifact with "{2}, Sacrifice this token: Draw a card." """
    found = re.search(_TOKEN_TEXT.replace("NAME", re.escape(name)), reminder)
    return found and Definition(name, "token", found[2], "reminder", type_line=f"{found[1].title()} — {name}")


@cache
def _rewrites() -> list[tuple[re.Pattern[str], str]]:
    path = resources.GRAMMAR_DIR / "definitions" / "loose_wording.txt"
    found = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig", errors="replace").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        place = f"grammar/definitions/{path.name}:{number}"
        pattern, arrow, replacement = line.rstrip().partition(" =>")
        if not arrow:
            raise CardlexError(f"{place}: expected `pattern => replacement`")
        try:
            re.sub(pattern, replacement, "")
        except re.error as error:
            raise CardlexError(f"{place}: {error.msg}") from None
        found.append((re.compile(pattern), replacement.removeprefix(" ")))
    return found
