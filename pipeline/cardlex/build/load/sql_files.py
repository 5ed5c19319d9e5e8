"""The macros and views of sql/."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path

import duckdb

from cardlex.common.database import first_line
from cardlex.common.errors import CardlexError
from cardlex.query.extensions.names import NO_CLASHES, Names

_CREATE = re.compile(
    r"^create\s+(?:or\s+replace\s+)?(view|table|macro)\s+\"?(\w+)\"?", re.IGNORECASE | re.MULTILINE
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

    def needs(self, other: "SqlFile") -> bool:
        """Or it only seems to, when it has a column or a CTE of the same name."""
        return other is not self and not self._words.isdisjoint(other._names)

    @cached_property
    def _words(self) -> set[str]:
        return set(re.findall(r"\w+", re.sub("--.*", "", self.text)))

    @cached_property
    def _names(self) -> list[str]:
        return [name for _, name in self.creates()]

    def statements(self, names: Names) -> str:
        """Its SQL, with each thing put in the schema where it belongs."""
        if self.view:
            return names.create_view(self.view, _CREATE.split(self.text)[-1], self.description)
        placed = _CREATE.sub(lambda found: f"create {found[1]} {names.path(found[2], found[1])}", self.text)
        return names.qualify(placed)


def read_sql_files(sql_dir: Path) -> list[SqlFile]:
    def read(path: Path) -> SqlFile:
        return SqlFile(f"sql/{path.relative_to(sql_dir).as_posix()}", path.read_text(encoding="utf-8-sig"))

    macros = [read(path) for path in sorted(sql_dir.glob("macros/*.sql"))]
    return macros + [_as_view(read(path)) for path in sorted(sql_dir.glob("views/**/*.sql"))]


def opening_comment(text: str) -> list[str]:
    return [line[2:].strip() for line in takewhile(lambda line: line.startswith("--"), text.splitlines())]


def run_sql_files(
    connection: duckdb.DuckDBPyConnection, files: list[SqlFile], names: Names = NO_CLASHES
) -> None:
    """Run each file after those that it needs: one that names something missing waits for the next round."""
    files = _in_likely_order(files)
    while files:
        waiting: dict[SqlFile, duckdb.Error] = {}
        for file in files:
            connection.begin()
            try:
                connection.execute(file.statements(names))
            except (duckdb.ProgrammingError, duckdb.DataError) as error:
                connection.rollback()
                waiting[file] = error
            else:
                connection.commit()
        if len(waiting) == len(files):
            # Blame a file that is wrong itself, rather than one that waits for it.
            file = min(files, key=lambda file: any(map(file.needs, files)))
            raise CardlexError(f"{file.place}: {first_line(waiting[file])}")
        files = list(waiting)


def _in_likely_order(files: list[SqlFile]) -> list[SqlFile]:
    seen, ordered = set(), []

    def add(file: SqlFile) -> None:
        if file not in seen:
            seen.add(file)
            for needed in filter(file.needs, files):
                add(needed)
            ordered.append(file)

    for file in files:
        add(file)
    return ordered


def _as_view(file: SqlFile) -> SqlFile:
    comment = opening_comment(file.text)
    keys = [line.removeprefix("key:").strip() for line in comment if line.startswith("key:")]
    description = " ".join(line for line in comment if line and not line.startswith("key:"))
    views = [name for kind, name in file.creates() if kind == "view"]
    if not description or len(keys) != 1 or len(views) != 1 or len(file.creates()) != 1:
        raise CardlexError(
            f"{file.place}: a view's file is a comment that says what one row is, a line `-- key: a, b` "
            "(or `-- key: none` for a single row), and one `create view`."
        )
    return SqlFile(file.place, file.text, views[0], description, None if keys[0] == "none" else keys[0])
