"""The `Keyword:` lines of card text, in which a designer declares a keyword of their own."""

import re
from collections.abc import Sequence

from cardlex.cards.files.cards import CardFile, Keyword, Line, Problem
from cardlex.syntax.mana import SYMBOL_RUN, braced
from cardlex.syntax.reader import MAX_LINE_LENGTH

KEYWORD_LINE = re.compile(
    r"(?:(?:new|custom) )?(?:keywords?|mechanic)(?: ?[:=—–]| --? ) ?(.*)", re.IGNORECASE
)
_REMINDER_BELOW = re.compile(
    r"reminder(?: text)? ?: ?\(?(.+?)\)?|\((?!Illus|Designed by)(.+ .+)\)\.?", re.IGNORECASE
)
_REMINDER_IN_PARENTHESES = re.compile(r"([^().:]+?) ?\((.+ .+)\)\.?")
_REMINDER_AFTER_SIGN = re.compile(r'(.+?)(?: ?[:=]| (?:--?|[—–]|means)|—) ?"?([A-Z{].* .*?)"?')
_PARAMETER = re.compile(
    r"\[(?P<square>[A-Za-z][\w ]*)\]|<(?P<angled>[A-Za-z][\w ]*)>|(?P<word>\{(?i:cost|mana)\}|\bCOST\b)"
    rf"|(?<![\w{{])(?P<number>[NMX#]|n|[0-9]+)(?![\w}}])|(?<=\{{)(?P<generic>N)(?=\}})"
    rf"|(?!\{{N\}}|\{{\[){SYMBOL_RUN.pattern}"
)


def take_keywords(lines: Sequence[Line], found: CardFile) -> list[Line]:
    """Add the declared keywords to `found`, and give the other lines."""
    others: list[Line] = []
    taken = -1
    for at, line in enumerate(lines):
        label = KEYWORD_LINE.fullmatch(line.text)
        if at == taken:
            continue
        if not label:
            others.append(line)
            continue
        if len(line.text) > MAX_LINE_LENGTH:
            message = f"a keyword is too long: the limit is {MAX_LINE_LENGTH:,} characters"
            found.problems.append(Problem(line.place, message))
            continue
        parts = _REMINDER_IN_PARENTHESES.fullmatch(label[1]) or _REMINDER_AFTER_SIGN.fullmatch(label[1])
        wording, reminder = parts.groups() if parts else (label[1], "")
        if not parts and at + 1 < len(lines) and (below := _REMINDER_BELOW.fullmatch(lines[at + 1].text)):
            reminder, taken = below[1] or below[2], at + 1
        if not reminder and others and others[-1].text and not others[-1].text.startswith("# "):
            others.append(line)  # "Keyword: Flying" in a card declares nothing
        elif (keyword := _read_keyword(wording.rstrip(" .:"), reminder, line)).name:
            found.keywords.append(keyword)
        else:
            message = 'a keyword needs a name, as in "Keyword: Tidal N (When this creature enters, scry N.)"'
            found.problems.append(Problem(line.place, message))
    if not found.keywords:
        return others
    # As after a real keyword, the hyphen of "Moor-Pay 2 life." is a dash.
    names = "|".join(re.escape(each.name) for each in found.keywords)
    hyphen = re.compile(rf"^((?i:{names}))-(?=[A-Z{{].*[.}}]$)")
    return [each.with_text(hyphen.sub(r"\1—", each.text)) if "-" in each.text else each for each in others]


def _read_keyword(wording: str, reminder: str, line: Line) -> Keyword:
    names: dict[str, str] = {}  # by the way that the designer wrote each

    def declare(match: re.Match[str]) -> str:
        if match[0] not in names:
            kind = "number" if match["number"] or match["generic"] else "cost"
            if word := (match["square"] or match["angled"] or "").strip().lower():
                kind = "number" if word in ("n", "m", "x") else word
            names[match[0]] = Keyword.parameter_name(kind, list(names.values()))
        return f"[{names[match[0]]}]"

    def refer(match: re.Match[str]) -> str:
        # With "Brood 1" for an example, the reminder's "1/1 token" is not the parameter, but "+1/+1" is.
        before, after = reminder[: match.start()][-1:], reminder[match.end() :][:1]
        is_stat = match[0].isdigit() and "/" in (before, after) and before != "+"
        spellings = {_bare(written): name for written, name in names.items()}
        name = None if is_stat else names.get(match[0]) or spellings.get(_bare(match[0]))
        return f"[{name}]" if name else match[0]

    wording = _PARAMETER.sub(declare, re.sub(r"--|–| - |-(?=[\[<{])", "—", wording))
    wording = re.sub(" ?— ?", "—", wording)
    name = re.sub(r"\{?\[[^\]]*\]\}?|[—+/]", " ", wording)
    text = re.sub(r"\{(\w(?:/\w)*)\}", lambda symbol: braced(symbol[1]), _PARAMETER.sub(refer, reminder))
    return Keyword(" ".join(name.split()).strip(" ,-"), wording, text, tuple(names.values()), line.place)


def _bare(parameter: str) -> str:
    """The same for [cost], <Cost> and COST. {2} is not the number 2."""
    return (
        parameter
        if SYMBOL_RUN.fullmatch(parameter) and len(parameter) < 6
        else parameter.strip("[]<>{}").lower()
    )


def write_keyword(keyword: Keyword) -> str:
    return f"Keyword: {keyword.wording}" + (f" ({keyword.reminder})" if keyword.reminder else "")
