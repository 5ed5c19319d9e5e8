"""Random edits of a grammar's files, of the kinds that a maintainer makes. The tests use them too."""

import random
import re
from collections.abc import Callable
from pathlib import Path

from cardlex.common.errors import CardlexError
from cardlex.syntax.grammar import load_grammar

_WORDS = ("the", "each", "other", "target", "card", "creature", "your", "that", "tapped", "then", "again")
_WORD = r'(?<= )"[a-z][a-z ]*"'
_ALTERNATIVE = r"^    / .*\n(?:      .*\n)*"

# A kind of edit: the files that it applies to, what it looks for, and what it puts in that place.
_Replacement = Callable[[re.Match[str], str], str]
KINDS: dict[str, tuple[str, str, _Replacement]] = {
    "add an alternative": (
        "*.rules",
        rf"^(    / .*){_WORD}(.*\n)(?!      )",
        lambda found, word: f'{found[0]}{found[1]}"{word}"{found[2]}',
    ),
    "remove an alternative": ("*.rules", _ALTERNATIVE, lambda found, word: ""),
    "swap two alternatives": (
        "*.rules",
        f"({_ALTERNATIVE})({_ALTERNATIVE})",
        lambda found, word: found[2] + found[1],
    ),
    "change a word": ("*.rules", _WORD, lambda found, word: f'"{word}"'),
    "make a word optional": ("*.rules", f"{_WORD}(?= )", lambda found, word: f"{found[0]}?"),
    "add a lookahead": ("*.rules", "^    / ", lambda found, word: f'{found[0]}!"{word}" '),
    "make an alternative rare": ("*.rules", "^    / ", lambda found, word: f"{found[0]}%rare "),
    "rename a node": ("*.rules", r"-> \w+", lambda found, word: f"{found[0]}_{word}"),
    "add an entry": ("*.words", r"^\[\w+\].*\n", lambda found, word: f"{found[0]}{word}\n"),
    "remove an entry": ("*.words", r"(?<=, )[^,#\n]+, ", lambda found, word: ""),
}


def edit_at_random(folder: Path, kind: str, dice: random.Random) -> str:
    """Make one edit that leaves a grammar which loads, and say what it was."""
    files, pattern, replacement = KINDS[kind]
    texts = {path: path.read_text(encoding="utf-8") for path in sorted(folder.rglob(files))}
    places = [(path, found) for path, text in texts.items() for found in re.finditer(pattern, text, re.M)]
    for path, found in dice.sample(places, len(places)):
        before, after = texts[path][: found.start()], texts[path][found.end() :]
        if "#" in before.rpartition("\n")[2]:
            continue
        path.write_text(before + replacement(found, dice.choice(_WORDS)) + after, encoding="utf-8")
        try:
            load_grammar.__wrapped__(folder)
        except CardlexError:
            path.write_text(texts[path], encoding="utf-8")
        else:
            line_no = before.count("\n") + 1
            return f"{kind} at {path.relative_to(folder)}:{line_no}"
    raise ValueError(f"{folder} has no place to {kind}")
