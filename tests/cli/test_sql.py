import csv
import io
import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def sql(cli, demo_data_dir):
    return lambda *words, **options: cli("sql", *words, "--data-dir", demo_data_dir, **options)


def test_table_aligns_numbers_and_keeps_lines(sql):
    assert sql("from (values (7, e'a\\nb', ['x', 'y']), (10, null, [])) as t(n, text, list)").stdout == (
        " n  text  list\n──  ────  ────\n 7  a     x, y\n    b\n10\n"
    )


def test_json_is_one_array_of_objects(sql):
    query = """select 1 as a, 2.5 as a, 'inf'::double as b, date '2020-01-02' as c, '{"d": [1]}'::json as e"""
    assert json.loads(sql(query, "--format", "json").stdout) == [
        {"a": 1, "a_": 2.5, "b": None, "c": "2020-01-02", "e": {"d": [1]}}
    ]
    assert json.loads(sql("select 1 where false", "--format", "json").stdout) == []


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers(sql):
    output = sql("select '=1+1', '@x', '+1: Scry 1.', '-1', -1, e'a,\"\\nb'", "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(output)))[1] == ["'=1+1", "'@x", "'+1: Scry 1.", "-1", "-1", 'a,"\nb']


@pytest.mark.parametrize("output", ["table", "csv", "json"])
def test_text_cannot_steer_the_terminal(sql, output):
    printed = sql("select chr(27) || '[2J[red]' || chr(155) as text", "--format", output).stdout
    assert "[2J[red]" in printed
    assert not {"\x1b", "\x9b"} & set(printed)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_query_from_a_file(sql, tmp_path, encoding):
    (tmp_path / "q.sql").write_bytes("-- A note\r\nselect 1;\r\nselect 'é—' as x;\r\n".encode(encoding))
    assert sql(tmp_path / "q.sql", "--format", "csv").stdout == "x\né—\n"


def test_query_from_standard_input_and_folder_from_the_environment(cli, demo_data_dir):
    environment = {"CARDLEX_DATA_DIR": str(demo_data_dir)}
    result = cli("sql", "-", "--format", "csv", input="select count(*) as n from sets", env=environment)
    assert result.stdout == "n\n3\n"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("drop table cards cascade", "read-only"),
        ("from cardz", "cardz"),
        (" ", "empty"),
        ("absent.sql", "no file"),
        ("select " + "nope, " * 1000, "nope"),
    ],
    ids=lambda value: value[:12],
)
def test_failure_is_told_on_stderr(sql, query, cause):
    result = sql(query)
    assert (result.exit_code, result.stdout, cause in result.stderr) == (1, "", True)


def test_wrong_usage(cli, sql):
    assert sql("select 1", "--format", "xml").exit_code == 2
    result = cli("sqll")
    assert (result.exit_code, "Did you mean 'sql'" in result.stderr) == (2, True)


def test_output_is_utf8_whatever_the_locale(demo_data_dir):
    command = [sys.executable, "-m", "cardlex", "sql", "select chr(8722)", f"--data-dir={demo_data_dir}"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert printed.decode().endswith("−\n")


def test_closed_pipe_is_no_error_and_nothing_slow_is_imported(demo_data_dir):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "cardlex",
        "sql",
        "from range(1000000)",
        "--format=csv",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, f"--data-dir={demo_data_dir}"], text=True, **pipes) as process:
        process.stdout.close()
        log = process.stderr.read()
    assert "Traceback" not in log
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "duckdb" in imported
    assert not {"polars", "pyarrow", "requests"} & imported
