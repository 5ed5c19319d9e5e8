"""Reads invented text as far as its meaning and rows, without a build."""

from collections import defaultdict
from pathlib import Path

from msgspec import json

from cardlex.meaning.passes import linked_passages, understand
from cardlex.syntax.context import type_line_context
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.passages import read_passages
from cardlex.tables.rows import passage_rows


def paragraphs(name):
    """Each paragraph of a file in tests/meaning/, as a list of (type line, text)."""
    found, type_line = [[]], ""
    for line in (Path(__file__).with_name("meaning") / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            type_line = line[2:]
        elif not line:
            found.append([])
        elif not line.startswith("#"):
            found[-1].append((type_line, line))
    return [each for each in found if each]


def draft_of(text, type_line):
    """The passages of a text whose lines are read as one, and their meaning."""
    context = type_line_context("", text, type_line)._replace(has_x=False)
    (linked,) = linked_passages(text, context.is_spell)
    passages = read_passages(load_grammar(), [(lines, context) for lines in linked])
    return passages, understand(passages, context)


def rows_of(text, type_line="Instant"):
    """The rows of an understood text, by table, as dicts and lists."""
    passages, draft = draft_of(text, type_line)
    rows = defaultdict(list, json.decode(json.encode(passage_rows(passages, draft, ()))))
    assert [line["meaning_problem"] for line in rows["lines"] if not line["is_understood"]] == []
    return rows


def select(text, table, columns, type_line="Instant"):
    """Those columns of each row, as tuples."""
    return [tuple(map(row.get, columns.split())) for row in rows_of(text, type_line)[table]]
