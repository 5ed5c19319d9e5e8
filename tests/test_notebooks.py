"""The notebooks, run on the demo."""

import runpy
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardlex.common import resources
from cardlex.syntax.grammar import load_grammar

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


def test_the_deck_report_plots_a_deck(run):
    shown, defined = run("deck_report")
    assert defined["deck"].unknown == []
    charts = [each.to_dict(validate=True) for each in shown if isinstance(each, altair.TopLevelMixin)]
    assert len(charts) == 4


def test_the_workbench_goes_from_the_first_gap_to_its_stop(run):
    _, defined = run("grammar_workbench")
    first = defined["gaps"].row(0, named=True)
    assert defined["retried"]["status"].to_list() == ["failed"] * first["lines"]
    assert f"▸{first['gap'].split()[-1]}" in defined["readings"]["marked"][0].lower()


def test_the_workbench_shows_the_tree_of_an_edited_line(run):
    picked = {"name": "Dune Kite", "type_line": "Instant"}
    shown, _ = run("grammar_workbench", draft=SimpleNamespace(value="Scry 2."), picked=picked)
    assert any("scry" in each.text and "marimo-json-output" in each.text for each in shown if each)


def test_the_workbench_shows_what_an_edit_changes(run, tmp_path, monkeypatch, request):
    request.addfinalizer(load_grammar.cache_clear)
    grammar = shutil.copytree(resources.GRAMMAR_DIR, tmp_path / "grammar")
    for path in grammar.rglob("*.rules"):
        path.write_text(path.read_text("utf-8").replace("-> draw /", "-> peek /"), "utf-8")
    monkeypatch.setattr(resources, "GRAMMAR_DIR", grammar)
    shown, defined = run("grammar_workbench")
    assert {line.change for line in defined["trial"].changes} == {"tree_changed", "meaning_changed"}
    assert any("<pre" in each.text and "peek" in each.text for each in shown if each)


@pytest.mark.parametrize("name", ["abilities_tour", "deck_report", "grammar_workbench"])
def test_without_a_database_a_notebook_says_what_to_run(run, tmp_path, name):
    shown, _ = run(name, data_dir=tmp_path)
    assert any("make demo" in each.text for each in shown if each)
