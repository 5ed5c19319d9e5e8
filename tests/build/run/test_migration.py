"""Folders of format 1, as the release that wrote that format made them, and as people then treat them."""

import json
import os
import shutil
import subprocess
import sys

import duckdb
import pytest

from invented import write_source
from nights import TUESDAY, published_day, query


@pytest.fixture
def data_dir(format_1_dir, tmp_path):
    return shutil.copytree(format_1_dir, tmp_path / "it's [my] data", symlinks=True)


@pytest.fixture
def migrate(cli, data_dir, format_1_dir):
    """Any run migrates, and this one builds nothing."""

    def run():
        source = format_1_dir.with_name("AllPrintings.json.xz")
        result = cli("download", "--source", source, "--data-dir", data_dir)
        assert result.exit_code == 0, result.stderr
        assert not [path for path in data_dir.rglob("*") if path.is_symlink()]
        assert json.loads((data_dir / "cardlex.json").read_text())["format"] == 2
        return result.stderr

    return run


def insert_and_die(database, number, **environment):
    code = "import duckdb, os, sys; c = duckdb.connect(sys.argv[1]); c.execute(sys.argv[2]); os._exit(0)"
    command = [sys.executable, "-c", code, database, f"insert into notes values ({number})"]
    subprocess.run(command, check=True, env=os.environ | environment)


def test_everything_comes_through_a_refresh(cli, refresh, data_dir):
    insert_and_die(data_dir / "cards.duckdb", 1)
    assert cli("status", "--data-dir", data_dir).exit_code == 0
    assert "set aside" not in refresh(TUESDAY)
    assert query(data_dir, "from notes, main.conditions") == [(1, "mint")]
    assert query(data_dir, "select run_id, card_name from changes") == [(2, "Newcomer")]
    assert published_day(data_dir) == "Tuesday"
    assert [path.name for path in data_dir.rglob("cards*duckdb*")] == ["cards.duckdb"]


def test_what_needs_meanings_asks_for_a_refresh(cli, data_dir):
    [(name,)] = query(data_dir, "select min(name) from cards")
    searches = [("search", f'better:"{name}"'), ("search", "can:draw")]
    for words in [*searches, ("deck", "-"), ("learnt",), ("card", name, "--implied")]:
        result = cli(*words, "--data-dir", data_dir, input=name)
        assert (result.exit_code, "Refresh it with `cardlex all`" in result.stderr) == (1, True), words


def test_log_that_duckdb_1_left_beside_the_link(migrate, refresh, data_dir, old_duckdb):
    insert_and_die(data_dir / "cards.duckdb", 1, PYTHONPATH=old_duckdb)
    assert "set aside" not in migrate()
    refresh(TUESDAY)
    assert query(data_dir, "from notes") == [(1,)]
    read_all = "import duckdb, sys; c = duckdb.connect(sys.argv[1], read_only=True)\n" + (
        "for (name,) in c.execute('show tables').fetchall(): c.execute(f'from {name}').fetchall()"
    )
    command = [sys.executable, "-c", read_all, data_dir / "cards.duckdb"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONPATH": old_duckdb})


def test_logs_of_both_versions_are_both_kept(migrate, data_dir, old_duckdb):
    insert_and_die(data_dir / "cards.duckdb", 2)
    insert_and_die(data_dir / "cards.duckdb", 1, PYTHONPATH=old_duckdb)
    log = migrate()
    [aside] = data_dir.glob("cards-unmerged-*.duckdb")
    with duckdb.connect(aside) as connection:
        assert connection.execute("from notes").fetchall() == [(2,)]
    assert (query(data_dir, "from notes"), str(aside) in log) == ([(1,)], True)


@pytest.mark.parametrize("how", ["deleted", "dereferenced"])
def test_copy_without_links(migrate, data_dir, tmp_path, how):
    if how == "dereferenced":
        shutil.copytree(data_dir.rename(tmp_path / "original"), data_dir)
    insert_and_die(data_dir / "cards.duckdb", 1)
    for link in [path for path in data_dir.rglob("*") if path.is_symlink()]:
        link.unlink()
    assert "set aside" not in migrate()
    assert (published_day(data_dir), query(data_dir, "from notes")) == ("Monday", [(1,)])


@pytest.mark.slow
def test_what_was_written_late_to_a_replaced_database_is_taken_in(
    first_release, refresh, data_dir, tmp_path, start
):
    late = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); c.execute(input())"
    writer = start("-c", late, data_dir / "cards.duckdb")
    writer.stdout.readline()
    source = write_source(tmp_path / "AllPrintings.json.xz", TUESDAY)
    assert first_release("all", "--source", source, "--data-dir", data_dir).returncode == 0
    writer.communicate("insert into notes values (1)\n")
    assert "set aside" not in refresh(TUESDAY)
    assert (published_day(data_dir), query(data_dir, "from notes")) == ("Tuesday", [(1,)])
    assert "has format 2" in first_release("load", "--data-dir", data_dir).stderr
