"""What people make in cards.duckdb outlives a refresh."""

from pathlib import Path

import duckdb
import pytest

import cardlex
from cardlex.build import report
from cardlex.build.run import publishing, salvage
from cardlex.common.database import connect_read_only
from nights import MONDAY, TUESDAY, WEDNESDAY, published_day, query, stages_run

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


@pytest.mark.slow
def test_reader_does_not_block_the_refresh_and_is_not_disturbed(refresh, data_dir, client):
    reader = client("reader")
    assert reader.ask("select count(*) from sets") == "[(2,)]"
    refresh(TUESDAY)
    assert reader.ask("select count(distinct name) from cards") == "[(40,)]"
    assert published_day(data_dir) == "Tuesday"


@pytest.mark.slow
def test_writer_is_waited_for_and_loses_nothing(cli, refresh, data_dir, client, monkeypatch):
    monkeypatch.setattr(publishing, "SECONDS_TO_WAIT_FOR_A_WRITER", 0.2)
    writer = client("writer")
    writer.ask("create table notes as select 'before' as note")
    assert "open for writing" in cli("sql", "select 1", "--data-dir", data_dir).stderr
    assert stages_run(refresh(MONDAY)) == []
    assert "open for writing" in refresh(TUESDAY, exit_code=1)
    writer.ask("insert into notes values ('after')")
    writer.kill()
    writer.wait()
    refresh(TUESDAY)
    assert query(data_dir, "from notes") == [("before",), ("after",)]
    assert published_day(data_dir) == "Tuesday"
    assert [path.name for path in data_dir.rglob("cards*duckdb*")] == ["cards.duckdb"]


def test_new_connection_sees_the_new_data_while_an_old_one_is_open(refresh, data_dir):
    with cardlex.open_database(data_dir) as old:
        refresh(TUESDAY)
        with cardlex.open_database(data_dir) as new:
            counts = [each.execute("select count(*) from sets").fetchall() for each in (old, new)]
    assert counts == [[(2,)], [(3,)]]


@pytest.mark.slow
def test_table_made_while_the_refresh_runs_is_in_the_new_database(refresh, data_dir, monkeypatch):
    def write_report_and_a_table(*arguments):
        monkeypatch.undo()
        report.write_report(*arguments)
        write(data_dir, "create table just_in_time as select 1")

    monkeypatch.setattr(report, "write_report", write_report_and_a_table)
    refresh(TUESDAY)
    assert query(data_dir, "select count(*) from just_in_time, runs") == [(2,)]
    assert len(list(data_dir.glob("store/load-*"))) == 1


@pytest.mark.slow
def test_busy_database_fails_the_run_and_the_next_one_switches(cli, refresh, data_dir, client, monkeypatch):
    writer = client("writer")
    writer.ask("create table notes as select 1")
    writer.kill()
    writer.wait()
    replace = Path.replace

    def refuse(path, target):
        if target == data_dir / "cards.duckdb":
            raise PermissionError(13, "The file is in use")
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        assert "cannot be replaced (The file is in use)" in refresh(TUESDAY, exit_code=1)
    assert (published_day(data_dir), query(data_dir, "from notes")) == ("Monday", [(1,)])
    assert cli("status", "--data-dir", data_dir).exit_code == 1
    refresh(TUESDAY)
    assert (published_day(data_dir), query(data_dir, "from notes")) == ("Tuesday", [(1,)])


@pytest.mark.slow
def test_older_database_put_in_its_place_is_seen_and_refreshed(cli, refresh, data_dir):
    write(data_dir, "create table notes as select 1")
    backup = (data_dir / "cards.duckdb").read_bytes()
    refresh(TUESDAY)
    (data_dir / "cards.duckdb").write_bytes(backup)
    status = cli("status", "--data-dir", data_dir)
    assert (status.exit_code, "stale" in status.stdout) == (1, True)
    refresh(TUESDAY)
    assert (published_day(data_dir), query(data_dir, "from notes")) == ("Tuesday", [(1,)])


def test_write_alone_needs_no_new_load(cli, refresh, data_dir):
    write(data_dir, "create table notes as select 1")
    assert stages_run(refresh(MONDAY)) == []
    assert cli("status", "--data-dir", data_dir).exit_code == 0


def test_users_file_among_the_published_ones_stays(refresh, data_dir):
    (data_dir / "report/CNAME").write_text("cards.example")
    refresh(TUESDAY)
    assert (data_dir / "report/CNAME").read_text() == "cards.example"


@pytest.mark.parametrize(
    ("error", "failures"), [(duckdb.OutOfMemoryException, 9), (duckdb.Error, 9), (duckdb.IOException, 1)]
)
@pytest.mark.slow
def test_database_that_cannot_be_opened_just_now_is_not_called_damaged(
    refresh, data_dir, monkeypatch, error, failures
):
    write(data_dir, "create table notes as select 1")
    errors = [error("no luck")] * failures

    def connect(path):
        if errors:
            raise errors.pop()
        return connect_read_only(path)

    monkeypatch.setattr(salvage, "connect_read_only", connect)
    refresh(TUESDAY, exit_code=int(failures > 1))
    assert (query(data_dir, "from notes"), list(data_dir.glob("cards-*"))) == ([(1,)], [])


def test_log_without_its_database_is_set_aside(refresh, data_dir, client):
    writer = client("writer")
    writer.ask("create table notes as select 1")
    writer.kill()
    writer.wait()
    (data_dir / "cards.duckdb").unlink()
    log = refresh(MONDAY)
    [aside] = data_dir.glob("cards*.wal")
    assert (aside.name.startswith("cards-damaged-"), str(aside) in log) == (True, True)


@pytest.mark.slow
def test_damaged_database_is_set_aside_and_rebuilt(refresh, data_dir):
    (data_dir / "cards.duckdb").write_bytes(b"not a database")
    log = refresh(MONDAY)
    [aside] = data_dir.glob("cards-damaged-*.duckdb")
    assert (aside.read_bytes(), aside.name in log) == (b"not a database", True)
    assert aside.name in refresh(MONDAY)
    assert published_day(data_dir) == "Monday"


@pytest.mark.slow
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
    assert query(data_dir, "select name, whose from walls, main.is_spell") == [("Buoy", "mine")]
    (data_dir / "user/sql/walls.sql").unlink()
    refresh(MONDAY)
    assert ("walls",) not in query(data_dir, "show tables")
