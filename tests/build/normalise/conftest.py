import itertools

import polars as pl
import pytest

from cardlex.build.normalise import normalise
from invented import write_source


@pytest.fixture
def normalised(tmp_path):
    """Normalises invented cards, a whole file, or bytes, and gives each table's rows by its name."""
    numbers = itertools.count()

    def run(content):
        source, out_dir = tmp_path / "source.json", tmp_path / f"out [{next(numbers)}]"
        source.write_bytes(content) if isinstance(content, bytes) else write_source(source, content)
        out_dir.mkdir()
        run.warnings = normalise(source, out_dir, lambda done, total: None, name=source.name)
        return {path.stem: pl.read_parquet(path, glob=False).to_dicts() for path in out_dir.glob("*.parquet")}

    return run
