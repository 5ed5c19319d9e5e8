"""Reads grammar/meaning/, where every verb, role and other closed word is declared and described."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from cardlex.common import resources
from cardlex.common.errors import CardlexError

THINGS = frozenset({"permanent", "card", "spell", "ability"})


@dataclass(frozen=True)
class Entry:
    name: str
    description: str = ""
    facts: dict[str, str] = field(default_factory=dict)  # `key:value`, and "" for a bare `key`
    sorts: dict[str, frozenset[str]] = field(default_factory=dict)  # the same values, as sets
    # What the facts say of a verb.
    is_a_move: bool = False
    start: str = ""  # the zone that it moves things from, unless that is for the text to say
    end: str = ""  # likewise
    needs: tuple[list[str], ...] = ()  # an instruction must have a part from each list


Section = dict[str, Entry]
Vocabulary = dict[str, Section]

UNDECLARED = Entry("")


def read_entry(line: str) -> Entry:
    declaration, _, description = line.partition(" -- ")
    name, *words = declaration.split()
    facts = {key: value for key, _, value in (word.partition(":") for word in words)}
    sorts = {key: frozenset(value.split("|")) for key, value in facts.items()}
    sorts = {key: each | THINGS if "thing" in each else each for key, each in sorts.items()}
    start, _, end = (facts.get("moves") or facts.get("goes") or "").partition(">")
    is_a_move = "moves" in facts or "goes" in facts
    needs = tuple(each.split("|") for each in facts["needs"].split(",")) if facts.get("needs") else ()
    return Entry(name, description.strip(), facts, sorts, is_a_move, start, end, needs)


@cache
def load_vocabulary(grammar_dir: Path | None = None) -> Vocabulary:
    sections: Vocabulary = {}
    for path in sorted(((grammar_dir or resources.GRAMMAR_DIR) / "meaning").glob("*.txt")):
        section = None
        # An indented line goes on from the one above.
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        lines: list[tuple[int, str]] = []
        for number, line in enumerate(text.splitlines(), 1):
            if lines and line[:1].isspace():
                lines[-1] = (lines[-1][0], f"{lines[-1][1]} {line.strip()}")
            elif line.strip() and not line.startswith("#"):
                lines.append((number, line.strip()))
        for number, line in lines:
            place = f"grammar/meaning/{path.name}:{number}"
            if line.startswith("["):
                section = sections.setdefault(line.strip("[] "), {})
            elif section is None or " -- " not in line:
                raise CardlexError(f"{place}: expected `word facts -- description`, under a [section]")
            elif (entry := read_entry(line)).name in section:
                raise CardlexError(f"{place}: {entry.name} is declared twice")
            else:
                section[entry.name] = entry
    return sections
