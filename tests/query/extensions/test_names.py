"""A name that the user has is theirs, and cardlex goes on reaching its own."""

import json
import shutil

import duckdb
import pytest

import cardlex
from cardlex.build.load.user_objects import list_objects
from cardlex.common.database import open_database
from cardlex.query.extensions.names import Name, Names

COMMANDS = [
    ["search", "t:creature is:permanent -is:vanilla"],
    ["search", "f:vintage or ~bounce or ability(does:draw)"],
    ["saved", "card_draw"],
    ["card", "Quayside Archivist"],
    ["coverage"],
    ["gaps"],
]


@pytest.fixture
def data_dir(demo_data_dir, tmp_path):
    folder = shutil.copytree(demo_data_dir, tmp_path / "data", symlinks=True)
    (folder / "user/sql").mkdir(parents=True)
    return folder


def rows(data_dir, sql):
    with duckdb.connect(data_dir / "cards.duckdb") as connection:
        return connection.execute(sql).fetchall()


def load(cli, data_dir, **files):
    for name, text in files.items():
        (data_dir / f"user/sql/{name}.sql").write_text(text)
    result = cli("load", "--data-dir", data_dir)
    assert result.exit_code == 0, result.stderr
    return result.stderr


def view_sizes(connection, names):
    return {name: connection.execute(f'select count(*) from "{name}"').fetchall() for name in names}


@pytest.mark.parametrize("kinds", [("table",), ("macro", "macro table"), ("view",)], ids=str)
@pytest.mark.slow
def test_the_user_may_have_every_name(cli, demo_data_dir, data_dir, kinds):
    with open_database(demo_data_dir) as connection:
        objects = list_objects(connection)
        # These count runs, of which the folder is about to have more.
        views = {each.name for each in objects if each.kind == "view"} - {"coverage_by_run"}
        sizes = view_sizes(connection, views)
    taken = {each.name for each in objects if each.kind in kinds}
    is_macro = "macro" in kinds
    make = "create macro {}() as 'mine';" if is_macro else "create view {} as select 'mine';"
    assert "left out" not in load(cli, data_dir, mine="\n".join(map(make.format, taken)))
    load(cli, data_dir, more="-- A second load starts from the first.")

    with duckdb.connect(data_dir / "cards.duckdb", read_only=True) as connection:
        for name in taken:
            query = f"select {name}()" if is_macro else f"from {name}"
            assert connection.execute(query).fetchall() == [("mine",)]
        assert view_sizes(connection, views - taken) == {name: sizes[name] for name in views - taken}
    for words in COMMANDS:
        now, before = (cli(*words, "--data-dir", folder) for folder in (data_dir, demo_data_dir))
        assert (now.exit_code, now.stdout) == (0, before.stdout), now.stderr


def test_table_in_the_database_keeps_its_name_until_it_is_dropped(cli, data_dir):
    rows(data_dir, "create or replace table effects as select 'Quayside Archivist' as pick")
    rows(data_dir, "create or replace macro rarity_rank(x) as 'mine'")
    assert "cardlex_own.effects" in load(cli, data_dir, picks="create view picks as from effects")
    answer = cli(
        "sql", "select *, rarity_rank(1) as r from picks", "--format", "json", "--data-dir", data_dir
    )
    assert json.loads(answer.stdout) == [{"pick": "Quayside Archivist", "r": "mine"}]
    with cardlex.open_database(data_dir) as connection:
        assert connection.execute("select count(pick) from effects").fetchall() == [(1,)]
    found = cardlex.search_cards("does:draw", where="name in (select pick from effects)", data_dir=data_dir)
    assert found["name"].to_list() == ["Quayside Archivist"]
    explained = cli("search", "does:draw", "--explain", "--data-dir", data_dir).stdout
    assert "Quayside Archivist" in cli("sql", explained, "--format", "csv", "--data-dir", data_dir).stdout

    rows(data_dir, "drop table effects; drop macro rarity_rank")
    load(cli, data_dir, picks="")
    assert rows(data_dir, "select schema_name from duckdb_tables() where table_name = 'effects'") == [
        ("main",)
    ]
    assert rows(data_dir, "from duckdb_schemas() where schema_name = 'cardlex_own'") == []


def test_users_view_that_is_a_predicate_answers_to_is(cli, data_dir):
    load(cli, data_dir, mine="create view is_vanilla as select card_id from cards where name like 'Quay%'")
    assert cardlex.search_cards("is:vanilla", data_dir=data_dir)["name"].to_list() == ["Quayside Archivist"]


def test_only_the_displaced_names_of_a_macro_are_qualified():
    names = Names([Name.of("table", "costs"), Name.of("macro", "size")])
    text = "select size(costs), resize(1), a is distinct from costs from costs join costs_of using (size)"
    assert names.qualify(text) == (
        "select cardlex_own.size(costs), resize(1), a is distinct from costs "
        "from cardlex_own.costs join costs_of using (size)"
    )
    assert names.qualify("with costs as (select 1) from costs") == "with costs as (select 1) from costs"
