import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="forks, and uses GNU cp")
@pytest.mark.parametrize("with_old_versions", [False, True])
def test_no_sequence_of_accidents_loses_a_committed_row(request, tmp_path, with_old_versions):
    """sequences.py says how. Run that with a larger --count for a longer trial."""
    command = [sys.executable, Path(__file__).with_name("sequences.py"), tmp_path, "--count", "6"]
    if with_old_versions:
        command += ["--first-seed", "6", "--old-duckdb", request.getfixturevalue("old_duckdb")]
        command += ["--old-folder", request.getfixturevalue("format_1_dir")]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    steps = json.loads(result.stdout)
    assert {"killed refresh", f"unclean write by DuckDB {1 if with_old_versions else 2}"} <= steps.keys()
