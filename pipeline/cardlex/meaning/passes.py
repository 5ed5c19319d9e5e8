"""From a face's parsed lines to their meaning: the passes, in order."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cardlex.meaning.bind import bind
from cardlex.meaning.canonical import as_json
from cardlex.meaning.check import check
from cardlex.meaning.draft import Draft, Problem, Scope
from cardlex.meaning.learnt import with_learnt
from cardlex.meaning.lower import abilities
from cardlex.meaning.nesting import nest_sentences
from cardlex.meaning.vocabulary import Vocabulary, load_vocabulary
from cardlex.meaning.zones import find_zones
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.passages import Ability, Passage, read_passages, split_passages
from cardlex.syntax.reader import Reading
from cardlex.syntax.tokens import blank_reminders

PASSES = (bind, nest_sentences, find_zones, check)

MAX_LINKED_PASSAGES = 30  # binding takes cubic time; no real card has half as many

DOES_NOT_PARSE = "it does not parse"
ANOTHER_LINE = "it depends on a line that is not understood"

# Each choice starts with a letter, not with \b, so that the search can skip to the places where one may.
_LINKS = re.compile(
    r"chosen|exiled|noted|circled|sacrificed|instead|the (?:token|discarded|revealed|beheld|tapped)"
    r"|X(?<!\wX)\b"
)
_GOES_ON = re.compile(r"\b(?:[Ii]ts?|[Tt]h(?:at|ose|ey|em|eir|is way)|If you do)\b")


def linked_passages(text: str, is_spell: bool | None) -> list[list[list[str]]]:
    """A face's passages, each by itself, unless one may speak of another: then they are read as one."""
    passages = split_passages(text)
    if not 1 < len(passages) <= MAX_LINKED_PASSAGES:
        return [[lines] for lines in passages]
    later = "\n".join([blank_reminders(line) for lines in passages[1:] for line in lines])
    looks_ahead = _LINKS.search(blank_reminders(passages[0][0]).partition("X")[0])
    is_linked = looks_ahead or _LINKS.search(later) or (is_spell is not False and _GOES_ON.search(later))
    return [passages] if is_linked else [[lines] for lines in passages]


def understand(passages: Sequence[Passage], context: Context, vocabulary: Vocabulary | None = None) -> Draft:
    """The meaning of passages that `linked_passages` put together."""
    return understand_all([(passages, context)], vocabulary)[0]


def understand_all(
    runs: Sequence[tuple[Sequence[Passage], Context]], vocabulary: Vocabulary | None = None
) -> list[Draft]:
    """One pass at a time is faster, because its code stays in the processor's cache."""
    vocabulary = vocabulary or load_vocabulary()
    drafts = [_lowered(passages, context, vocabulary) for passages, context in runs]
    with_mentions = [draft for draft in drafts if draft.mentions]
    for run in PASSES:
        for draft in with_mentions:
            run(draft)
    for draft in drafts:
        if draft.has_failed_line or draft.problems:
            _spread_problems(draft)
    return drafts


def _lowered(passages: Sequence[Passage], context: Context, vocabulary: Vocabulary) -> Draft:
    if context.words:
        vocabulary = with_learnt(vocabulary, context.words)
    draft = Draft(vocabulary, context.is_spell, context.has_x)
    for passage in passages:
        first = len(draft.lines)
        for reading in passage.readings:
            draft.lines.append(reading.text)
            if reading.status == "failed":
                draft.has_failed_line = True
        for ability in passage.abilities:
            abilities.lower(draft, _moved_down(ability, first) if first else ability)
    return draft


def _moved_down(ability: Ability, lines: int) -> Ability:
    modes = [(lines + line, node) for line, node in ability.modes]
    return replace(ability, line=lines + ability.line, header=lines + ability.header, modes=modes)


def _spread_problems(draft: Draft) -> None:
    """An ability is not understood if it lacks a line, or is linked to one that is not understood."""
    if draft.has_failed_line:  # what it refers to may be in that line
        draft.problems = [each._replace(is_mistake=False) for each in draft.problems]
        for number, (ability, _) in enumerate(draft.abilities):
            if not ability.is_complete:
                draft.report(ability.node, ANOTHER_LINE, Scope(number, ability.line), is_mistake=False)
    for each in draft.mentions if draft.problems else ():
        if (
            each.antecedent
            and not draft.problem_with(each.scope.ability)
            and draft.problem_with(each.entity.scope.ability)
        ):
            draft.report(each.node, ANOTHER_LINE, each.scope, is_mistake=False)


def line_problems(draft: Draft) -> dict[int, Problem]:
    """The first problem of each line that has one, or whose ability has."""
    found: dict[int, Problem] = {}
    for problem in sorted(
        draft.problems, key=lambda each: (not each.is_mistake, each.reason == ANOTHER_LINE)
    ):
        found.setdefault(problem.line, problem)
    for problem in draft.problems:
        ability = draft.abilities[problem.ability][0]
        for line in (ability.line, *(line for line, _ in ability.modes)):
            found.setdefault(line, Problem(problem.ability, line, 0, 0, ANOTHER_LINE, is_mistake=False))
    return found


class Line(NamedTuple):
    reading: Reading
    meanings: list[str]  # as JSON, one for each ability that starts on the line; none unless it is understood
    problem: Problem | None

    @property
    def meaning(self) -> str | None:
        """That of its ability or, for "Flying, haste", an array of them."""
        return f"[{','.join(self.meanings)}]" if len(self.meanings) > 1 else next(iter(self.meanings), None)

    @property
    def is_understood(self) -> bool | None:
        return None if self.reading.status == "reminder" else not self.reading.stop and not self.problem

    @property
    def reason(self) -> str | None:
        return DOES_NOT_PARSE if self.reading.stop else self.problem.reason if self.problem else None


def understand_text(grammar: OracleGrammar, text: str, context: Context) -> list[Line]:
    """Each line of a face's text that is not blank, as a build would read it."""
    found = []
    for run in linked_passages(text, context.is_spell):
        passages = read_passages(grammar, [(lines, context) for lines in run])
        found += understood_lines(passages, understand(passages, context, load_vocabulary(grammar.folder)))
    return found


def understood_lines(passages: Sequence[Passage], draft: Draft) -> list[Line]:
    problems = line_problems(draft)
    lines = [
        Line(each, [], problems.get(at)) for at, each in enumerate(r for p in passages for r in p.readings)
    ]
    for ability, term in draft.abilities:
        if ability.line not in problems:
            lines[ability.line].meanings.append(as_json(draft, term))
    return lines
