import json
import re
import shlex
from pathlib import Path

import duckdb
import pytest

from cardlex.query.extensions import user_sql
from invented import card

CARDS = [
    card("Unsummon", "Return target creature to its owner's hand.", "Instant", "{U}"),
    card("Reed Looter", "{T}: Draw a card, then discard a card.", "Creature — Merfolk", "{2}{U}"),
    card("Bog Ox", None, "Creature — Ox", "{1}", power="3", toughness="3"),
]
GUIDE = (Path(__file__).parents[3] / "docs/extending.md").read_text(encoding="utf-8")
GOOD = {
    **dict(re.findall(r"^`user/(\S+)`.*:\n\n```\w+\n((?s:.*?))```", GUIDE, re.MULTILINE)),
    "sql/a_needs_z.sql": "create view is_huge as select card_id from catalog where twice(power) > 4;",
    "sql/z.sql": "/* é */ CREATE OR REPLACE MACRO twice(x) AS 2 * x;\r\n".encode("utf-16"),
    "sql/notes.sql": "create table notes (note text); insert into notes values ('a; b');\n-- the end",
    "sql/empty.sql": "-- Nothing yet.",
    "sql/predicates/Vanilla.SQL": "select card_id from cards where name = 'Unsummon';",
    "lists/My Cube.csv": "Count;Name\n1;bog ox\n",
    "lists/.DS_Store": b"\0\0",
}
BROKEN = {
    "sql/typo.sql": ("create view halfway as select 1;\ncreate veiw other as select 1;", "line 2"),
    "sql/missing.sql": ("create view halfway as select 1; create view other as from nowhere;", "nowhere"),
    "sql/drops.sql": ("drop table cards;", "cards is taken"),
    "sql/deletes.sql": ("-- tidy up\ndelete from lines;", "delete from lines"),
    "sql/replaces.sql": ('create or replace view main."CATALOG" as from nowhere;', "nowhere"),
    "sql/shadows.sql": ("create macro lower(x) as 'x';", "lower is taken"),
    "sql/commits.sql": ("commit; create view halfway as select 1;", "commit"),
    "sql/lone.sql": ("select card_id from cards", "move it to predicates/"),
    "sql/endless.sql": (
        "create table endless as select sum(range) from range(1e15::bigint);",
        "ran for more",
    ),
    "sql/binary.sql": (b"\0\1\2", "not a text file"),
    "sql/predicates/dfc.sql": ("select name from cards", "card_id"),
    "sql/predicates/blank.sql": ("", "no select"),
    "sql/predicates/casts.sql": ("select card_id from cards where name::integer > 1", "Conversion"),
    "sql/searches/ramp.sql": ("select card_id from is_ramp", "recursion"),
    "sql/searches/clue.sql": ("-- clue: (\nselect card_id from cards", "missing )"),
    "lists/photo.txt": (b"\0\1\2", "not a text file"),
    "lists/slip.txt": ("Bog Ox\nUnsumon\n", "line 2: no card is called 'Unsumon'. Did you mean 'Unsummon'?"),
}


@pytest.fixture(scope="module")
def built(cli, build_data_dir):
    data_dir = build_data_dir(CARDS)
    for name, content in (GOOD | {name: content for name, (content, _) in BROKEN.items()}).items():
        path = data_dir / "user" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(user_sql, "SECONDS_PER_FILE", 2)
        result = cli("load", "--data-dir", data_dir)
    assert result.exit_code == 0, result.stderr
    (data_dir / "user/sql/endless.sql").unlink()
    return data_dir, result.stderr


def found(cli, data_dir, *words):
    result = cli("search", *words, "--format", "json", "--data-dir", data_dir)
    assert result.exit_code == 0, result.stderr
    return [row["name"] for row in json.loads(result.stdout)]


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (["--where", "mana_value > size(power, toughness)"], ["Reed Looter"]),
        (["ability(is:looter cost:tap)"], ["Reed Looter"]),
        (["ability(is:looter cost:sacrifice)"], []),
        (["is:huge"], ["Bog Ox"]),
        (["is:vanilla"], ["Unsummon"]),
        (["is:dfc or is:ramp"], []),
        (["~pet_cards"], ["Unsummon"]),
        (["list:MyCube"], ["Bog Ox"]),
        (["~slip"], ["Bog Ox"]),
        (["~bounce"], ["Unsummon"]),
    ],
)
def test_users_files_are_searchable(cli, built, words, names):
    assert found(cli, built[0], *words) == names


@pytest.mark.parametrize("command", re.findall(r"^    cardlex (.*)", GUIDE, re.MULTILINE))
def test_example_of_the_guide_finds_something(cli, built, command):
    result = cli(*shlex.split(command), "--format", "json", "--data-dir", built[0])
    assert json.loads(result.stdout)


@pytest.mark.parametrize("name", BROKEN)
def test_broken_file_is_named_with_its_cause(built, name):
    [warning] = [line for line in built[1].splitlines() if name in line]
    assert BROKEN[name][1] in warning


def test_good_files_get_no_warning(built):
    assert [name for name in GOOD if name in built[1]] == [
        "lists/pet_cards.txt"
    ]  # its real cards are not here


def test_broken_file_leaves_nothing_behind(built):
    with duckdb.connect((built[0] / "cards.duckdb").resolve(), read_only=True) as connection:
        assert connection.execute("from duckdb_views() where view_name = 'halfway'").fetchall() == []
        assert connection.execute("select count(*) from lines").fetchall() == [(2,)]
        assert connection.execute("from notes").fetchall() == [("a; b",)]


@pytest.mark.slow
def test_refresh_applies_the_files_as_they_are_now(cli, built, build_data_dir):
    data_dir = built[0]
    (data_dir / "user/sql/predicates/Vanilla.SQL").unlink()
    (data_dir / "user/lists/bounce.txt").write_text("Bog Ox")
    build_data_dir([*CARDS, card("Fen Ox", "Reach", power="4")], data_dir)
    assert found(cli, data_dir, "is:huge") == ["Bog Ox", "Fen Ox"]
    assert found(cli, data_dir, "is:vanilla") == found(cli, data_dir, "~bounce") == ["Bog Ox"]
    assert (
        cli("sql", "select count(*) from notes", "--format", "csv", "--data-dir", data_dir).stdout[-2] == "1"
    )
