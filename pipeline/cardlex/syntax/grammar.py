"""Loads grammar/ and joins it to the tokeniser."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cardlex.common import resources
from cardlex.common.errors import CardlexError
from cardlex.engine import Grammar, Language, Parser, read_grammar
from cardlex.syntax.english import NOUN_FORMS, VERB_FORMS, Inflector
from cardlex.syntax.slots import FIELD_SLOTS, SLOTS, SlotFinder
from cardlex.syntax.tokens import split_words

MAX_WORK = 1_000_000  # see docs/grammar.md, "Limits"

_HOST_LISTS = ("irregular_verb", "irregular_plural", "name_joiner", "not_a_counter_name")


@dataclass(frozen=True)
class OracleGrammar:
    definitions: Grammar
    language: Language
    parser: Parser
    slots: SlotFinder

    def words(self, word_list: str) -> list[str]:
        return list(self.definitions.word_lists[word_list].entries)


def grammar_files(folder: Path | None = None) -> dict[str, str]:
    folder = folder or resources.GRAMMAR_DIR
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".rules", ".words"))
    files = {}
    for path in paths:
        name = "grammar/" + path.relative_to(folder).as_posix()
        try:
            files[name] = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise CardlexError(f"{name}:{line}: this file is not UTF-8") from None
    return files


@cache
def load_grammar(folder: Path | None = None) -> OracleGrammar:
    definitions = read_grammar(grammar_files(folder))
    if missing := [name for name in _HOST_LISTS if name not in definitions.word_lists]:
        raise CardlexError(f"grammar/lexicon lacks the word list [{missing[0]}]")
    verbs, plurals, joiners, not_counters = (definitions.word_lists[name].entries for name in _HOST_LISTS)
    inflect = Inflector(verbs, plurals)
    language = Language(
        starts=("line", "spell_line", "result_line"),
        slots=SLOTS,
        field_slots=FIELD_SLOTS,
        forms=VERB_FORMS + NOUN_FORMS,
        split=split_words,
        inflect=inflect,
        host_lists=_HOST_LISTS,
        landmarks=("'s", "and", "or", "and/or", ":", "—", "would"),
    )
    parser = Parser(definitions, language, MAX_WORK)
    return OracleGrammar(definitions, language, parser, SlotFinder(joiners, not_counters, inflect))
