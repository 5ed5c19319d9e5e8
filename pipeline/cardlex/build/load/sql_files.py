"""The macros and views of sql/."""

import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import duckdb

from cardlex.common.database import first_line, quote_name, quote_text
from cardlex.common.errors import CardlexError

_CREATE = re.compile(
    r"^create\s+(?:or\s+replace\s+)?(view|table|macro)\s+\"?(\w+)", re.IGNORECASE | re.MULTILINE
)


@dataclass(frozen=True)
class SqlFile:
    place: str
    text: str
    view: str | None = None
    description: str = ""
    key: str | None = None  # None for a view of one row

    def creates(self) -> list[tuple[str, str]]:
        """The kind and name of each thing that the file creates."""
        return [(kind.lower(), name) for kind, name in _CREATE.findall(self.text)]


def read_sql_files(sql_dir: Path) -> list[SqlFile]:
    def read(path: Path) -> SqlFile:
        return SqlFile(f"sql/{path.relative_to(sql_dir).as_posix()}", path.read_text(encoding="utf-8-sig"))

    macros = [read(path) for path in sorted(sql_dir.glob("macros/*.sql"))]
    return macros + [_as_view(read(path)) for path in sorted(sql_dir.glob("views/**/*.sql"))]


def opening_comment(text: str) -> list[str]:
    return [line[2:].strip() for line in takewhile(lambda line: line.startswith("--"), text.splitlines())]


def run_sql_files(connection: duckdb.DuckDBPyConnection, files: list[SqlFile]) -> None:
    """Run each file after those that it needs: one that names something missing waits for the next round."""
    while files:
        waiting: dict[SqlFile, duckdb.Error] = {}
        for file in files:
            connection.begin()
            try:
                connection.execute(file.text)
                if file.view:
                    connection.execute(
                        f"comment on view {quote_name(file.view)} is {quote_text(file.description)}"
                    )
            except (duckdb.ProgrammingError, duckdb.DataError) as error:
                connection.rollback()
                waiting[file] = error
            else:
                connection.commit()
        if len(waiting) == len(files):
            # Blame a file that is wrong itself, rather than one that waits for it.
            unmade = {f"name {name} does not" for file in files for _, name in file.creates()}
            file = min(files, key=lambda file: any(words in str(waiting[file]) for words in unmade))
            raise CardlexError(f"{file.place}: {first_line(waiting[file])}")
        files = list(waiting)


def _as_view(file: SqlFile) -> SqlFile:
    comment = opening_comment(file.text)
    keys = [line.removeprefix("key:").strip() for line in comment if line.startswith("key:")]
    description = " ".join(line for line in comment if line and not line.startswith("key:"))
    views = [name for kind, name in file.creates() if kind == "view"]
    if not description or len(keys) != 1 or len(views) != 1:
        raise CardlexError(
            f"{file.place}: a view's file is a comment that says what one row is, a line `-- key: a, b` "
            "(or `-- key: none` for a single row), and one `create view`."
        )
    return SqlFile(file.place, file.text, views[0], description, None if keys[0] == "none" else keys[0])
