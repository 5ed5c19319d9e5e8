"""The reference corpora and samples, when they are at hand."""

import polars as pl
import pytest

from nights import query

COUNTS = "select " + ", ".join(
    f"(select count(*) from {name})" for name in ("sets", "printings", "cards", "tokens")
)


def test_2026_counts(corpus_data_dir):
    assert query(corpus_data_dir, COUNTS) == [(712, 82_729, 32_817, 2_506)]
    [(lines,)] = query(corpus_data_dir, "select count(*) from lines where status != 'reminder'")
    assert lines == pytest.approx(61_476, rel=0.002)
    assert query(corpus_data_dir, "select count(*) from cards where is_tournament") == [(28_835,)]
    assert query(corpus_data_dir, "from rejects") == []


def test_2022_counts_over_http(cli, reference_dir, mirror, tmp_path):
    for path in (reference_dir / "corpus/2022").iterdir():
        mirror.files[f"/{path.name}"] = path.read_bytes()
    assert cli("download", "--source", mirror.url, "--data-dir", tmp_path).exit_code == 0
    assert cli("normalise", "--data-dir", tmp_path).exit_code == 0
    counts = {path.stem: len(pl.read_parquet(path)) for path in tmp_path.glob("store/*/*.parquet")}
    assert [counts[name] for name in ("sets", "printings", "cards", "tokens")] == [579, 59_634, 23_738, 3_508]


@pytest.mark.parametrize(
    ("sample", "outcome"),
    [
        ("ISD.json.gz", "normalise: done"),
        ("v4-E02.json.gz", "v3 or v4"),
        ("Meta.json", "no MTGJSON cards"),
        ("Keywords.json", "no MTGJSON cards"),
    ],
)
def test_samples(cli, reference_dir, tmp_path, sample, outcome):
    cli("download", "--source", reference_dir / "samples" / sample, "--data-dir", tmp_path)
    assert outcome in cli("normalise", "--data-dir", tmp_path).stderr
