"""Shell completion. It reads only the database, and offers what it can when there is none."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import printable

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


class _Offer(str):
    """Typer drops offers that do not start with what was typed, but "light" should become "Lightning"."""

    def startswith(self, *_: object) -> bool:
        return True


def complete_query(ctx: typer.Context, incomplete: str) -> list[str]:
    from cardlex.query.search.completion import query_completions

    # Outside quotes, bash makes three words of t:gob, and replaces only what follows the colon.
    words, key = [*(ctx.params.get("query") or ()), incomplete], ""
    if _is_bash() and incomplete in (":", "="):
        key, incomplete = "".join(words[-2:]), ""
    elif _is_bash() and words[-2:-1] in ([":"], ["="]):
        key = "".join(words[-3:-1])
    with _database(ctx) as connection:
        return _offers(each[len(key) :] for each in query_completions(connection, key + incomplete))


def complete_card_name(ctx: typer.Context, incomplete: str) -> list[str]:
    from cardlex.query.search.completion import name_completions

    earlier = list(ctx.params.get("name") or ())
    typed = len(" ".join(earlier).split())
    with _database(ctx) as connection:
        names = name_completions(connection, " ".join([*earlier, incomplete]))
    return _offers(" ".join(name.split()[typed:]) for name in names)


def complete_saved_search(ctx: typer.Context, incomplete: str) -> list[str]:
    with _database(ctx) as connection:
        query = "select name from predicates where is_saved_search and starts_with(name, ?) order by name"
        rows = connection.execute(query, [incomplete.lower()]).fetchall() if connection else []
    return _offers(name for (name,) in rows)


@contextmanager
def _database(ctx: typer.Context) -> Iterator["DuckDBPyConnection | None"]:
    from cardlex.query.search import open_for_search

    try:
        connection = open_for_search(Path(ctx.params.get("data_dir") or DEFAULT_DATA_DIR))
    except CardlexError:
        yield None
        return
    with connection:
        yield connection


def _is_bash() -> bool:
    return os.environ.get("_CARDLEX_COMPLETE") == "complete_bash"


def _offers(texts: Iterable[str]) -> list[str]:
    offers = [text for text in dict.fromkeys(texts) if text and printable(text) == text and "\n" not in text]
    return [_Offer(text) for text in (map(_for_bash, offers) if _is_bash() else offers)]


def _for_bash(text: str) -> str:
    """Bash puts an offer on the command line as it is."""
    words = os.environ.get("COMP_WORDS", "").split("\n")
    opening = "".join(words[int(os.environ.get("COMP_CWORD", "0")) :][:1])[:1]
    if opening == "'":
        return text.replace("'", "’")  # names and queries take either apostrophe
    if opening == '"':
        return re.sub(r'([\\"$`])', r"\\\1", text)
    if len(words) == 1:  # not from cardlex's own script, which sends a word a line
        return text
    return re.sub(r"([^\w:=,./@%+-])", r"\\\1", text)
