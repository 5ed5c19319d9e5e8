"""Loads grammar/ and joins it to the tokeniser."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from cardlex.common import resources
from cardlex.common.errors import CardlexError
from cardlex.common.fingerprint import fingerprint
from cardlex.engine import Atom, Grammar, Language, Parser, read_grammar
from cardlex.syntax.english import NOUN_FORMS, VERB_FORMS, Inflector
from cardlex.syntax.slots import FIELD_SLOTS, SLOTS, SlotFinder
from cardlex.syntax.tokens import split_words

MAX_WORK = 1_000_000  # see docs/grammar.md, "Limits"

_SUFFIXES = (".rules", ".words")
_HOST_LISTS = ("irregular_verb", "irregular_plural", "name_joiner", "not_a_counter_name")


@dataclass(frozen=True)
class OracleGrammar:
    folder: Path
    definitions: Grammar
    language: Language
    parser: Parser
    slots: SlotFinder

    def words(self, word_list: str) -> list[str]:
        return list(self.definitions.word_lists[word_list].entries)

    def host_lists(self) -> dict[str, dict[str, Atom]]:
        """The word lists that decide what fills a slot, and so bear on a parse outside any rule."""
        return {name: self.definitions.word_lists[name].entries for name in (*_HOST_LISTS, "known_subtype")}

    @cached_property
    def fingerprint(self) -> str:
        """The same for two grammars that differ only in their comments and layout."""
        word_lists = sorted((name, words.entries) for name, words in self.definitions.word_lists.items())
        others = [path for path in _paths(self.folder) if path.suffix not in _SUFFIXES]
        names = [path.relative_to(self.folder).as_posix() for path in others]
        return fingerprint(self.parser.exact_form(), repr(word_lists), repr(names), *others)


def _paths(folder: Path) -> list[Path]:
    """Without hidden files, such as an editor keeps beside one that is open."""
    return sorted(path for path in folder.rglob("[!.]*") if path.is_file())


def grammar_files(folder: Path | None = None) -> dict[str, str]:
    folder = folder or resources.GRAMMAR_DIR
    paths = [path for path in _paths(folder) if path.suffix in _SUFFIXES]
    if not paths:
        raise CardlexError(f"{folder} is not a folder with .rules and .words files in it.")
    files = {}
    for path in paths:
        name = "grammar/" + path.relative_to(folder).as_posix()
        try:
            files[name] = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise CardlexError(f"{name}:{line}: this file is not UTF-8") from None
        except OSError as error:
            raise CardlexError(f"{path}: {error.strerror}") from None
    return files


@cache
def load_grammar(folder: Path | None = None) -> OracleGrammar:
    folder = folder or resources.GRAMMAR_DIR
    definitions = read_grammar(grammar_files(folder))
    if missing := [name for name in (*_HOST_LISTS, "known_subtype") if name not in definitions.word_lists]:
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
        host_lists=(*_HOST_LISTS, "strong_verb", "keyword_in_rules"),
        landmarks=("'s", "and", "or", "and/or", "—"),
    )
    parser = Parser(definitions, language, MAX_WORK)
    return OracleGrammar(folder, definitions, language, parser, SlotFinder(joiners, not_counters, inflect))
