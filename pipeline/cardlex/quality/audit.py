"""Measures the grammar on a corpus: its size, how strict it is, and which of its rules earn their place."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import duckdb

from cardlex.common.terminal import progress
from cardlex.engine.notation import Place
from cardlex.meaning.writing.wordings import load_phraser
from cardlex.quality.corpus import Run, learn_again, read_faces
from cardlex.quality.deletion import deletions
from cardlex.quality.garbling import garbling_rates
from cardlex.quality.round_trip import round_trips
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import OracleGrammar, grammar_files, load_grammar

_FEWER_TO_WRITE = 5  # writing a line takes as long as reading thirty
_FEWER_TO_DELETE_FROM = 5  # each line is read again for each of its fields


class Finding(NamedTuple):
    section: str
    item: str
    lines: int | None = None
    out_of: int | None = None
    percent: float | None = None


class _Survey(NamedTuple):
    runs: list[Run]  # distinct
    parsed: list[tuple[str, Context]]  # distinct
    statuses: Counter[tuple[bool, str]]  # lines by is_tournament and status
    rules: Counter[str]  # by distinct lines
    alternatives: Counter[Place]


def audit(connection: duckdb.DuckDBPyConnection, sample_size: int, seed: int, details: bool) -> list[Finding]:
    grammar = load_grammar()
    survey = _survey(grammar, connection)
    sample = random.Random(seed).sample(
        survey.parsed, min(sample_size or len(survey.parsed), len(survey.parsed))
    )
    findings = [*_size(grammar), *_coverage(survey.statuses)]
    rates = garbling_rates(grammar, sample, seed)
    for rate in rates:
        percent = round(100 * len(rate.accepted) / rate.tried, 3) if rate.tried else None
        findings.append(Finding("still parsed", rate.way, len(rate.accepted), rate.tried, percent))
    findings += _deleted(
        grammar, sample[: len(sample) // _FEWER_TO_DELETE_FROM + 1 if sample_size else None], details
    )
    runs = random.Random(seed).sample(survey.runs, len(survey.runs))
    findings += _written(runs, sample_size // _FEWER_TO_WRITE + 1 if sample_size else None, details)
    findings += _rare(grammar, survey, details)
    if details:
        findings += [Finding(f"parsed with {rate.way}", line) for rate in rates for line in rate.accepted]
    return findings


def _survey(grammar: OracleGrammar, connection: duckdb.DuckDBPyConnection) -> _Survey:
    faces = list(read_faces(connection, learn_again(connection, grammar), "not faces.is_custom"))
    survey = _Survey([], [], Counter(), Counter(), Counter())
    statuses: dict[Run, list[str]] = {}
    seen: set[str] = set()
    with progress("audit") as report:
        for done, face in enumerate(faces):
            report(done, len(faces))
            for run in face.runs:
                if run not in statuses:
                    survey.runs.append(run)
                    lines = run.read(grammar)
                    statuses[run] = [line.reading.status for line in lines]
                    statuses[run] += ["understood" for line in lines if line.is_understood]
                    for reading, _, _ in lines:
                        if reading.tree and reading.text not in seen:
                            seen.add(reading.text)
                            survey.parsed.append((reading.text, run.context))
                            uses = reading.uses
                            survey.rules.update({use.rule for use in uses})
                            survey.alternatives.update({use.place for use in uses})
                survey.statuses.update((face.is_tournament, status) for status in statuses[run])
    return survey


def _size(grammar: OracleGrammar) -> Iterator[Finding]:
    rules, word_lists = grammar.definitions.rules.values(), grammar.definitions.word_lists.values()
    texts = [text for name, text in grammar_files().items() if name.endswith(".rules")]
    lines = [line.strip() for text in texts for line in text.splitlines()]
    yield Finding("size", "rules", len(rules))
    yield Finding("size", "alternatives", sum(len(rule.alternatives) for rule in rules))
    yield Finding("size", "lines of rules", sum(bool(line) and line[0] != "#" for line in lines))
    yield Finding("size", "entries in the lexicon", sum(len(words.entries) for words in word_lists))


def _coverage(statuses: Counter[tuple[bool, str]]) -> Iterator[Finding]:
    for item, scopes in (("tournament lines", [True]), ("all lines", [True, False])):
        total = sum(statuses[scope, status] for scope in scopes for status in ("parsed", "failed"))
        for section, status in (("coverage", "parsed"), ("understood", "understood")):
            count = sum(statuses[scope, status] for scope in scopes)
            yield Finding(section, item, count, total, count * 10_000 // total / 100 if total else None)


def _deleted(grammar: OracleGrammar, sample: list[tuple[str, Context]], details: bool) -> Iterator[Finding]:
    found = deletions(grammar, sample)
    section = "same meaning without a field"
    for reason, count in (*sorted(found.excused.items()), ("for no listed reason", len(found.unexplained))):
        percent = round(100 * count / found.tried, 3) if found.tried else None
        yield Finding(section, reason, count, found.tried, percent)
    yield from (Finding(f"same meaning without {name}", line) for name, line in found.unexplained if details)


def _written(runs: list[Run], sample_size: int | None, details: bool) -> Iterator[Finding]:
    trips = list(islice(round_trips(load_phraser(), runs), sample_size))
    sentences = [each for each in trips if not each.is_keyword]
    for item, count, total in (
        ("reads back to the same meaning", sum(not each.reason for each in trips), len(trips)),
        ("word for word, but for keywords", sum(each.is_word_for_word for each in sentences), len(sentences)),
    ):
        yield Finding(
            "written from its meaning", item, count, total, count * 10_000 // total / 100 if total else None
        )
    yield from (Finding("not written back", each.original) for each in trips if details and each.reason)


def _rare(grammar: OracleGrammar, survey: _Survey, details: bool) -> Iterator[Finding]:
    rules = grammar.definitions.rules
    alternatives = [(name, each.place) for name, rule in rules.items() for each in rule.alternatives]
    for uses, section in enumerate(("used by no line", "used by one line")):
        rare_rules = [f"{name} ({rule.place})" for name, rule in rules.items() if survey.rules[name] == uses]
        rare = [f"{name} ({place})" for name, place in alternatives if survey.alternatives[place] == uses]
        yield Finding(section, "rules", len(rare_rules), len(rules))
        yield Finding(section, "alternatives", len(rare), len(alternatives))
        yield from (Finding(section, f"rule {each}") for each in rare_rules)
        yield from (Finding(section, f"alternative of {each}") for each in (rare if details else ()))
