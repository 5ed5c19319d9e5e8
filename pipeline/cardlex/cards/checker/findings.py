"""What there is to say about a file of cards, and where."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from cardlex.cards.checker.lines import Judgement, judge
from cardlex.cards.checker.slips import order_message, reordered
from cardlex.cards.checker.whole_card import misfits
from cardlex.cards.files.cards import Card, CardFile, Face, Line, Place
from cardlex.cards.files.contexts import context_of, learnt_from
from cardlex.cards.files.type_lines import card_types, supertypes
from cardlex.common.spelling import near_spellings
from cardlex.meaning.passes import ANOTHER_LINE, understand_text
from cardlex.syntax import mana
from cardlex.syntax.context import NO_CONTEXT, Context
from cardlex.syntax.diagnosis import Stop
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.passages import split_passages

_EXPECTED_SHOWN = 8  # of each sort


class Verdict(StrEnum):
    """A line that is fine has no finding."""

    MISTAKE = "mistake"
    RETIRED = "retired wording"
    BEYOND = "beyond our grammar"
    MALFORMED = "malformed"


@dataclass(frozen=True)
class Finding:
    place: Place
    verdict: Verdict
    message: str
    card_name: str = ""
    end_column: int | None = None  # just after the words meant; None for the rest of the line
    edit: tuple[int, int, str] | None = None  # the repair: from and to which offsets of the line, and what

    def __str__(self) -> str:
        return f"{self.place}: {self.verdict}: {self.message}"


def check_cards(file: CardFile, known: Context = NO_CONTEXT) -> list[Finding]:
    """The findings, in the order of the file's lines. `known` has the words that a build has learnt."""
    findings = [Finding(each.place, Verdict.MALFORMED, each.message, each.name) for each in file.problems]
    learnt = learnt_from(file, known)
    for card in file.cards:
        for face in card.faces:
            findings += _check_frame(card, face)
            judged = list(judge_face(face, learnt))
            for line, judgement in judged:
                findings += _check_line(card, line, judgement)
            findings += _check_meaning(card, face, judged, context_of(face, learnt))
    files = {name: at for at, name in enumerate(dict.fromkeys(each.place.file for each in findings))}
    return sorted(findings, key=lambda each: (files[each.place.file], each.place))


def judge_face(face: Face, learnt: Context) -> Iterator[tuple[Line, Judgement]]:
    context = context_of(face, learnt)
    lines = iter(face.rules)
    for passage in split_passages(face.text):
        for at, text in enumerate(passage):
            # Only a row of a table reads differently for what stands above it.
            above = [each for each in passage[:at] if " | " not in each] if " | " in text else []
            yield next(lines), judge(text, context, above[-1] if above else "")


def _finding(
    card: Card,
    line: Line,
    span: tuple[int, int],
    verdict: Verdict,
    message: str,
    edit: tuple[int, int, str] | None = None,
) -> Finding:
    start, end = line.source_span(*span)
    edit = edit and (*line.source_span(*edit[:2]), edit[2])
    return Finding(line.place._replace(column=start + 1), verdict, message, card.name, end + 1, edit)


def _check_line(card: Card, line: Line, judgement: Judgement) -> Iterator[Finding]:
    for repair in judgement.repairs:
        verdict = Verdict.RETIRED if repair.is_retired else Verdict.MISTAKE
        rest_of_word = re.compile(r"[\w']*").match(line.text, repair.end)
        span = (repair.at, rest_of_word.end() if rest_of_word else repair.end)
        yield _finding(card, line, span, verdict, repair.message, (repair.start, repair.end, repair.text))
    for start, end in judgement.retired:
        yield _finding(
            card, line, (start, end), Verdict.RETIRED, f'Oracle no longer says "{line.text[start:end]}"'
        )
    if stop := judgement.stop:
        yield _finding(card, line, (stop.offset, stop.offset + len(stop.word)), Verdict.BEYOND, explain(stop))


def _check_meaning(
    card: Card, face: Face, judged: list[tuple[Line, Judgement]], context: Context
) -> Iterator[Finding]:
    """What is wrong with the text even once its wording is repaired."""
    text = "\n".join(judgement.repaired for _, judgement in judged)
    understood = understand_text(load_grammar(), text, context)
    is_well_worded = not any(judgement.repairs for _, judgement in judged)
    for misfit in misfits(card, face, understood) if is_well_worded else ():
        line = judged[misfit.line][0]
        start = line.text.find(misfit.words) if misfit.words else -1
        span = (start, start + len(misfit.words)) if start >= 0 else (0, len(line.text))
        yield _finding(card, line, span, Verdict.MISTAKE, misfit.message)
    for (line, judgement), meant in zip(judged, understood, strict=False):
        problem = meant.problem
        if problem and not judgement.stop and problem.reason != ANOTHER_LINE:
            words = judgement.repaired[problem.start : problem.end]
            start = line.text.find(words) if judgement.repairs else problem.start
            span = (start, start + len(words)) if start >= 0 else (0, len(line.text))
            verdict = Verdict.MISTAKE if problem.is_mistake else Verdict.BEYOND
            yield _finding(card, line, span, verdict, problem.message(words))


def explain(stop: Stop) -> str:
    """Why the parse stopped, and what would have let it go on: some words, and some kinds of phrase."""
    words = [name for name in stop.expected if name.startswith('"')]
    phrases = [name.replace("_", " ") for name in stop.expected if not name.startswith('"')]
    shown = words[:_EXPECTED_SHOWN] + phrases[:_EXPECTED_SHOWN]
    more = len(stop.expected) - len(shown)
    return f"{stop.cause}; expected {', '.join(shown)}" + (f" or {more} more" if more else "")


def _check_frame(card: Card, face: Face) -> Iterator[Finding]:
    """The cost, type line and numbers, which the grammar does not read."""

    def finding(part: str, word: str, verdict: Verdict, message: str, repair: str = "") -> Finding:
        line = face.written.get(part, Line(""))
        start = line.text.rfind(word) if word else -1
        span = (start, start + len(word)) if start >= 0 else (0, len(line.text))
        return _finding(
            card, line, span, verdict, message, (*span, repair) if repair and start >= 0 else None
        )

    for symbol in dict.fromkeys(mana.symbols(face.mana_cost)):
        if not mana.is_mana(symbol):
            yield finding("cost", symbol, Verdict.BEYOND, f"unknown symbol {{{symbol}}}; expected mana")
    if right := reordered(face.mana_cost):
        yield finding("cost", face.mana_cost, Verdict.MISTAKE, order_message(face.mana_cost, right), right)
    for word in face.type_line.types:
        if word == "Tribal":
            yield finding("type", word, Verdict.RETIRED, '"Tribal" should be "Kindred"', "Kindred")
        elif word not in card_types():
            if near := near_spellings(word, card_types() | supertypes()):
                yield finding("type", word, Verdict.MISTAKE, f'"{word}" should be "{near[0]}"', near[0])
            else:
                yield finding("type", word, Verdict.BEYOND, f"unknown word '{word}'; expected a card type")
    if "Creature" in face.type_line and not (face.power and face.toughness):
        yield finding(
            "type", "", Verdict.MALFORMED, f'"{face.name}" is a creature without power and toughness'
        )
    # The back of a transforming planeswalker has no loyalty of its own.
    if "Planeswalker" in face.type_line and not face.loyalty and face is card.faces[0]:
        yield finding("type", "", Verdict.MALFORMED, f'"{face.name}" is a planeswalker without loyalty')
