"""Printing what a run learnt, for `cardlex learnt`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from cardlex.cli.options import Format
from cardlex.cli.rows import print_rows
from cardlex.common.database import open_database, require_meanings
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log, printable
from cardlex.meaning.definitions import STANDING_IN
from cardlex.meaning.learnt import declarations
from cardlex.meaning.vocabulary import load_vocabulary, read_entry
from cardlex.syntax.english import VERB_FORMS
from cardlex.syntax.grammar import OracleGrammar, load_grammar
from cardlex.syntax.learnt import LearntWord

_COLUMNS = ("word", "sort", "argument", "card_name", "cards", "declared_in", "definition")
_WORDS = f"""
    select {", ".join(_COLUMNS)}, entries
    from learnt
    where list_contains($words::varchar[], lower(word))
        or (len($words::varchar[]) = 0 and ($subtypes or sort != 'subtype'))
"""
_MEANING_FILES = {
    "verbs": "verbs_keyword_actions",
    "linking_keywords": "verbs_keyword_actions",
    "references": "roles",
}


class _Line(NamedTuple):
    file: str
    section: str
    line: str


def print_learnt(
    data_dir: Path, words: list[str], output: Format, *, with_subtypes: bool, as_lines: bool
) -> None:
    words = [each.lower() for each in words]
    with open_database(data_dir) as connection:
        require_meanings(connection)
        rows = connection.execute(_WORDS, {"words": words, "subtypes": with_subtypes}).fetchall()
    if missing := set(words) - {row[0].lower() for row in rows}:
        raise CardlexError(f"The last run did not learn {min(missing)!r}.")
    if not rows:
        log("The last run had no keyword to learn.")
    if not as_lines:
        print_rows(_COLUMNS, [row[:-1] for row in rows], output)
        return
    grammar = load_grammar()
    lines = {
        each: None
        for word, sort, *_, definition, entries in rows
        for each in _lines(grammar, word, sort, definition, entries)
    }
    ordered = sorted(lines, key=lambda each: each[:2])
    if output is not Format.TABLE:
        print_rows(_Line._fields, ordered, output)
        return
    for file, in_file in groupby(ordered, key=lambda each: each.file):
        print(f"# {file}")
        for section, in_section in groupby(in_file, key=lambda each: each.section):
            print(printable("\n".join([f"[{section}]", *(each.line for each in in_section), ""])))


def _lines(
    grammar: OracleGrammar, name: str, sort: str, definition: str | None, entries: str | None
) -> Iterator[_Line]:
    """Without what the grammar has gained since the run, for nothing may stand in it twice."""

    def entry(word_list: str, words: str, value: str) -> Iterator[_Line]:
        known = grammar.definitions.word_lists[word_list]
        if words not in known.entries:
            yield _Line(known.place.file, word_list, words if words == value else f"{words} => {value}")

    if entries is None:
        yield from entry("known_subtype", name, name)
        return
    word = LearntWord.from_json(entries)
    for each in word.entries:
        yield from entry(each.word_list, each.words, each.value)
        verb = each.words.partition(" ")[0]
        regular = " ".join("|".join(grammar.language.inflect(verb, form)) for form in VERB_FORMS)
        if each.forms not in ("", regular):
            yield from entry("irregular_verb", verb, each.forms)
    for section, line in declarations(word):
        if read_entry(line).name not in load_vocabulary()[section]:
            yield _Line(f"grammar/meaning/{_MEANING_FILES.get(section, 'qualities')}.txt", section, line)
    if sort == "keyword action" or (definition and sort == "keyword ability"):
        file = f"grammar/definitions/{'actions' if sort == 'keyword action' else 'abilities'}.txt"
        heading = f"{name} <quality>" if "<quality>" in (definition or "") else name
        yield _Line(file, STANDING_IN, f"{heading}: {definition or ''}".strip().replace("\n", "\n    "))
