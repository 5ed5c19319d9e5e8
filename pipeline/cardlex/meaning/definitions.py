"""What a keyword or a stock token stands for, as Magic's English with slots. See docs/keywords.md."""

import re
from functools import cache
from typing import NamedTuple

from cardlex.common import resources
from cardlex.common.errors import CardlexError
from cardlex.syntax.grammar import load_grammar

RULES, OVERRIDING, STANDING_IN = "rules of the game", "in place of the reminder", "without a reminder"

_FILES = {"ability": "abilities.txt", "action": "actions.txt", "token": "tokens.txt"}
_COUNTED = re.compile(
    r"(top |up to |first )?<count> (.*?\b(?:token|counter|card|permanent|creature|time|land))s\b"
)
_SINGULAR = {"them": "it", "those tokens": "it", "those cards": "that card"}
_PAYING = {"pay": "base", "pays": "third", "paying": "gerund"}


class Use(NamedTuple):
    """A keyword or token as a card has it."""

    name: str
    sort: str  # ability, action or token
    amount: int | None = None  # None where it has no number, or one that is not fixed
    cost: str = ""  # as before a colon: "{2}, Pay 3 life"
    quality: str = ""
    is_bare: bool = False  # only its name is given, as in "it gains suspend"


class Definition(NamedTuple):
    name: str
    sort: str
    text: str  # a line for each ability; empty for a rule of the game
    source: str  # written, reminder, token or declared
    quality: str = ""  # the one that it is for, or "<quality>" for any
    type_line: str = ""  # of a token

    def serves(self, use: Use) -> bool:
        return self.quality in ("", use.quality) or (self.quality == "<quality>" and bool(use.quality))

    def filled(self, use: Use) -> str:
        """The text for one use. A number that is not fixed is X."""
        lines = self.text.split("\n")
        if use.is_bare:  # vanishing without a number gives no counters, and still removes them
            lines = [line for line in lines if not re.search("<count>|<n", line)] or lines
        text = _with_number("\n".join(lines), use.amount).replace("<quality>", use.quality)
        text = re.sub(r"\b(pay|pays|paying) <cost>", lambda found: as_paid(use.cost, found[1]), text)
        return re.sub(
            r"\b([Aa]) (?=[AEIOaeio]|8/|11/|18/)(?!one\b)", r"\1n ", text.replace("<cost>", use.cost)
        )


@cache
def number_words() -> dict[int, str]:
    words = load_grammar().definitions.word_lists["number_word"].entries
    return {int(number): word for word, number in words.items()}


def _with_number(text: str, number: int | None) -> str:
    digits = "X" if number is None else str(number)
    text = re.sub(
        r"<n (\{\w\})>",
        lambda found: found[1] * number if number and number < 20 else f"{digits} {found[1]}",
        text,
    )
    if number == 1:
        text = "\n".join(map(_singular, text.split("\n")))
    return text.replace("<n>", digits).replace("<count>", number_words().get(number or -1, digits))


def _singular(line: str) -> str:
    line = line.replace("each of up to <count>", "up to <count>")
    if not (first := _COUNTED.search(line)):
        return line
    rest = _COUNTED.sub(
        lambda found: {None: "a ", "up to ": "up to one "}.get(found[1], found[1]) + found[2],
        line[first.start() :],
    )
    rest = re.sub(r"put any number of them (.*) and the rest .*", r"you may put it \1.", rest)
    return line[: first.start()] + re.sub(rf"\b({'|'.join(_SINGULAR)})\b", lambda it: _SINGULAR[it[0]], rest)


def as_paid(cost: str, verb: str) -> str:
    """A cost in place of a form of "pay": "{2}, Discard a card" may be "pays {2} and discards a card"."""
    form = _PAYING[verb]
    inflect = load_grammar().language.inflect
    parts = []
    for part in re.split(r", (?=\{|[A-Z][a-z]+ (?!or\b|card))", cost):
        part = f"pay {part}" if part.startswith("{") else part[0].lower() + part[1:]
        options = re.split(r" or (?=pay |discard |sacrifice |remove )", part)
        parts.append(" or ".join(inflect(option, form)[0] for option in options))
    return " and ".join(parts)


@cache
def written_definitions() -> dict[str, list[Definition]]:
    """Those of grammar/definitions/, by the section that they stand in."""
    sections: dict[str, list[Definition]] = {RULES: [], OVERRIDING: [], STANDING_IN: []}
    for sort, file in _FILES.items():
        text = (resources.GRAMMAR_DIR / "definitions" / file).read_text(
            encoding="utf-8-sig", errors="replace"
        )
        section = None
        for number, line in enumerate(text.splitlines(), 1):
            if not line.strip() or line.startswith("#"):
                continue
            if line.strip("[] ") in sections:
                section = sections[line.strip("[] ")]
            elif section is sections[RULES]:
                section += [Definition(name.strip(), sort, "", "written") for name in line.split(",")]
            elif section and line[0].isspace():
                section[-1] = section[-1]._replace(text=f"{section[-1].text}\n{line.strip()}".strip())
            elif section is not None and ":" in line:
                section.append(_entry(sort, line))
            else:
                raise CardlexError(
                    f"grammar/definitions/{file}:{number}: expected `name: definition`, under one of "
                    + ", ".join(f"[{name}]" for name in sections)
                )
    return sections


def _entry(sort: str, line: str) -> Definition:
    heading, _, text = (part.strip() for part in line.partition(":"))
    if sort == "token":
        return Definition(heading, sort, "", "written", type_line=text)
    name, *quality = re.split(r" (?=<quality>|an? )", heading, maxsplit=1)
    return Definition(name, sort, text, "written", "".join(quality))
