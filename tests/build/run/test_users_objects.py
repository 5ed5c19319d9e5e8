"""What people make in cards.duckdb outlives a refresh."""

import shutil

import duckdb
import pytest

from cardlex.build import report
from nights import MONDAY, TUESDAY, WEDNESDAY, published_day, query

# Runs each line of its input on the database, and keeps it open meanwhile.
CLIENT = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "reader")
for statement in sys.stdin:
    print(connection.execute(statement).fetchall(), flush=True)
"""


def write(data_dir, sql):
    with duckdb.connect(data_dir / "cards.duckdb") as connection:
        connection.execute(sql)


@pytest.fixture
def client(start, data_dir):
    def connect(role):
        process = start("-c", CLIENT, data_dir / "cards.duckdb", role)

        def ask(statement):
            print(statement, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        process.ask = ask
        return process

    return connect


def test_objects_of_every_kind_come_through(refresh, data_dir):
    write(
        data_dir,
        """
        create type mood as enum ('keep', 'cut');
        create sequence numbers;
        create table "My Notes" (id int primary key default nextval('numbers'), name text, verdict mood);
        insert into "My Notes" (name, verdict) values ('Newcomer', 'keep');
        comment on table "My Notes" is 'mine';
        create schema decks;
        create table decks.cards as select 'not the real table' as name;
        create macro shout(text, mark := '!') as upper(text) || mark;
        create view kept as select shout(name) from cards join "My Notes" using (name);
        create table gone (n int); create view broken as from gone; drop table gone;
        create index by_name on cards (name);
        drop table rejects; create table rejects as select 'my own' as why;
        drop table tokens;
        """,
    )
    assert "the name rejects is yours" in refresh(TUESDAY)
    refresh(WEDNESDAY)
    write(data_dir, """insert into "My Notes" (name) values ('Buoy')""")
    assert query(data_dir, "from kept order by all") == [("BUOY!",), ("NEWCOMER!",)]
    assert query(data_dir, 'select id, verdict from "My Notes"') == [(1, "keep"), (2, None)]
    assert query(data_dir, "from decks.cards, main.rejects") == [("not the real table", "my own")]
    assert query(data_dir, "select count(*) from duckdb_views() where view_name = 'broken'") == [(1,)]
    assert query(data_dir, "select table_name from duckdb_indexes()") == [("cards",)]
    assert published_day(data_dir) == "Wednesday"


def test_reader_does_not_block_the_refresh_and_is_not_disturbed(refresh, data_dir, client):
    reader = client("reader")
    assert reader.ask("select count(*) from sets") == "[(2,)]"
    refresh(TUESDAY)
    assert reader.ask("select count(distinct name) from cards") == "[(40,)]"
    assert published_day(data_dir) == "Tuesday"


def test_writer_does_not_block_the_refresh_and_loses_nothing(cli, refresh, data_dir, client):
    writer = client("writer")
    writer.ask("create table notes as select 'before' as note")
    assert "open for writing" in cli("sql", "select 1", "--data-dir", data_dir).stderr
    refresh(TUESDAY)
    assert query(data_dir, "from notes") == [("before",)]
    refresh(WEDNESDAY)
    writer.ask("insert into notes values ('after')")
    writer.kill()
    writer.wait()
    refresh(WEDNESDAY)
    assert query(data_dir, "from notes") == [("before",), ("after",)]
    assert published_day(data_dir) == "Wednesday"
    assert [path.name for path in data_dir.glob("store/load-*/cards.*")] == ["cards.duckdb"]


def test_table_made_while_the_refresh_runs_is_in_the_new_database(refresh, data_dir, monkeypatch):
    def write_report_and_a_table(*arguments):
        monkeypatch.undo()
        report.write_report(*arguments)
        write(data_dir, "create table just_in_time as select 1")

    monkeypatch.setattr(report, "write_report", write_report_and_a_table)
    refresh(TUESDAY)
    assert query(data_dir, "select count(*) from just_in_time, runs") == [(2,)]
    assert len(list(data_dir.glob("store/load-*"))) == 1


def test_old_and_new_database_both_written_to_are_both_kept(refresh, data_dir, client):
    writer = client("writer")
    writer.ask("select 1")
    refresh(TUESDAY)
    write(data_dir, "create table in_new as select 1")
    writer.ask("create table in_old as select 2")
    writer.communicate()
    log = refresh(WEDNESDAY)
    [aside] = data_dir.glob("cards-unmerged-*.duckdb")
    assert str(aside) in log
    assert query(data_dir, "from in_new") == [(1,)]
    with duckdb.connect(aside) as connection:
        assert connection.execute("from in_old").fetchall() == [(2,)]


def test_folder_whose_links_became_copies(cli, refresh, data_dir, tmp_path):
    shutil.copytree(data_dir.rename(tmp_path / "original"), data_dir)
    write(data_dir, "create table notes as select 1")
    (data_dir / "report/index.html").unlink()
    for build, day in ((MONDAY, "Monday"), (TUESDAY, "Tuesday")):
        refresh(build)
        assert (published_day(data_dir), query(data_dir, "from notes")) == (day, [(1,)])


def test_damaged_database_is_set_aside_and_rebuilt(refresh, data_dir):
    (data_dir / "cards.duckdb").write_bytes(b"not a database")
    log = refresh(MONDAY)
    [aside] = data_dir.glob("cards-damaged-*.duckdb")
    assert (aside.read_bytes(), aside.name in log) == (b"not a database", True)
    assert published_day(data_dir) == "Monday"


def test_users_sql_is_applied_and_a_broken_file_is_named_every_night(refresh, data_dir):
    (data_dir / "user/sql").mkdir(parents=True)
    (data_dir / "user/sql/walls.sql").write_text(
        "create view walls as from cards semi join picks using (name)"
    )
    (data_dir / "user/sql/broken.sql").write_text("create view nope as selec 1")
    write(data_dir, "create table picks as select 'Buoy' as name")
    write(data_dir, "create or replace view is_spell as select 'mine' as whose")
    assert "broken.sql" in refresh(MONDAY)
    assert "broken.sql" in refresh(MONDAY)
    assert query(data_dir, "select name, whose from walls, is_spell") == [("Buoy", "mine")]
    (data_dir / "user/sql/walls.sql").unlink()
    refresh(MONDAY)
    assert ("walls",) not in query(data_dir, "show tables")
