"""Makes a definition from a reminder: puts slots for the keyword's arguments, and tightens the wording."""

import re
from functools import cache

from cardlex.common import resources
from cardlex.common.errors import CardlexError
from cardlex.meaning.definitions import Definition, Use, as_paid, number_words

_NOUN = r"\b(token|counter|card|permanent|time)\b"
_SOME_OF_THEM = r"Then put any number of them \1 and the rest on top of your library in any order."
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
    text = re.sub(r"^To [^,.]*, (\w)", lambda found: found[1].upper(), reminder)  # "To scry 2, look"
    text = _with_cost_slots(text, use)
    quality = use.quality
    if quality:
        text, found = re.subn(rf"\b{re.escape(quality)}\b", "<quality>", text)
        quality = "<quality>" if found else quality if use.sort == "ability" else ""
    if use.amount is not None:
        text = _with_number_slots(text, use.amount)
    return Definition(use.name, use.sort, text, "reminder", quality)


def _with_cost_slots(text: str, use: Use) -> str:
    """If the reminder names the cost, as "its morph cost", then any symbols in it are some other cost."""
    is_named = 0
    if " cost" in text:  # most have none, and the pattern takes long to compile
        name = rf"(?i:{re.escape(use.name)}|{re.escape(use.name.split()[-1])})"
        text, is_named = re.subn(rf"\b(?:(?:its|the) {name}|this) cost\b", "<cost>", text)
    if is_named or not use.cost:
        return text
    for verb in ("pay", "pays", "paying"):
        text = text.replace(f" {as_paid(use.cost, verb)}", f" {verb} <cost>")
    return text.replace(use.cost, "<cost>")


def _with_number_slots(text: str, number: int) -> str:
    if number > 1:
        text = re.sub(rf"\b{number_words().get(number, number)} ", "<count> ", text)
    text = re.sub(rf"(?<![\w{{/+-]){number}(?![\w}}/])", "<n>", text)
    text = re.sub(r"gets [+-]\d+/[+-]\d+", lambda found: re.sub(rf"\b{number}\b", "<n>", found[0]), text)
    text = re.sub(
        r"(?<=[Aa]dd )(\{\w\})\1*(?!\{)",
        lambda it: f"<n {it[1]}>" if it[0].count("{") == number else it[0],
        text,
    )
    if number > 2 or (number == 2 and "<count>" not in text):  # a token is often 2/2 whatever the number
        text = re.sub(rf"(?<![+-])\b{number}/{number}\b", "<n>/<n>", text)
    return _in_the_plural(text) if number == 1 and "<n" not in text else text


def _in_the_plural(text: str) -> str:
    """With the number 1, a reminder has "the top card" or an article where the number would be."""
    before, top, rest = text.partition("top card ")
    if top:
        rest = re.sub(r"You may put (?:it|that card) ([^.]*)\.$", _SOME_OF_THEM, rest)
        return f"{before}top <count> cards {rest.replace('that card', 'those cards')}"
    if found := _ONE.search(text):
        rest = re.sub(r"\b([Ss]acrifice|[Ee]xile) it\b", r"\1 them", text[found.end() :])
        return f"{text[: found.start()]}{found[1]} <count> {found[2]}{found[3]}s{rest}"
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
