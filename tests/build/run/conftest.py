import shutil
import subprocess
import sys

import pytest

from invented import write_source
from nights import MONDAY


@pytest.fixture(scope="session")
def _built_on_monday(cli, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("monday")
    source = write_source(scratch / "AllPrintings.json.xz", MONDAY)
    assert cli("all", "--source", source, "--data-dir", scratch / "data").exit_code == 0
    return scratch / "data"


@pytest.fixture
def data_dir(_built_on_monday, tmp_path):
    """A folder that holds Monday's build, under a name that needs quoting everywhere."""
    return shutil.copytree(_built_on_monday, tmp_path / "it's [my] data", symlinks=True)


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
