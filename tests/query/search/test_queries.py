import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlex import CardlexError
from cardlex.query.search import Search, card_ids
from cardlex.query.search.errors import QueryError
from cardlex.query.search.keys import SIGILS, SPELLINGS
from cardlex.query.search.parser import parse_query

LINES = Path(__file__).with_name("queries.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.rpartition(" =>")[::2] for line in LINES if " =>" in line]
QUERIES = [query for query, _ in CASES]


@pytest.mark.parametrize(("query", "expected"), CASES, ids=QUERIES)
def test_query_finds(connection, names, query, expected):
    everything = [name for (name,) in connection.execute("select name from cards").fetchall()]
    wanted = []
    for part in expected.split():
        [name] = [name for name in everything if part.replace("_", " ") in name]
        wanted.append(name)
    assert names(connection, query) == sorted(wanted)


@pytest.mark.parametrize("query", QUERIES[::4])
def test_explained_sql_and_negation_agree_with_the_search(connection, query):
    search = Search(connection, query)
    assert connection.execute(search.explain()).fetchall() == search.matches().rows
    both = card_ids(connection, query) + card_ids(connection, f"-({query})")
    assert sorted(both) == sorted(card_ids(connection, ".name"))


def test_explain_quotes_text_that_looks_like_sql(connection):
    search = Search(connection, "name:\"x' or '$1'='$1\" or o:$2")
    assert "'x'' or ''$1''=''$1'" in search.explain()
    assert connection.execute(search.explain()).fetchall() == search.matches().rows == []


@pytest.mark.parametrize(
    ("query", "place", "words"),
    [
        ("t:elf colr:r", "colr", "Did you mean color?"),
        ("Circle of Warding: Red", "Warding", "use quotes"),
        ("atag:eel", "atag", "MTGJSON has no"),
        ("is:tax", "tax", "Did you mean function:tax?"),
        ("otag:spot-removal", "spot-removal", "Did you mean is:spot_removal?"),
        ("oracleid:eel", "oracleid", "ask in SQL"),
        ("usd<1", "usd", "prices"),
        ("art:eel", "art", "MTGJSON has no"),
        ("order:usd", "usd", "prices"),
        ("c:espr", "espr", "Did you mean esper?"),
        ("c:rc", "rc", "both coloured and colourless"),
        ("is:vanila", "vanila", "Did you mean vanilla?"),
        ("~bonce", "bonce", "Did you mean bounce?"),
        ("kw:flyng", "flyng", "Did you mean flying?"),
        ("does:drwa", "drwa", "Did you mean draw?"),
        ("trigger:die", "die", "Did you mean dies?"),
        ("kind:trigered", "trigered", "Did you mean triggered?"),
        ("rule:lines", "lines", "Did you mean line?"),
        ("f:modren", "modren", "Did you mean modern?"),
        ("r:mythc", "mythc", "Did you mean mythic?"),
        (".cmc,nme", "nme", "Did you mean name?"),
        ("direction:up", "up", "asc, desc"),
        ("mv>three", "three", "not a number"),
        ("mv:evn", "evn", "Did you mean even?"),
        ("m:2q", "2q", "not a mana cost"),
        ("devotion:2", "2", "coloured symbols"),
        ("date>2020-13-01", "2020-13-01", "no date"),
        ("t>elf", ">", "cannot be compared"),
        ("t:elf > 3", ">", "needs a key"),
        ("cmx = 3", "cmx", "Did you mean cmc?"),
        ("t: c:r", " ", "A value must follow t:"),
        ("mv >= or t:elf", " ", "A value must follow mv >="),
        ("@@scry", "scry", "no keyword"),
        ("kw:scyr", "scyr", "Did you mean scry?"),
        ("layout:sage", "sage", "Did you mean saga?"),
        ("layout:emblem", "emblem", "table tokens"),
        ("border:pink", "pink", "There are: black"),
        ("frame:showcase", "showcase", "frame effects"),
        ("st:expansoin", "expansoin", "Did you mean expansion?"),
        ("lang:klingon", "klingon", "no language"),
        ("is:foil", "foil", "finishes"),
        ("is:buy_a_box", "buy_a_box", "product"),
        ("-in:booster", "booster", "product"),
        ("new:art", "new", "cannot be answered"),
        ("order:spoiled", "spoiled", "only Scryfall"),
        ("prints>many", "many", "not a number"),
        ('o:"draw', '"', "never closed"),
        ('o:""', '""', "nothing here"),
        ('o:"a"b', "b", "space is missing"),
        ("o:/draw", "/", "never closed"),
        ("o:/(draw/", "/(draw/", "not valid"),
        ("o:/draw(?! a)/", "/draw(?! a)/", "do not support lookahead"),
        ("o:/(?<=a)b/", "/(?<=a)b/", "do not support lookbehind"),
        (r"o:/(a)\1/", r"/(a)\1/", "do not support backreferences"),
        ("t:elf (c:g", "(", "never closed"),
        ("t:elf)", ")", "closes nothing"),
        ("t:elf or", "", "term is missing"),
        ("or t:elf", "or", "term is missing"),
        ("()", ")", "term is missing"),
        ("-order:name", "-", "Only a condition"),
        ("ability:draw", "ability", "in brackets"),
        ("(and (memq 'blue COLORS) (memq 'instant TYPES))", "and", "Lisp"),
        ("(> CMC SIZE)", ">", "Lisp"),
        ('@(rx "draw")', "(", "Lisp"),
        ("a\x1b[31m", "\x1b", "control character"),
        ("a\udcff", "\udcff", "UTF-8"),
        (" ", "", "empty"),
        pytest.param("a" * 1_000_000, "a", "limit is 4,000", id="long"),
        pytest.param("(" * 1000 + "a" + ")" * 1000, "(", "limit is 20", id="deep"),
        pytest.param("-" * 1000 + "a", "-", "limit is 20", id="negations"),
        pytest.param("a " * 100 + "b", "b", "limit is 100", id="many"),
    ],
)
def test_mistake_is_pointed_at(connection, query, place, words):
    with pytest.raises(QueryError, match=re.escape(words)) as caught:
        Search(connection, query)
    assert query[caught.value.start : caught.value.end] == place
    assert len(str(caught.value)) < 600


def test_caret_stands_under_the_place_after_wide_characters(connection):
    with pytest.raises(QueryError) as caught:
        Search(connection, "稲妻\tkw:flyng")
    assert str(caught.value).splitlines()[1:] == ["  稲妻 kw:flyng", "          ^^^^^"]


def test_queries_at_the_limits_run(connection, names):
    assert len(names(connection, " or ".join(["t:elf"] * 100))) == 2
    assert len(names(connection, "(e:arn (t:x or " * 10 + "r:rare" + "))" * 10)) == 2


@pytest.mark.parametrize(
    ("query", "order"),
    [
        ("t:artifact order:cmc", "Tin Sluice Steeple"),
        ("order:mv t:artifact direction:desc", "Steeple Sluice Tin"),
        ("t:artifact .name,power order:power direction:desc", "Steeple Sluice Tin"),
        ("**^go order:color", "Fen Goat Idle Steeple"),
        ("t:instant order:rarity dir:desc", "Ancestral Ebb Lîm-Vor's Unstitch"),
        ("t:goat or t:druid order:released", "Mossgate Goat"),
    ],
)
def test_order(connection, names, query, order):
    assert [name.split()[0] for name in names(connection, query)] == order.split()


def test_where_adds_a_condition(connection, names):
    assert names(connection, "t:golem or t:goat", "mana_value >= power + toughness -- big") == [
        "Steeple Golem"
    ]
    assert names(connection, "t:goat", "false or name like '%$1%'") == []


@pytest.mark.parametrize(
    "where", ["powr > 1", "true) or (true", "true; select 1", "", "name = ?", "name = $1"]
)
def test_where_must_be_one_condition(connection, where):
    with pytest.raises(CardlexError, match="--where takes one SQL condition"):
        Search(connection, "t:elf", where)


@pytest.mark.parametrize(
    ("query", "hidden", "doubtful"),
    [
        ("does:draw", 1, 0),
        ("does:draw c:g", 0, 0),
        ("does:destroy", 0, 0),
        ("ability(kind:static does:draw)", 1, 0),
        ("ability(trigger:dies does:draw)", 0, 0),
        ("does:draw or t:shapeshifter", 0, 0),
        ("-does:draw", 0, 1),
        ("o:draw", 0, 0),
    ],
)
def test_failed_lines_that_could_change_the_answer(connection, query, hidden, doubtful):
    search = Search(connection, query)
    assert [len(lines) for lines in search.unread_lines(search.matches().card_ids)] == [hidden, doubtful]


PIECES = [
    *(f"{spelling}:" for spelling in SPELLINGS),
    *SIGILS,
    *re.split(" ", "( ) ability( - ! | & , ; ^ $ / \\ \" ' { } = < >= != /= * ~ ."),
    *["0", "2", "1.5", "2020", "u", "wp", "elf", "draw", "arn", "name"],
    *[" ", " ", " or ", " and "],
]
STRINGS = st.one_of(
    st.text(st.characters(), max_size=30),
    st.lists(st.sampled_from(PIECES), max_size=10).map("".join),
    st.lists(st.sampled_from([*QUERIES, *"()|-", "or"]), max_size=4).map(" ".join),
    st.tuples(st.sampled_from(QUERIES), st.integers(0, 20), st.sampled_from(PIECES)).map(
        lambda edit: edit[0][: edit[1]] + edit[2] + edit[0][edit[1] + 1 :]
    ),
)


@settings(derandomize=True, deadline=None, max_examples=600, database=None)
@given(STRINGS)
def test_any_string_gives_a_result_or_a_located_error(connection, query):
    try:
        search = Search(connection, query)
    except QueryError as error:
        assert 0 <= error.start <= len(query)
        assert str(error).encode().endswith(b"^")
    else:
        found = search.matches()
        assert connection.execute(search.explain()).fetchall() == found.rows
        search.unread_lines(found.card_ids)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.text(min_size=1, max_size=20))
def test_quoted_text_is_read_as_it_was_typed(text):
    with suppress(QueryError):  # control characters, or nothing but spaces
        term = parse_query('o:"' + re.sub(r'(["“”\\])', r"\\\1", text) + '"').tree
        assert term.value == re.sub(r"\s", " ", text)
