import json
import subprocess
import sys

import duckdb
import polars as pl
import pytest

import cardlex


def test_search_gives_a_frame(data_dir):
    cards = cardlex.search_cards("t:elf .cmc order:cmc", where="power = 1", data_dir=str(data_dir))
    assert cards.rows(named=True) == [
        {"cmc": 1, "name": "Mossgate Elves"},
        {"cmc": 2, "name": "Elves of the Weir"},
    ]


@pytest.mark.parametrize("query", ["name:/^m.*s$/", "date>arn or t:elf"])
def test_term_that_asks_the_database_while_it_is_compiled(data_dir, query):
    assert "Mossgate Elves" in cardlex.search_cards(query, data_dir=data_dir)["name"]


def test_empty_result_keeps_its_columns(data_dir):
    nothing, something = (cardlex.search_cards(query, data_dir=data_dir) for query in ("t:nothing", "t:elf"))
    assert nothing.is_empty()
    assert nothing.schema == something.schema


def test_database_is_read_only_and_found_by_the_environment(data_dir, monkeypatch):
    monkeypatch.setenv("CARDLEX_DATA_DIR", str(data_dir))
    with cardlex.open_database() as database:
        assert database.sql("select count(*) from sets").pl().item() == 3
        with pytest.raises(duckdb.Error, match="read-only"):
            database.execute("delete from sets")


def test_problems_are_one_kind_of_error(data_dir, tmp_path):
    with pytest.raises(cardlex.CardlexError, match="Did you mean flying"):
        cardlex.search_cards("kw:flyng", data_dir=data_dir)
    with pytest.raises(cardlex.CardlexError, match="no database"):
        cardlex.open_database(tmp_path)


def test_parse_gives_a_row_for_each_line():
    lines = cardlex.parse_text(
        "Zap deals 2 damage to any target.\nDraw a frob.", name="Zap", type_line="Instant"
    )
    assert lines.select("line_no", "status", "kind", "stop_offset").rows() == [
        (1, "parsed", "spell", None),
        (2, "failed", "spell", 7),
    ]
    assert json.loads(lines["tree"][0])["ability"]["effect"]["node"] == "deal_damage"
    assert cardlex.parse_text("").schema == lines.schema
    assert isinstance(lines, pl.DataFrame)


def test_import_loads_no_library():
    check = "import cardlex, sys; assert not {'polars', 'duckdb', 'typer'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
