"""The notebooks, run on the demo."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

altair = pytest.importorskip("altair")
pytest.importorskip("marimo")

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


@pytest.fixture
def run(monkeypatch, demo_data_dir):
    """Runs every cell but those that define `given`, and returns what the cells showed and defined."""

    def run(name, data_dir=demo_data_dir, **given):
        monkeypatch.setenv("CARDLEX_DATA_DIR", str(data_dir))
        return runpy.run_path(str(NOTEBOOKS / f"{name}.py"))["app"].run(defs=given or None)

    return run


def test_every_stop_of_the_tour_has_rows_and_a_valid_chart(run):
    shown, defined = run("abilities_tour")
    for name in ("drawers", "colour_pie", "growth", "kinds", "follow_ups", "burn"):
        assert len(defined[name]) > 0, name
    charts = [each.to_dict(validate=True) for each in shown if isinstance(each, altair.TopLevelMixin)]
    assert len(charts) == 5


def test_the_workbench_goes_from_the_first_gap_to_its_stop(run):
    _, defined = run("grammar_workbench")
    first = defined["gaps"].row(0, named=True)
    assert defined["retried"]["status"].to_list() == ["failed"] * first["lines"]
    assert f"▸{first['gap'].split()[-1]}" in defined["readings"]["marked"][0].lower()


def test_the_workbench_shows_the_tree_of_an_edited_line(run):
    picked = {"name": "Dune Kite", "type_line": "Instant"}
    shown, _ = run("grammar_workbench", draft=SimpleNamespace(value="Scry 2."), picked=picked)
    assert any("scry" in each.text and "marimo-json-output" in each.text for each in shown if each)


@pytest.mark.parametrize("name", ["abilities_tour", "grammar_workbench"])
def test_without_a_database_a_notebook_says_what_to_run(run, tmp_path, name):
    shown, _ = run(name, data_dir=tmp_path)
    assert any("make demo" in each.text for each in shown if each)
