"""The wordings of an ability, likeliest first. None of them has been read back."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from cardlex.engine.backwards.counting import Retracer
from cardlex.engine.backwards.derivations import Word, Wordings, any_of, joined
from cardlex.engine.backwards.generator import Generator
from cardlex.engine.backwards.reversal import Reversal
from cardlex.engine.backwards.sketches import Sketch, listed, said
from cardlex.engine.backwards.weights import Weights
from cardlex.engine.linking import Linker, Production
from cardlex.meaning import model as m
from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.meaning.writing import sketch
from cardlex.meaning.writing.naming import Naming
from cardlex.meaning.writing.sketch.telling import LAST_RESORT, Telling
from cardlex.meaning.writing.spelling import spelled
from cardlex.meaning.writing.style import OracleStyle
from cardlex.syntax.grammar import OracleGrammar, load_grammar

WEIGHTS = Path(__file__).with_name("weights.json")
MAX_WORK = 300_000  # productions tried for one ability; see docs/writing.md, "Limits"

_USUAL_MARGIN = 2.9  # under LESS_USUAL
_STATS = ("power", "toughness")
_FIELD_SLOTS = {"stats": _STATS, "boost": _STATS, "own_name": (), "own_plural_name": ()}
_NEW_LINE = Wordings(0.0, words=(Word("\n", ""),))


def _is_written(production: Production, words: list[str]) -> bool:
    """Retired wording is only read, and spelling.py decides on contractions."""
    is_contraction = production.is_group and words in (["'s"], ["'re"])
    return not is_contraction and not production.source.place.file.endswith("retired.rules")


class Phraser:
    def __init__(self, grammar: OracleGrammar) -> None:
        self.grammar = grammar
        linker = Linker(grammar.definitions, grammar.language)
        self.rules = Reversal(linker, _is_written, _FIELD_SLOTS, asked_words=["then", "—"])
        self.retracer = Retracer(self.rules)
        weights = Weights(WEIGHTS.read_text(encoding="utf-8"))
        self.style = OracleStyle(weights, grammar)
        self._generator = Generator(self.rules, self.style, sketch.STAND_INS, MAX_WORK)

    def wordings(
        self, abilities: Sequence[m.Ability], naming: Naming, only_usual: bool = False
    ) -> Iterator[tuple[float, str]]:
        """Of one ability, or of a line of keywords, each with its cost. Raises WorkLimitError."""
        self._generator.begin(_USUAL_MARGIN if only_usual else math.inf)
        vocabulary = load_vocabulary(self.grammar.folder)
        tellings = [Telling(vocabulary, self.style, self.rules.features, each) for each in abilities]
        for telling, each in zip(tellings, abilities, strict=True):
            sketch.note_recalls(telling, each, naming.noun)
        lines = (
            [self._head(tellings, abilities)]
            if _has_a_head(abilities[0])
            else self._mode_keyword(abilities[0])
        )
        for mode in abilities[0].modes:
            lines.append(self._line("line", said("ability", *sketch.ability(tellings[0], mode))))
        if all(lines) and lines:
            whole = joined([each for line in lines if line for each in (_NEW_LINE, line)][1:])
            for cost, words in whole:
                runs = groupby(words, lambda word: word.text == "\n")
                text = "\n".join(spelled(tuple(run)) for is_break, run in runs if not is_break)
                yield cost, naming.put_in(_with_brackets(text, abilities[0].cleaved))

    def _line(self, start: str, *parts: Any) -> Wordings | None:
        return self._generator.wordings(start, Sketch("line", *parts))

    def _head(self, tellings: list[Telling], abilities: Sequence[m.Ability]) -> Wordings | None:
        """The line above any modes, with the level from which it works."""
        first = abilities[0]
        own = [sketch.ability(telling, each) for telling, each in zip(tellings, abilities, strict=True)]
        if first.tickets is not None:
            return self._gated(own, said("tickets", first.tickets))
        line = listed("ability", own, is_ordered=True)
        plain = self._line("spell_line" if type(first) is m.Spell else "line", line)
        found = [plain] if first.level is None else self._levelled(first.level, own, plain)
        choices = [each for each in found if each]
        return any_of(choices) if choices else None

    def _gated(self, abilities: list[list[Sketch]], gate: Any) -> Wordings | None:
        gated = [*abilities[0]] * (len(abilities) == 1) + [
            Sketch("line", listed("ability", abilities, is_ordered=True))
        ]
        return self._line("line", said("ability", *(each.plus(gate) for each in gated)))

    def _levelled(
        self, level: m.Range, own: list[list[Sketch]], plain: Wordings | None
    ) -> list[Wordings | None]:
        """A station's "8+ | ...", or a line below a leveler's "LEVEL 2-4"."""
        if type(level.min) is not int:
            return []
        bounds = [said("min", level.min), *([said("max", level.max)] if type(level.max) is int else [])]
        band = self._line("line", said("ability", Sketch("level_band", *bounds)))
        below = band and plain and joined([band, _NEW_LINE, plain], LAST_RESORT)
        return [below, None if level.max else self._gated(own, said("min_level", level.min))]

    def _mode_keyword(self, ability: m.Ability) -> list[Wordings | None]:
        """Modes with no instruction above them stand below a keyword."""
        found = [
            self._line("line", said("ability", Sketch("keyword", said("name", name))))
            for name in _MODE_KEYWORDS
        ]
        return [any_of([each for each in found if each])] if ability.modes else []


_MODE_KEYWORDS = ("spree", "tiered")


def _with_brackets(text: str, cleaved: Sequence[str]) -> str:
    """Around the words that cleave removes."""
    at = 0
    for words in cleaved:
        if found := re.compile(rf"(?<!\w){re.escape(words)}(?!\w)").search(text, at):
            text, at = f"{text[: found.start()]}[{words}]{text[found.end() :]}", found.end()
    return text


def _has_a_head(ability: m.Ability) -> bool:
    return type(ability) not in (m.Spell, m.Static) or bool(ability.effect or ability.limits)


@cache
def load_phraser(grammar_dir: Path | None = None) -> Phraser:
    return Phraser(load_grammar(grammar_dir) if grammar_dir else load_grammar())
