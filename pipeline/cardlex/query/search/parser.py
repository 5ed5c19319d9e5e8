"""Reads a query, in either spelling, into a tree.

query   = all (("or" | "|") all)*
all     = joined (("and" | "&")? joined)*
joined  = unary (("|" | "&") unary)*         with no space around the operator; "&" binds closer
unary   = ("-" | "!") unary | "ability"? "(" query ")" | (key | sigil) values | stats | "++" | name
values  = value (("|" | ";" | "&" | ",") value)*      again with no spaces
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NoReturn

from cardlex.common.spelling import did_you_mean
from cardlex.query.search import refusals
from cardlex.query.search.errors import QueryError
from cardlex.query.search.keys import KEYS, OUTPUT_KEYS, SIGILS, SPELLINGS
from cardlex.query.search.tree import And, InAbility, Node, Not, Or, Query, Term

MAX_LENGTH = 4_000
MAX_DEPTH = 20
MAX_TERMS = 100

_COMPARISON = r"[!/<>]=|[=<>]"
_ENDS = r"(?=[\s()|&]|$)"
_STAT = rf"(?:{_COMPARISON})?(?:[+-]?[0-9]*\.?[0-9]+|\*)"
_STATS = rf"(?:{_STAT}/(?:{_STAT})?|/{_STAT}){_ENDS}"
# Spaces may stand around the operator, but in "elf >=5/" it starts a term of its own.
_KEY = rf"([a-z_]+)(?: +(?!{_STATS}))?(:|{_COMPARISON})"
_ABILITY = r"ability:?\("
# "&" is a rarity before a word or comparison, and otherwise "and"; a lone "." is part of a name.
_SIGIL = r"\*{1,2}|@{1,2}|%{1,3}|#{1,2}|\${1,3}|[`~]|\.(?=[a-z])|&(?=!?[a-z]+(?![a-z]*[:=<>(])|[!/]?[=<>])"
_OWN_TERM = rf"[-!]*(?:\(|{_ABILITY}|{_STATS}|{_SIGIL}|{_KEY})"
# In "t: c:r" the value is missing: the next term is not taken for it.
_SPACE_BEFORE_VALUE = rf" +(?![ ()|&]|$|[-!]*(?:{_KEY}|{_ABILITY}|\()|(?:and|or){_ENDS})"
_QUOTED = r'["“”]((?:[^"“”\\]|\\.)*)["“”]'
_SINGLE_QUOTED = rf"'((?:[^\\]|\\.)+?)'{_ENDS}"
_NO_LISP = "In place of mtg.el's Lisp, use a /regular expression/, or SQL with --where."
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def parse_query(text: str) -> Query:
    if len(text) > MAX_LENGTH:
        problem = f"The query has {len(text):,} characters; the limit is {MAX_LENGTH:,}."
        raise QueryError(problem, text, MAX_LENGTH, MAX_LENGTH + 1)
    if found := _NOT_TEXT.search(text):
        raise QueryError("This is a control character, or not valid UTF-8.", text, *found.span())
    return _Parser(text).query()


def _group(kind: type[And] | type[Or], nodes: Sequence[Node | None]) -> Node | None:
    parts = [part for node in nodes if node for part in (node.parts if isinstance(node, kind) else [node])]
    return kind(tuple(parts)) if len(parts) > 1 else next(iter(parts), None)


class _Parser:
    """Its methods return None for what is no condition, such as `order:name`."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.text = re.sub(r"\s", " ", source)
        self.at = self.depth = self.term_count = 0
        self.output: list[Term] = []

    def query(self) -> Query:
        tree = self._any() if self.text.strip() else None
        if self._take(r" *\)"):
            self._fail("This ) closes nothing.", self.at - 1)
        return Query(tree, tuple(self.output))

    def _any(self) -> Node | None:
        return self._series(Or, self._all, r" *(?:\||or(?=[ (]|$))")

    def _all(self) -> Node | None:
        parts = [self._joined()]
        while not self._peek(r" *(?:\)|\||or(?=[ (]|$)|$)"):
            if not self._peek(rf" +(?=&)(?:{_SIGIL})"):
                self._take(r" *(?:&|and(?=[ (]|$))")
            parts.append(self._joined())
        return _group(And, parts)

    def _joined(self) -> Node | None:
        return self._series(Or, lambda: self._series(And, self._unary, r"&(?=[^ ])"), r"\|(?=[^ ])")

    def _series(
        self, kind: type[And] | type[Or], read: Callable[[], Node | None], joiner: str
    ) -> Node | None:
        parts = [read()]
        while self._take(joiner):
            parts.append(read())
        return _group(kind, parts)

    def _unary(self) -> Node | None:
        self._take(" *")
        start = self.at
        if self._take(rf"-(?=[^ ])|!(?!=)(?={_OWN_TERM}|[ ^!]|[^ ()|&\"]*\${_ENDS})"):
            return Not(
                self._nested(self._unary, start) or self._fail("Only a condition can be negated.", start)
            )
        if opening := self._take(rf"{_ABILITY}|\("):
            if found := self._peek(rf"(?:and|or|{_COMPARISON})(?= )"):
                self._fail(f"A term is missing before {found[0]}. {_NO_LISP}", *found.span())
            inner = self._nested(self._any, start)
            if not self._take(r" *\)"):
                self._fail("This ( is never closed.", opening.end() - 1)
            return InAbility(inner) if inner and opening[0] != "(" else inner
        if self._take(r"\+\+"):  # Scryfall's short form
            self.output.append(Term("unique", ":", "prints", start, self.at))
            return None
        if stats := self._take(_STATS):
            return self._counted(Term("stats", ":", stats[0], start, self.at, is_sigil=True))
        if sigil := self._take(_SIGIL):
            return self._values(Term(SIGILS[sigil[0]], ":", "", start, self.at, is_sigil=True))
        if key := self._take(_KEY):
            self._take(_SPACE_BEFORE_VALUE)
            return self._values(Term(self._key_name(key), key[2], "", start, self.at))
        return self._name()

    def _nested(self, read: Callable[[], Node | None], start: int) -> Node | None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self._fail(f"The query is nested too deeply; the limit is {MAX_DEPTH} levels.", start)
        node = read()
        self.depth -= 1
        return node

    def _key_name(self, key: re.Match[str]) -> str:
        spelling = key[1].lower()
        if why := refusals.reason("", spelling):
            self._fail(f"{spelling}: cannot be answered: {why}.", *key.span(1))
        if spelling == "ability":
            self._fail("ability takes its terms in brackets: ability(trigger:dies does:draw).", *key.span(1))
        if spelling not in SPELLINGS:
            hint = did_you_mean(spelling, [*SPELLINGS, "ability"], "If it is part of a name, use quotes.")
            self._fail(f"There is no key '{spelling}'.{hint}", *key.span(1))
        name = SPELLINGS[spelling]
        if key[2] not in (":", "=", "!=", "/=") and KEYS[name].takes != "ordered":
            self._fail(
                f"{spelling} cannot be compared with {key[2]}. Did you mean {spelling}:?", *key.span(2)
            )
        return name

    def _name(self) -> Node | None:
        if found := self._peek(r"[)|&]|(?:and|or)(?=[ ()]|$)|-|$"):
            where = f"before {found[0]}" if found[0] not in ("", "-") else "here"
            self._fail(f"A term is missing {where}.", *found.span())
        if found := self._peek(rf"(?:{_COMPARISON}|:)"):
            self._fail("A comparison needs a key before it, as in mv>=3.", *found.span())
        start = self.at
        key = "exact_name" if self._take("!") else "name"
        return self._value(Term(key, ":", "", start, self.at), is_bare=True)

    def _values(self, lead: Term) -> Node | None:
        """`lead` is the key or sigil, which holds for each value: `%u|r`, `*elf,druid`, `%!u`."""
        comma = KEYS[lead.key].comma
        same_key = rf"(?=[^ ])(?!{_OWN_TERM})"
        either = [
            rf"\|{same_key}",
            *[";"] * (comma is not None or lead.key == "mana"),
            *[","] * (comma == "or"),
        ]
        both = [rf"&{same_key}", *[","] * (comma == "and")]

        def value() -> Node | None:
            nonlocal lead
            is_negated = bool(self._take(r"!(?=[^ =)])"))
            may_compare = KEYS[lead.key].takes == "ordered" and (self.at > lead.end or lead.operator == ":")
            if may_compare and (comparison := self._take(_COMPARISON)):
                lead = replace(lead, operator=comparison[0])
                self._take(_SPACE_BEFORE_VALUE)
            node = self._value(lead)
            return Not(node) if node and is_negated else node

        def all_values() -> Node | None:
            return _one_subtype(self._series(And, value, "|".join(both)))

        return self._series(Or, all_values, "|".join(either))

    def _value(self, lead: Term, is_bare: bool = False) -> Node | None:
        key, start = KEYS[lead.key], self.at
        term = replace(lead, start=start, operator=lead.operator.replace("/=", "!="))
        if key.takes == "text" and self._peek(r"/[^/ ]" if is_bare else "/"):
            found = self._take(r"/((?:[^/\\]|\\.)*)/") or self._fail("This / is never closed.", start)
            term = replace(term, value=found[1], is_regex=True)
        else:
            at_start = key.takes == "text" and bool(self._take(r"\^"))
            stops = ",;" if key.comma and not is_bare else ";" if lead.key == "mana" else ""
            # A "$" at the end is an anchor, not part of the word.
            last = rf"|\$(?![^ ()|&{stops}])" if key.takes == "text" else ""
            word = (
                self._take(_QUOTED)
                or (None if is_bare else self._take(_SINGLE_QUOTED))
                or self._take(rf'((?:\\.|(?![ ()|&"“”{stops}]{last}).)+)')
                or self._no_value(lead)
            )
            at_end = key.takes == "text" and bool(self._take(r"\$"))
            term = replace(term, value=re.sub(r"\\(.)", r"\1", word[1]), at_start=at_start, at_end=at_end)
        if not self._peek(r"[ ()|&]|$" if is_bare or not key.comma else r"[ ()|&,;]|$") and not (
            lead.key == "mana" and self._peek(";")
        ):
            self._fail("A space is missing here, or a quote is out of place.", self.at)
        term = replace(term, end=self.at)
        if not term.value.strip():
            self._fail("There is nothing here to look for.", start, self.at)
        if term.key in OUTPUT_KEYS:
            self.output.append(term)
            return None
        if term.key == "not":
            term = replace(term, key="is", operator=":" if term.operator == "!=" else "!=")
        if term.operator == "!=" and key.takes != "ordered":
            return Not(self._counted(replace(term, operator=":")))
        return self._counted(term)

    def _no_value(self, lead: Term) -> NoReturn:
        if self._peek('["“”]'):
            self._fail("This quote is never closed.", self.at)
        if lead.is_sigil and self._peek(r"\("):
            self._fail(f"A value must follow the sigil. {_NO_LISP}", self.at)
        self._fail(f"A value must follow {self.text[lead.start : self.at]} here.", self.at)

    def _counted(self, term: Term) -> Term:
        self.term_count += 1
        if self.term_count > MAX_TERMS:
            self._fail(f"The query has too many terms; the limit is {MAX_TERMS}.", term.start, term.end)
        return term

    def _peek(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE | re.ASCII).match(self.text, self.at)

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := self._peek(pattern):
            self.at = found.end()
        return found

    def _fail(self, problem: str, start: int, end: int | None = None) -> NoReturn:
        raise QueryError(problem, self.source, start, start + 1 if end is None else end)


def _one_subtype(node: Node | None) -> Node | None:
    """`**^go,n$` asks for one subtype with both ends, not for two subtypes."""
    match node:
        case And(
            (
                Term("subtype", at_start=True, at_end=False) as first,
                Term("subtype", at_start=False, at_end=True) as last,
            )
            | (
                Term("subtype", at_start=False, at_end=True) as last,
                Term("subtype", at_start=True, at_end=False) as first,
            )
        ):
            return replace(first, ending=last.value)
    return node
