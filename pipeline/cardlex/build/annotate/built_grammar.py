"""The grammar behind the stage's output: a key for it, and a record to compare a later edit with."""

from pathlib import Path

import msgspec

from cardlex.build.annotate import code_key
from cardlex.common.fingerprint import fingerprint
from cardlex.engine import Atom, Outline
from cardlex.syntax.grammar import OracleGrammar, load_grammar

_NAME = "grammar.json"


class BuiltGrammar(msgspec.Struct):
    code: str  # with other code or another grammar/meaning/, the same rules may read any line differently
    outline: Outline
    host_lists: dict[str, dict[str, Atom]]

    @classmethod
    def of(cls, grammar: OracleGrammar) -> "BuiltGrammar":
        code = fingerprint(code_key(), *sorted(grammar.folder.glob("meaning/*.txt")))
        return cls(code, grammar.parser.outline, grammar.host_lists())

    def write(self, out_dir: Path) -> None:
        (out_dir / _NAME).write_bytes(msgspec.json.encode(self))

    @classmethod
    def read(cls, out_dir: Path) -> "BuiltGrammar | None":
        try:
            return msgspec.json.decode((out_dir / _NAME).read_bytes(), type=cls)
        except (OSError, msgspec.DecodeError):  # an earlier cardlex wrote none
            return None


def grammar_key() -> str:
    """Changes with the linked grammar, and when a rule moves, since `grammar_rules` says where each is."""
    grammar = load_grammar()
    rules, word_lists = grammar.definitions.rules, grammar.definitions.word_lists
    places = [(name, rule.place, len(rule.alternatives)) for name, rule in rules.items()]
    places += [(name, words.place, len(words.entries)) for name, words in word_lists.items()]
    return fingerprint(grammar.fingerprint, repr(places))
