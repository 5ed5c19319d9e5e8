"""Fixtures that all tests share. tests/invented.py makes cards for them."""

import os
from pathlib import Path

import pytest
from typer.testing import CliRunner

from cardlex.build import load
from cardlex.cli import app
from invented import write_source
from mirror import Mirror

pytest_plugins = ["browsers"]


@pytest.fixture(autouse=True)
def _no_default_data_dir(monkeypatch):
    monkeypatch.delenv("CARDLEX_DATA_DIR", raising=False)


@pytest.fixture(scope="session", autouse=True)
def _one_blank_database(tmp_path_factory):
    """Every data folder would make its own, which is a third of a small load."""
    shared, write = tmp_path_factory.mktemp("blank"), load.write_blank_database
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            load, "write_blank_database", lambda path, files, _, key: write(path, files, shared, key)
        )
        yield


@pytest.fixture(scope="session")
def cli():
    """Runs a command in this process: cli("sql", "select 1") has exit_code, stdout and stderr."""

    def run(*arguments, **options):
        words = [str(argument) for argument in arguments]
        if words[:1] in (["all"], ["download"]) and not {"--source", "--help"} & set(words):
            pytest.fail("A test must name its source, and never reach for MTGJSON itself.")
        return CliRunner().invoke(app, words, prog_name="cardlex", catch_exceptions=False, **options)

    return run


@pytest.fixture(scope="session")
def build_data_dir(cli, tmp_path_factory):
    """Builds a data folder from a list of invented cards or a whole file; `data_dir` refreshes one."""

    def build(content, data_dir=None):
        scratch = tmp_path_factory.mktemp("build")
        data_dir = data_dir or scratch / "data"
        source = write_source(scratch / "AllPrintings.json", content)
        result = cli("all", "--source", source, "--data-dir", data_dir, "--accept")
        assert result.exit_code == 0, result.stderr
        return data_dir

    return build


@pytest.fixture(scope="session")
def demo_data_dir(cli, tmp_path_factory):
    """The demo, built once. Copy it (with symlinks=True) to change it."""
    data_dir = tmp_path_factory.mktemp("demo")
    result = cli("demo", "--data-dir", data_dir)
    assert result.exit_code == 0, result.stderr
    return data_dir


@pytest.fixture(scope="session")
def reference_dir():
    """The folder with corpus/, labels/, samples/ and reference/."""
    if not (path := os.environ.get("CARDLEX_REFERENCE_DIR")):
        pytest.skip("needs real card data: set CARDLEX_REFERENCE_DIR")
    return Path(path).absolute()


@pytest.fixture(scope="session")
def corpus_data_dir(request, cli, tmp_path_factory):
    """The 2026 corpus, built once, or the folder that CARDLEX_CORPUS_DATA_DIR names. Do not write to it."""
    if path := os.environ.get("CARDLEX_CORPUS_DATA_DIR"):
        return Path(path).absolute()
    archive = request.getfixturevalue("reference_dir") / "corpus/2026/AllPrintings.json.xz"
    data_dir = tmp_path_factory.mktemp("corpus")
    result = cli("all", "--source", archive, "--data-dir", data_dir)
    assert result.exit_code == 0, result.stderr
    return data_dir


@pytest.fixture
def mirror():
    with Mirror() as server:
        yield server
