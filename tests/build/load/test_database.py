import shutil

import duckdb
import pytest

from cardlex.build.load import schema
from cardlex.build.load.checks import file_checks, run_checks, table_checks, view_checks
from cardlex.build.load.sql_files import read_sql_files, run_sql_files
from cardlex.build.load.tables import create_tables
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR
from cardlex.tables.table import Column, Table

PARENTS = Table("parents", "One row per parent.", ("id",), (Column("id", "INTEGER", "It's the id."),))
CHILDREN = Table(
    "children",
    "One row per child.",
    ("id",),
    (Column("id", "INTEGER", "The child."), Column("parent_id", "INTEGER", "Its parent.", "parents.id")),
)


@pytest.fixture
def copied(demo_data_dir, tmp_path):
    """The demo's database, alone, under another name, and unable to read any other file."""
    shutil.copy(demo_data_dir / "cards.duckdb", tmp_path / "elsewhere.db")
    with duckdb.connect(tmp_path / "elsewhere.db", config={"enable_external_access": False}) as connection:
        yield connection


def test_database_works_alone(copied):
    names = [name for (name,) in copied.execute("show tables").fetchall()]
    assert {"sets", "cards", "faces", "printings", "legalities", "rulings", "tokens", "lines", "nodes"} < {
        *names
    }
    for name in names:
        copied.execute(f'from "{name}"').fetchall()
    draws_on_entering = "select card_name from effects where action = 'draw' and trigger_event = 'enters'"
    assert copied.execute(draws_on_entering).fetchall() == [("Quayside Archivist",)]


def test_database_is_in_the_format_that_older_clients_read(copied):
    version = "select tags['storage_version'] from duckdb_databases() where not internal"
    assert copied.execute(version).fetchall() == [("v1.0.0+",)]


def test_everything_is_described(copied):
    undescribed = """
        select table_name from duckdb_tables() where comment is null
        union all select view_name from duckdb_views() where comment is null and not internal
        union all select table_name || '.' || column_name from duckdb_columns()
        semi join duckdb_tables() using (table_oid)
        where comment is null
    """
    assert copied.execute(undescribed).fetchall() == []


def test_legality_compares_in_any_case(copied):
    assert copied.execute("select status from legalities where status = 'banned'").fetchall() == [("Banned",)]


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        ("delete from faces where face_no = 2", "cards_have_faces"),
        ("update lines set kind = null where status = 'failed'", "lines_have_status_and_kind"),
        ("update lines set status = 'failed' where status = 'parsed'", "failed_lines_yield_nothing"),
    ],
)
def test_shipped_checks_can_fail(copied, damage, check):
    copied.execute(damage)
    with pytest.raises(CardlexError, match=check):
        run_checks(copied, file_checks(SQL_DIR))


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("(1, 1), (1, 1)", "repeated"),
        ("(null, 1)", "missing key"),
        ("(1, 7)", "not in parents.id; see 7, 'children.parent_id'"),
    ],
)
def test_keys_and_references_are_checked(rows, problem):
    connection = duckdb.connect()
    create_tables(connection, [PARENTS, CHILDREN])
    connection.execute("insert into parents values (1); insert into children values (8, 1), (9, null)")
    run_checks(connection, table_checks([PARENTS, CHILDREN]))
    connection.execute(f"insert into children values {rows}")
    with pytest.raises(CardlexError, match=problem):
        run_checks(connection, table_checks([PARENTS, CHILDREN]))


def test_blank_database_is_kept_unless_it_is_damaged_or_of_other_code(tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr(schema, "create_schema", lambda connection, *_: made.append(connection))

    def times_made(code_key):
        (tmp_path / "cards.duckdb").unlink(missing_ok=True)
        schema.write_blank_database(tmp_path / "cards.duckdb", [], tmp_path / "cache", code_key)
        duckdb.connect(tmp_path / "cards.duckdb").close()
        return len(made)

    assert [times_made("a"), times_made("a"), times_made("b")] == [1, 1, 2]
    [kept] = (tmp_path / "cache").iterdir()
    kept.write_bytes(kept.read_bytes()[:-1])
    assert [times_made("b"), times_made("b")] == [3, 3]


def load_sql(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    connection, sql_files = duckdb.connect(), read_sql_files(folder)
    run_sql_files(connection, sql_files)
    run_checks(connection, view_checks(sql_files))
    return connection


def view(name, query, key="n"):
    return f"-- One row per\n-- number.\n-- key: {key}\ncreate view {name} as {query};"


def test_sql_files_run_in_the_order_that_they_need(tmp_path):
    files = {
        "macros/a.sql": "create macro twice(n) as 2 * n; create macro top() as (select max(n) from last);",
        "views/first.sql": view("first", "select twice(top()) as n", key="none"),
        "views/more/last.sql": view("last", "select unnest([1, 2]) as n"),
    }
    connection = load_sql(tmp_path, files)
    assert connection.execute("from first").fetchall() == [(4,)]
    comment = connection.execute("select comment from duckdb_views() where view_name = 'last'").fetchall()
    assert comment == [("One row per number.",)]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (view("b", "select unnest([1, 1]) as n"), "same key"),
        (view("b", "select unnest([1, 2]) as n", key="none"), "same key"),
        (view("b", "select 1 as n", key="m"), "could not run"),
        (view("b", "select n from nowhere"), "nowhere"),
        (view("b", "selec 1"), "syntax error"),
        ("create view b as select 1 as n", "what one row is"),
    ],
)
def test_mistake_in_a_view_names_its_file(tmp_path, text, problem):
    with pytest.raises(CardlexError, match=rf"views/b\.sql.*{problem}|{problem}.*views/b\.sql"):
        load_sql(tmp_path, {"views/a.sql": view("a", "select distinct n from b"), "views/b.sql": text})
