"""Which lines an edit of the grammar can touch, going by the words that they have.

Two grammars read a line alike unless an option that only one of them has can play a part in it. For that, the
line must have the words that the option needs, and those of some chain of options from a start down to it.
Playing a part includes losing to another reading, and matching inside a lookahead.

A set of lines is an int with a bit for each. Every set starts as all lines and is only ever narrowed by what
must hold, so stopping early in a recursive grammar costs time later, but never misses a line.
"""

from collections import defaultdict
from collections.abc import Callable
from difflib import SequenceMatcher

from cardlex.engine.outlines import Option, Outline, word_of

_ALL = -1
_SWEEPS = 2

_Edited = list[tuple[str, Option]]


def touched_lines(old: Outline, new: Outline, lines_with: Callable[[str], int]) -> int:
    """`lines_with` gives the lines that may have a word. The result is negative if it has no last line."""
    removed: _Edited = []
    added: _Edited = []
    # A symbol that only one side has is reached through an edited option, so it needs no look of its own.
    for name in old.options.keys() & new.options.keys():
        before, after = old.options[name], new.options[name]
        if before != after:  # order settles ties, so an option that moved counts as removed and added
            for tag, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
                if tag != "equal":
                    removed += [(name, option) for option in before[i:j]]
                    added += [(name, option) for option in after[k:m]]
    return _lines_using(removed, old, lines_with) | _lines_using(added, new, lines_with)


def _lines_using(edited: _Edited, grammar: Outline, lines_with: Callable[[str], int]) -> int:
    if not edited:
        return 0
    may_match: dict[str, int] = {}

    def fits(option: Option) -> int:
        lines = _ALL
        for name in option.needs:
            if name not in may_match:
                may_match[name] = lines_with(word) if (word := word_of(name)) else _ALL
            lines &= may_match[name]
        return lines

    for name in [*reversed(grammar.options)] * _SWEEPS:
        lines = 0
        for option in grammar.options[name]:
            lines |= fits(option)
        may_match[name] = lines

    callers: dict[str, _Edited] = defaultdict(list)
    for name, options in grammar.options.items():
        for option in options:
            for called in {*option.needs, *option.may_ask} - {name}:
                callers[called].append((name, option))

    # From the edit upwards: the lines in which each symbol may be touched by it.
    touched: dict[str, int] = defaultdict(int)
    for name, option in edited:
        touched[name] |= fits(option)
    waiting = dict.fromkeys(touched)
    while waiting:
        called = next(iter(waiting))
        del waiting[called]
        for name, option in callers[called]:
            if more := touched[called] & fits(option) & ~touched[name]:
                touched[name] |= more
                waiting[name] = None
    lines = 0
    for start in grammar.starts:
        lines |= touched[start]
    return lines
