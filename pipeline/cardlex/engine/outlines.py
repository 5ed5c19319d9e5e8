"""A linked grammar as plain data, which can be stored, and compared with the same grammar after an edit.

Symbols go by names that an edit elsewhere leaves alone: `"word"`, `@slot`, `[list]<form>`, `rule<arguments>`,
and for a group a hash of its content. An edit inside a group thus changes the alternative that holds it.
"""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from cardlex.engine.linking import Production, Symbol


class Option(NamedTuple):
    """One way for a symbol to match: an alternative of a rule, or an entry of a word list."""

    needs: tuple[str, ...]  # the symbols that must match for it to
    may_ask: tuple[str, ...]  # those that are optional, or must not come next
    content: str  # equal for two options that read and build the same


class Outline(NamedTuple):
    starts: tuple[str, ...]
    options: dict[str, list[Option]]  # for each rule, group and word list


def word_of(name: str) -> str | None:
    """The word that a name in an outline stands for, if it is one."""
    return name[1:-1] if name.startswith('"') else None


def outline(symbols: Sequence[Symbol], starts: Sequence[int]) -> Outline:
    names: list[str] = []
    for symbol in symbols:  # a group or an argument names only earlier symbols, and a repetition itself
        names.append("(itself)")
        names[-1] = _name(symbol, names)
    options = {}
    for name, symbol in zip(names, symbols, strict=True):
        if symbol.kind == "rule":
            options[name] = [_option(production, names) for production in symbol.productions]
        elif symbol.kind == "list":
            options[name] = [
                Option(tuple(f'"{word}"' for word in (first, *rest)), (), repr(value))
                for first, entries in symbol.phrases.items()
                for rest, value in entries
            ]
    return Outline(tuple(names[start] for start in starts), options)


def _name(symbol: Symbol, names: Sequence[str]) -> str:
    if not symbol.name:
        content = "\n".join(_option(production, names).content for production in symbol.productions)
        return f"({hashlib.blake2b(content.encode(), digest_size=8).hexdigest()})"
    name = {"word": '"{}"', "slot": "@{}", "list": "[{}]", "rule": "{}"}[symbol.kind].format(symbol.name)
    arguments = [names[each] if isinstance(each, int) else each for each in symbol.arguments]
    return f"{name}<{', '.join(arguments)}>" if arguments else name


def _option(production: Production, names: Sequence[str]) -> Option:
    needs: list[str] = []
    may_ask: list[str] = []
    items = []
    for symbol, label, mark, constant in production.steps:
        if symbol is None:
            items.append(f"{label}={constant!r}")
        else:
            (may_ask if mark in ("?", "!") else needs).append(names[symbol])
            items.append(f"{label or ''}:{names[symbol]}{mark}")
    source = production.source
    content = f"{' '.join(items)} %{source.penalty} -> {source.node!r} => {source.atom!r}"
    return Option(tuple(needs), tuple(may_ask), content)


def exact_form(symbols: Sequence[Symbol]) -> str:
    """All that a parser is made from, but for places in files. If it is equal, even failures are."""
    return repr(
        [
            (
                symbol.kind,
                symbol.name,
                symbol.phrases,
                [
                    (rule, source.node, source.atom, source.penalty, *map(tuple, steps))
                    for rule, source, steps, *_ in symbol.productions
                ],
            )
            for symbol in symbols
        ]
    )
