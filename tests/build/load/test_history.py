import duckdb
import polars as pl
import pytest

from cardlex.build.load import history
from cardlex.build.load.tables import create_tables
from cardlex.common.database import open_database
from cardlex.tables.history import HISTORY_TABLES
from invented import all_printings, card, card_set

NONSENSE = "Whenever a zorp blorps, whistle."


def twin(no, text):
    return card("Twin", text, identifiers={"scryfallOracleId": no})


@pytest.fixture(scope="module")
def data_dir(build_data_dir):
    stays = [
        card("Stays", "Flying\nReach"),
        card("Joke", f"Flying\n{NONSENSE}", legalities={}),
        card("Plain"),
    ]
    before = [*stays, card("Goes"), card("Errata", "Haste"), card("New Id", "Haste"), twin("2", "Reach")]
    after = [*stays, card("Comes", "(Only a reminder.)"), card("Errata", "Trample"), twin("1", "Haste")]
    after += [twin("2", "Reach"), card("New Id", "Haste", identifiers={"scryfallOracleId": "other"})]
    folder = build_data_dir(before)
    build_data_dir(after, folder)
    (folder / "cards.duckdb").unlink()
    reranked = [row | {"edhrecRank": 5} for row in after]
    return build_data_dir(all_printings(card_set("TST", reranked), date="2026-01-02"), folder)


@pytest.mark.slow
def test_runs_are_recorded_and_outlive_the_database(data_dir):
    runs = pl.read_parquet(data_dir / "parquet/runs.parquet").sort("run_id")
    assert runs["data_version"].to_list() == ["5.3.0+20260101", "5.3.0+20260101", "5.3.0+20260102"]
    assert [seconds > 0 for seconds in runs["annotate_seconds"]] == [True, True, False]
    counts = ["lines_parsed", "lines_failed", "cards_covered", "cards_with_text"]
    assert runs.select("cards", *counts).row(0) == (7, 6, 1, 4, 5)
    assert runs.select(f"tournament_{name}" for name in counts).row(0) == (5, 0, 4, 4)


def test_changes_of_text_and_none_for_dates_or_ranks(data_dir):
    with open_database(data_dir) as connection:
        query = "select run_id, card_name, change, text_before, text_after from changes order by all"
        changes = connection.execute(query).fetchall()
    assert changes == [
        (2, "Comes", "added", None, "(Only a reminder.)"),
        (2, "Errata", "reworded", "Haste", "Trample"),
        (2, "Goes", "removed", "", None),
        (2, "Twin", "added", None, "Haste"),
    ]


def test_changes_of_the_parse(data_dir, tmp_path):
    """The old run is this one, as another grammar would have read it."""
    for name in ("cards", "faces", "abilities"):
        pl.read_parquet(data_dir / f"parquet/{name}.parquet").write_parquet(tmp_path / f"{name}.parquet")
    connection = duckdb.connect()
    for name in ("cards", "faces", "printings", "lines", "abilities", "learnt_words"):
        connection.execute(f"create table {name} as from '{data_dir}/parquet/{name}.parquet'")
    connection.execute(f"""
        create table older as from lines;
        update older set status = 'failed', tree = null where card_name = 'Stays' and line_no = 1;
        update older set tree = '{{}}' where card_name = 'Stays' and line_no = 2;
        update older set status = 'parsed', tree = '{{}}' where text = '{NONSENSE}';
        copy older to '{tmp_path}/lines.parquet'
    """)
    create_tables(connection, HISTORY_TABLES)
    history.record_run(connection, tmp_path, {})
    assert connection.execute(
        "select card_name, change, text_after from changes order by all"
    ).fetchall() == [
        ("Joke", "lost", NONSENSE),
        ("Stays", "gained", "Flying"),
        ("Stays", "tree_changed", "Reach"),
    ]
    details = """
        select is_newly_failing, lines ->> '$[0].stop.stop_word', lines ->> '$[0].after.ability.node'
        from changes order by card_name, change
    """
    assert connection.execute(details).fetchall() == [
        (True, "zorp", None),
        (False, None, None),
        (False, None, "keyword"),
    ]


@pytest.mark.parametrize(
    ("edit", "changed"),
    [
        ("select * replace (ability_id + 7 as ability_id)", []),
        ("select * exclude (meaning)", ["Stays"]),
        ("select * replace (if(card_name = 'Stays', '{}', meaning) as meaning)", ["Stays"]),
    ],
)
def test_changes_of_meaning_alone(data_dir, tmp_path, edit, changed):
    connection = duckdb.connect()
    for name in ("cards", "faces", "printings", "lines", "abilities", "learnt_words"):
        connection.execute(f"create table {name} as from '{data_dir}/parquet/{name}.parquet'")
        connection.execute(f"copy {name} to '{tmp_path}/{name}.parquet'")
    connection.execute(f"copy ({edit} from abilities) to '{tmp_path}/abilities.parquet'")
    create_tables(connection, HISTORY_TABLES)
    history.record_run(connection, tmp_path, {})
    query = (
        "select card_name from changes where change = 'meaning_changed' and card_name in ('Stays', 'Plain')"
    )
    assert [name for (name,) in connection.execute(query).fetchall()] == changed
