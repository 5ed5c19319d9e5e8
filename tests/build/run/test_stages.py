"""What runs when, and what is let through."""

import json
import os
import shutil
from pathlib import Path

import duckdb
import polars as pl
import pytest

import cardlex
from cardlex.build.run import stages
from cardlex.build.run.folder import DataFolder
from cardlex.common.resources import GRAMMAR_DIR, SQL_DIR
from cardlex.syntax.grammar import load_grammar
from invented import all_printings, card_set, write_source
from mirror import ARCHIVE, CHECKSUM
from nights import CORE, EXTRA, MONDAY, SMALL, TUESDAY, WEDNESDAY, published_day, query, stages_run


def status(cli, data_dir):
    return json.loads(cli("status", "--data-dir", data_dir, "--format", "json").stdout)[0]


@pytest.mark.slow
def test_stages_run_one_by_one_and_equal_a_refresh(cli, refresh, data_dir, tmp_path):
    assert stages_run(refresh(TUESDAY)) == ["normalise", "annotate", "load", "report"]
    cold = tmp_path / "cold"
    assert "cardlex download" in cli("normalise", "--data-dir", cold).stderr
    assert cli("download", "--source", tmp_path / "AllPrintings.json.xz", "--data-dir", cold).exit_code == 0
    logs = [cli(stage, "--data-dir", cold).stderr for stage in ("normalise", "annotate", "load", "report")]
    assert [stages_run(log) for log in logs] == [["normalise"], ["annotate"], ["load", "report"], []]
    assert published_day(cold) == "Tuesday"
    for path in (cold / "parquet").iterdir():
        if path.stem not in ("runs", "changes"):
            assert pl.read_parquet(path).equals(pl.read_parquet(data_dir / "parquet" / path.name, glob=False))


@pytest.mark.slow
def test_getting_annotate_ready_early_changes_nothing(cli, refresh, data_dir, tmp_path, monkeypatch):
    refresh(TUESDAY)
    monkeypatch.setattr(stages, "_LARGE_SOURCE_BYTES", 0)
    load_grammar.cache_clear()
    cli("all", "--source", tmp_path / "AllPrintings.json.xz", "--data-dir", tmp_path / "early")
    assert query(tmp_path / "early", "from lines") == query(data_dir, "from lines")


def test_unchanged_night_is_one_request_and_no_stage(cli, data_dir, mirror, tmp_path):
    mirror.publish(write_source(tmp_path / "monday.xz", MONDAY).read_bytes())
    result = cli("all", "--source", mirror.url, "--data-dir", data_dir)
    assert (result.exit_code, stages_run(result.stderr), mirror.paths_asked()) == (0, [], [CHECKSUM])
    assert query(data_dir, "select count(*) from runs") == [(1,)]


@pytest.mark.slow
def test_edit_reruns_only_the_stages_that_depend_on_it(start, data_dir, tmp_path):
    package = shutil.copytree(Path(cardlex.__file__).parent, tmp_path / "installed/cardlex")
    shutil.copytree(GRAMMAR_DIR, package / "grammar", dirs_exist_ok=True)
    shutil.copytree(SQL_DIR, package / "sql", dirs_exist_ok=True)

    def after_adding(text, path):
        with path.open("a") as file:
            file.write(text)
        process = start("-m", "cardlex", "load", "--data-dir", data_dir, cwd=package.parent)
        return stages_run(process.communicate()[1])

    assert after_adding("\n# An edit.\n", package / "cli/rows.py") == []
    assert after_adding("\n# An edit.\n", package / "build/report/__init__.py") == ["report"]
    assert after_adding("\n# An edit.\n", package / "cards/editor/server.py") == []
    assert after_adding("\n-- An edit.\n", package / "sql/history/counts.sql") == ["load", "report"]
    rules = package / "grammar/line.rules"
    assert after_adding("\n# An edit.\n", rules) == []
    assert after_adding('\nline\n    / "zork" -> line\n', rules) == ["annotate", "load", "report"]
    assert query(data_dir, "select count(*), count(distinct grammar_hash) from runs") == [(3, 2)]

    assert after_adding("-- No card may exist.\nfrom cards", package / "sql/checks/fails.sql") == []
    assert query(data_dir, "select count(*) from runs") == [(3,)]
    assert published_day(data_dir) == "Monday"


@pytest.mark.slow
def test_deleted_or_cut_output_is_made_again(refresh, data_dir):
    (data_dir / "report/index.html").unlink()
    shutil.rmtree(data_dir / "parquet")
    assert stages_run(refresh(MONDAY)) == []
    shutil.rmtree(next(data_dir.glob("store/report-*")))
    assert stages_run(refresh(MONDAY)) == ["report"]
    (data_dir / "parquet/cards.parquet").unlink()
    assert stages_run(refresh(MONDAY)) == []
    assert (data_dir / "parquet/cards.parquet").exists()
    for name in ("lines", "changes"):
        for path in list(data_dir.rglob(f"{name}.parquet")):
            if not path.is_relative_to(data_dir / "cache"):
                path.write_bytes(b"PAR1")
    assert stages_run(refresh(MONDAY)) == ["annotate", "load", "report"]
    assert published_day(data_dir) == "Monday"


def test_bad_file_gets_one_line_and_the_database_stays(cli, data_dir):
    source = data_dir / "cut.json"
    source.write_text(json.dumps(TUESDAY)[:-40])
    result = cli("all", "--source", source, "--data-dir", data_dir)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.splitlines()[-1] == "error: cut.json is cut off: its JSON ends too soon."
    assert published_day(data_dir) == "Monday"
    facts = status(cli, data_dir)
    assert (facts["last_run"], facts["data_version"]) == ("failed", "5.3.0+20260105")
    assert "cut off" in facts["message"]


def test_older_build_is_held_back_every_time(cli, refresh, data_dir):
    assert "older than the last (2026-01-04" in refresh(
        all_printings(CORE, SMALL, date="2026-01-04"), exit_code=1
    )
    assert cli("load", "--data-dir", data_dir).exit_code == 1
    assert cli("status", "--data-dir", data_dir).exit_code == 1
    assert published_day(data_dir) == "Monday"


@pytest.mark.slow
def test_build_that_lost_cards_is_held_back_until_accepted(cli, refresh, data_dir):
    lacking_three = all_printings(card_set("COR", CORE["cards"][1:]), EXTRA, date="2026-01-06")
    log = refresh(lacking_three, exit_code=1)
    assert "lost 3 of 40 cards (Buoy; Skiff; Wall 1) and 1 of the sets (SML)" in log
    assert published_day(data_dir) == "Monday"
    refresh(lacking_three, "--accept")
    assert published_day(data_dir) == "Tuesday"
    assert stages_run(refresh(lacking_three)) == []
    facts = status(cli, data_dir)
    assert (facts["last_run"], facts["data_date"]) == ("ok", "2026-01-06")


@pytest.mark.parametrize(
    ("field", "loss"), [("text", "40 of 40 lines"), ("legalities", "40 of 40 legalities")]
)
def test_gutted_build_is_held_back(refresh, data_dir, field, loss):
    sets = (each | {"cards": [row | {field: None} for row in each["cards"]]} for each in (CORE, SMALL))
    gutted = all_printings(*sets, date="2026-01-06")
    assert f"has lost {loss}" in refresh(gutted, exit_code=1)
    shutil.rmtree(data_dir / "store" / DataFolder(data_dir).read_build().normalise)
    assert f"has lost {loss}" in refresh(gutted, exit_code=1)
    assert published_day(data_dir) == "Monday"


@pytest.mark.parametrize("command", ["all", "download"])
@pytest.mark.slow
def test_last_good_download_serves_after_a_cut_one(cli, data_dir, mirror, tmp_path, command):
    whole = write_source(tmp_path / "tuesday.xz", TUESDAY).read_bytes()
    mirror.files[ARCHIVE] = whole[:-200]
    assert cli(command, "--source", mirror.url, "--data-dir", data_dir).exit_code == (command == "all")
    assert [cli(stage, "--data-dir", data_dir).exit_code for stage in ("load", "report")] == [0, 0]
    assert published_day(data_dir) == "Monday"
    mirror.files[ARCHIVE] = whole
    assert cli("all", "--source", mirror.url, "--data-dir", data_dir).exit_code == 0
    assert published_day(data_dir) == "Tuesday"


def test_running_out_of_memory_while_comparing_gets_one_line(refresh, monkeypatch):
    connect = duckdb.connect
    monkeypatch.setattr(duckdb, "connect", lambda config: connect(config=config | {"memory_limit": "100KB"}))
    assert refresh(TUESDAY, exit_code=1).splitlines()[-1] == "error: Out of memory. The last database stays."


def test_folder_that_duckdb_cannot_write_in_is_refused_at_once(cli, tmp_path):
    result = cli("demo", "--data-dir", tmp_path / "q?a*")
    assert (result.exit_code, "has a '?' in its path" in result.stderr, list(tmp_path.iterdir())) == (
        1,
        True,
        [],
    )


@pytest.mark.slow
def test_losing_just_five_percent_passes_and_disk_use_is_bounded(refresh, data_dir):
    refresh(all_printings(CORE, EXTRA, date="2026-01-06"))
    refresh(TUESDAY)
    assert stages_run(refresh(WEDNESDAY)) == ["normalise", "load", "report"]
    assert len(list((data_dir / "raw").iterdir())) == 3
    kinds = sorted(path.name.partition("-")[0] for path in (data_dir / "store").iterdir())
    assert kinds == ["annotate", "build.json", "load", "normalise", "report"]


def test_folder_of_a_later_format_is_left_alone(refresh, data_dir):
    (data_dir / "cardlex.json").write_text('{"format": 3}')
    assert "has format 3" in refresh(TUESDAY, exit_code=1)
    assert published_day(data_dir) == "Monday"


def test_someone_elses_folder_is_left_alone(cli, tmp_path):
    (tmp_path / "report").mkdir()
    result = cli("demo", "--data-dir", tmp_path)
    assert (result.exit_code, [path.name for path in tmp_path.iterdir()]) == (1, ["report"])


def test_data_dir_that_is_a_file(cli, tmp_path):
    (tmp_path / "file").touch()
    result = cli("demo", "--data-dir", tmp_path / "file")
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)


def test_demo_is_never_passed_off_as_real_data(cli, demo_data_dir, data_dir):
    assert "not real data" in cli("demo", "--data-dir", demo_data_dir).stdout
    assert "not real data" in status(cli, demo_data_dir)["source"]
    assert "folder of its own" in cli("demo", "--data-dir", data_dir).stderr
    assert published_day(data_dir) == "Monday"


@pytest.mark.slow
def test_file_system_without_links(refresh, data_dir, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    for build, day in ((TUESDAY, "Tuesday"), (WEDNESDAY, "Wednesday")):
        refresh(build)
        assert published_day(data_dir) == day


@pytest.mark.parametrize("command", [("status",), ("sql", "select 1")], ids=lambda words: words[0])
def test_empty_folder_says_what_to_run(cli, tmp_path, command):
    result = cli(*command, "--data-dir", tmp_path)
    assert (result.exit_code, "cardlex all" in result.stderr) == (1, True)
