"""Reads grammar files (rules) and word-list files into plain data."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cardlex.common.errors import CardlexError

Atom = str | int | bool


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class GrammarError(CardlexError):
    def __init__(self, place: Place, message: str) -> None:
        super().__init__(f"{place}: {message}")


class Term(NamedTuple):
    """Something that matches words: a "literal", a rule's name, an @slot or a (group)."""

    kind: Literal["literal", "name", "slot", "group"]
    text: str
    arguments: tuple["Term", ...] = ()
    alternatives: tuple["Alternative", ...] = ()


class Item(NamedTuple):
    term: Term | None  # None for `label=constant`
    label: str | None = None
    mark: str = ""  # ? * + after the term, or ! & before it
    constant: Atom | None = None


class Alternative(NamedTuple):
    place: Place
    items: tuple[Item, ...]
    node: str | None  # -> node
    atom: Atom | None  # => atom
    penalty: int  # one for each %rare
    only_form: str = ""  # %form


@dataclass
class Rule:
    place: Place
    parameters: tuple[str, ...]
    alternatives: list[Alternative]


@dataclass
class WordList:
    place: Place
    entries: dict[str, Atom] = field(default_factory=dict)


@dataclass
class Grammar:
    rules: dict[str, Rule] = field(default_factory=dict)
    word_lists: dict[str, WordList] = field(default_factory=dict)

    def claim(self, name: str, place: Place) -> None:
        if earlier := self.rules.get(name) or self.word_lists.get(name):
            raise GrammarError(place, f"'{name}' is already defined at {earlier.place}")


def read_grammar(files: Mapping[str, str]) -> Grammar:
    """Read file name -> content. Files that end in .words hold word lists, the others rules."""
    grammar = Grammar()
    extensions = []
    for file, text in files.items():
        if file.endswith(".words"):
            _read_word_lists(file, text, grammar)
            continue
        for name, rule, extends in _RuleReader(file, text).rules():
            if extends:
                extensions.append((name, rule))
            else:
                grammar.claim(name, rule.place)
                grammar.rules[name] = rule
    for name, extension in extensions:
        if name not in grammar.rules:
            raise GrammarError(extension.place, f"unknown rule '{name}' (a new rule starts with '=')")
        if grammar.rules[name].parameters != extension.parameters:
            raise GrammarError(
                extension.place, f"'{name}' has other parameters at {grammar.rules[name].place}"
            )
        grammar.rules[name].alternatives += extension.alternatives
    return grammar


def _atom(text: str) -> Atom:
    if re.fullmatch(r"-?\d+", text):
        return int(text)
    return True if text == "true" else text.strip('"')


def _read_word_lists(file: str, text: str, grammar: Grammar) -> None:
    current = None
    for number, raw in enumerate(text.splitlines(), 1):
        line, place = raw.partition("#")[0].strip(), Place(file, number)
        if header := re.fullmatch(r"\[(\w+)\]", line):
            current = grammar.word_lists.get(header[1])
            if current is None or current.place.file != file:  # within a file, a list may be taken up again
                grammar.claim(header[1], place)
                current = grammar.word_lists[header[1]] = WordList(place)
            continue
        for entry in filter(str.strip, line.split(",")):
            words, arrow, value = (part.strip() for part in entry.partition("=>"))
            if current is None or not words or words.startswith("[") or (arrow and not value):
                raise GrammarError(place, "expected a [list_name], or `words` or `words => value` below one")
            if words in current.entries:
                raise GrammarError(place, f"'{words}' is already in this list")
            current.entries[words] = _atom(value) if arrow else words


_LEXEME = re.compile(r'#.*|"[^"]+"|->|=>|%\w+|-?\d+|@?[A-Za-z_]\w*|\S')
_RULE_START, _END = "the next rule", "the end of the file"


class _RuleReader:
    def __init__(self, file: str, text: str) -> None:
        self.lexemes: list[tuple[str, Place]] = []
        place = Place(file, 1)
        for number, line in enumerate(text.splitlines(), 1):
            if lexemes := [each for each in _LEXEME.findall(line) if each[0] != "#"]:
                place = Place(file, number)
                if not line[0].isspace():  # only a rule's name stands in the first column
                    self.lexemes.append((_RULE_START, self.lexemes[-1][1] if self.lexemes else place))
                self.lexemes += [(lexeme, place) for lexeme in lexemes]
        self.lexemes += [(_END, place)] * 2
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        return self.lexemes[self.at + ahead][0]

    def accept(self, *lexemes: str) -> str:
        if (found := self.lexemes[self.at][0]) not in lexemes:
            return ""
        self.at += 1
        return found

    def expect(self, pattern: str, what: str) -> str:
        lexeme, place = self.lexemes[self.at]
        if not re.fullmatch(pattern, lexeme):
            found = lexeme if lexeme in (_RULE_START, _END) else f"'{lexeme}'"
            raise GrammarError(place, f"expected {what}, found {found}")
        self.at += 1
        return lexeme

    def name(self, what: str) -> str:
        return self.expect(r"[A-Za-z_]\w*", what)

    def constant(self) -> Atom:
        return _atom(self.expect(r'-?\w+|".+"', "a value"))

    def rules(self) -> Iterator[tuple[str, Rule, bool]]:
        while self.peek() != _END:
            self.expect(_RULE_START, "'/' or a rule's name in the first column")
            place = self.lexemes[self.at][1]
            name = self.name("a rule's name")
            parameters = tuple(argument.text for argument in self.arguments())
            extends = self.expect("[=/]", "'=', or '/' to add to a rule") == "/"
            yield name, Rule(place, parameters, self.alternatives()), extends

    def alternatives(self) -> list[Alternative]:
        found = [self.alternative()]
        while self.accept("/"):
            found.append(self.alternative())
        return found

    def alternative(self) -> Alternative:
        place = self.lexemes[self.at - 1][1]
        items, marks = [], []
        while self.peek() not in ("/", ")", "->", "=>", _RULE_START, _END):
            if self.peek().startswith("%"):
                marks.append(self.expect(r"%\w+", "%rare, %empty or a %form")[1:])
            else:
                items.append(self.item())
        node = self.name("a node's type") if self.accept("->") else None
        atom = self.constant() if not node and self.accept("=>") else None
        if not items and "empty" not in marks:
            raise GrammarError(place, "an alternative is empty; write %empty if that is meant")
        form = "".join(mark for mark in marks if mark not in ("rare", "empty"))
        return Alternative(place, tuple(items), node, atom, marks.count("rare"), form)

    def item(self) -> Item:
        if mark := self.accept("!", "&"):
            return Item(self.term(), mark=mark)
        label = None
        if self.peek(1) in (":", "="):
            label = self.name("a label")
            if self.accept(":", "=") == "=":
                return Item(None, label, constant=self.constant())
        return Item(self.term(), label, self.accept("?", "*", "+"))

    def term(self) -> Term:
        if self.accept("("):
            alternatives = self.alternatives()
            self.expect(r"\)", "')'")
            return Term("group", "", alternatives=tuple(alternatives))
        lexeme = self.expect(r'".*\S.*"|@?[A-Za-z_]\w*', 'a "word", a rule, an @slot or a (group)')
        if lexeme.startswith('"'):
            return Term("literal", lexeme[1:-1], self.arguments())
        return Term("slot" if lexeme.startswith("@") else "name", lexeme.lstrip("@"), self.arguments())

    def arguments(self) -> tuple[Term, ...]:
        if not self.accept("<"):
            return ()
        found = [self.term()]
        while self.accept(","):
            found.append(self.term())
        self.expect(">", "'>'")
        return tuple(found)
