import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from invented import write_source
from nights import MONDAY

FIRST_RELEASE = "fb1e05e"


@pytest.fixture(scope="session")
def _built_on_monday(cli, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("monday")
    source = write_source(scratch / "AllPrintings.json.xz", MONDAY)
    assert cli("all", "--source", source, "--data-dir", scratch / "data").exit_code == 0
    return scratch / "data"


@pytest.fixture
def data_dir(_built_on_monday, tmp_path):
    """A folder that holds Monday's build, under a name that needs quoting everywhere."""
    return shutil.copytree(_built_on_monday, tmp_path / "it's [my] data*", symlinks=True)


@pytest.fixture
def refresh(cli, data_dir, tmp_path):
    def run(content, *flags, exit_code=0):
        source = write_source(tmp_path / "AllPrintings.json.xz", content)
        result = cli("all", "--source", source, "--data-dir", data_dir, *flags)
        assert result.exit_code == exit_code, result.stderr
        return result.stderr

    return run


@pytest.fixture
def start():
    """Starts Python with these arguments as a real process, which ends with the test."""
    started = []

    def run(*arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(
            subprocess.Popen([sys.executable, *map(str, arguments)], text=True, **pipes, **options)
        )
        return started[-1]

    yield run
    for process in started:
        with process:
            process.kill()


@pytest.fixture(scope="session")
def old_duckdb():
    """A folder to put on PYTHONPATH for DuckDB 1."""
    if not (path := os.environ.get("CARDLEX_OLD_DUCKDB_DIR")):
        pytest.skip("needs DuckDB 1: run `make test`, or set CARDLEX_OLD_DUCKDB_DIR")
    return str(Path(path).absolute())


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    """Runs a command of the cardlex that wrote format 1."""
    pytest.importorskip("polars", minversion="2")  # that cardlex needs it
    code = tmp_path_factory.mktemp("first-release")
    unpack = f"git archive {FIRST_RELEASE} pipeline grammar sql | tar -x -C '{code}'"
    subprocess.run(unpack, shell=True, cwd=Path(__file__).parents[3], capture_output=True)
    if not (code / "pipeline").exists():
        pytest.skip(f"needs the commit {FIRST_RELEASE}, which this checkout lacks")

    def run(*arguments):
        command = [sys.executable, "-m", "cardlex", *map(str, arguments)]
        return subprocess.run(command, cwd=code / "pipeline", capture_output=True, text=True)

    return run


@pytest.fixture(scope="session")
def format_1_dir(first_release, tmp_path_factory):
    """Monday's build by that cardlex, with a view in user/sql/ and an empty table `notes`. Copy it."""
    scratch = tmp_path_factory.mktemp("format-1")
    (scratch / "data/user/sql").mkdir(parents=True)
    (scratch / "data/user/sql/mine.sql").write_text("create view conditions as select 'mint' as grade")
    source = write_source(scratch / "AllPrintings.json.xz", MONDAY)
    result = first_release("all", "--source", source, "--data-dir", scratch / "data")
    assert (scratch / "data/cards.duckdb").is_symlink(), result.stderr
    with duckdb.connect(scratch / "data/cards.duckdb") as connection:
        connection.execute("create table notes (number int)")
    return scratch / "data"
