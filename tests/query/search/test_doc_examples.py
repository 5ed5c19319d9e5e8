"""Every example in the docs runs on invented cards. On the corpus it finds the real cards that it names."""

import json
import re
import shlex
from pathlib import Path

import pytest

import cardlex
from cardlex.query.search import output
from cardlex.query.search.keys import KEYS
from cardlex.query.search.parser import parse_query
from cardlex.query.search.terms.comparing import COMPARISONS
from cardlex.query.search.tree import terms_of

DOCS = Path(__file__).parents[3] / "docs"
SEARCH, SQL, COOKBOOK, API = (
    (DOCS / f"{name}.md").read_text(encoding="utf-8")
    for name in ("search", "sql", "sql-cookbook", "python-api")
)


def code_spans(text):
    return [
        (double or single).replace("\\|", "|")
        for double, single in re.findall(r"`` (.+?) ``|`([^`\n]+)`", text)
    ]


def is_query(span):
    is_column = re.fullmatch(r"\w+\.\w+", span)
    return not is_column and not span.startswith("--")


TABLE_ROWS = "\n".join(line for line in SEARCH.splitlines() if line.startswith("|"))
QUERIES = [
    *filter(is_query, code_spans(TABLE_ROWS)),
    *(span for span in code_spans(SEARCH) if re.match(r"-?[a-z]+:[^ ]", span)),
]
QUERIES = list(dict.fromkeys(QUERIES))
EXAMPLES = re.findall(
    r"^\| `((?:is:|function:|ability\().*?)` \| ([^|`]+) \| ([^|`]+) \|$", SEARCH, re.MULTILINE
)
SQL_EXAMPLES, RECIPES = (re.findall(r"```sql\n(.*?)```", page, re.DOTALL) for page in (SQL, COOKBOOK))
MACRO_CALLS = [span for span in code_spans(SQL) if re.fullmatch(r"\w+\(.+\)", span)]


@pytest.mark.parametrize("query", QUERIES)
def test_command_and_python_api_agree(cli, data_dir, query):
    result = cli("search", query, "--format", "json", "--data-dir", data_dir)
    assert result.exit_code == 0, result.stderr
    frame = cardlex.search_cards(query, data_dir=data_dir)
    assert [row["name"] for row in json.loads(result.stdout)] == frame["name"].to_list()


def test_reference_shows_every_key_and_predicate(connection):
    parsed = [parse_query(query) for query in QUERIES]
    terms = [
        term for each in parsed for term in (*each.output, *dict(terms_of(each.tree) if each.tree else ()))
    ]
    assert {term.key for term in terms} | {"not", *COMPARISONS} == set(KEYS)
    shown = {term.value if term.key == "is" else f"has_{term.value}" for term in terms}
    assert {name for (name,) in connection.execute("select name from predicates").fetchall()} <= shown
    columns = re.split(", | or ", re.search(r"Picks columns: (.*)\.", SEARCH)[1])
    assert {output.COLUMNS[name] for name in columns} == set(output.COLUMNS.values())


@pytest.mark.parametrize(
    "command", re.findall(r"^    cardlex (?!card)(.*)", SEARCH + SQL + COOKBOOK, re.MULTILINE)
)
def test_command_runs(cli, data_dir, command):
    assert cli(*shlex.split(command), "--data-dir", data_dir).exit_code == 0


def test_error_is_shown_as_it_is_printed(cli, data_dir):
    command, shown = re.search(r"^    \$ cardlex (.*)\n((?:    .*\n)+)", SEARCH, re.MULTILINE).groups()
    assert cli(*shlex.split(command), "--data-dir", data_dir).stderr == re.sub("(?m)^    ", "", shown)


@pytest.mark.parametrize(
    "sql", [*SQL_EXAMPLES, *RECIPES, *(f"select {call} from catalog" for call in MACRO_CALLS)]
)
def test_recipe_runs(connection, sql):
    assert connection.execute(sql).description


def test_python_example_runs(data_dir, monkeypatch, capsys):
    monkeypatch.setenv("CARDLEX_DATA_DIR", str(data_dir))
    exec(re.search(r"```python\n(.*?)```", API, re.DOTALL)[1], {})
    assert "Steeple Golem" in capsys.readouterr().out


def check(corpus, found, wanted, unwanted):
    wanted, unwanted = set(wanted.split("; ")), set(unwanted.split("; "))
    assert wanted | unwanted <= {name for (name,) in corpus.execute("select name from cards").fetchall()}
    assert (wanted - set(found), unwanted & set(found)) == (set(), set())


def test_on_the_corpus_every_query_finds_something(corpus, names):
    # The corpus has no prepare card, and its sets are all released.
    queries = [query for query in QUERIES if query not in ("is:prepare", "date>now")]
    assert [query for query in queries if not names(corpus, f"({query}) .name")] == []


@pytest.mark.parametrize(
    ("query", "wanted", "unwanted"),
    [
        *EXAMPLES,
        ("~bounce", "Unsummon; Commit // Memory", "Sensei's Divining Top"),
        ("%%%u", "Spire Golem; Island; Dukhara Peafowl", "Sol Ring"),
        ("%%u", "Memnarch; Island", "Spire Golem"),
        ("#bp,bp;gp,gp ##3", "Dismember", "Surgical Extraction"),
        ("*elf,druid 1/ elf|elves", "Llanowar Elves; Elves of Deep Shadow", "Elvish Archdruid"),
        ("%!u *!instant", "Birds of Paradise", "Opt"),
        ("$$$tsp", "Damnation; Tarmogoyf", "Opt"),
        ("@@flying", "Serra Angel; Smuggler's Copter", "Jump; Kitesail Corsair"),
        ("is:commander", "Atraxa, Praetors' Voice; Grist, the Hunger Tide", "Brisela, Voice of Nightmares"),
        ("is:funny", "Subgoyf; Blacker Lotus; Convention Maro", "Oracle of the Alpha; Day of Black Sun"),
        ("is:party", "Stonework Packbeast; Mistform Ultimus", "Circle of the Moon Druid"),
        ("c:ur", "Fire // Ice", "Commit // Memory"),
        ("is:companion", "Lurrus of the Dream-Den", "Rose Tyler"),
        ("is:flip or is:meld or is:leveler or is:mdfc", "Student of Warfare", "Fire // Ice"),
    ],
)
def test_on_the_corpus_query_finds(corpus, names, query, wanted, unwanted):
    check(corpus, names(corpus, query), wanted, unwanted)


@pytest.mark.parametrize("sql", [sql for sql in SQL_EXAMPLES + RECIPES if sql.startswith("-- Finds")])
def test_on_the_corpus_recipe_finds(corpus, sql):
    wanted, unwanted = re.match(r"-- Finds (.*), not (.*)\.", sql).groups()
    check(corpus, [row[0] for row in corpus.execute(sql).fetchall()], wanted, unwanted)


@pytest.mark.parametrize("sql", RECIPES)
def test_recipe_matches_no_words(sql):
    assert not re.search(r"(?i)\b(i?like|glob|similar|regexp_\w+|json\w*|contains)\b|->|~", sql)


def test_on_the_corpus_each_of_an_analysts_questions_has_a_recipe(corpus, reference_dir):
    answers = [{row[0] for row in corpus.execute(sql).fetchall()} for sql in RECIPES]
    questions = (reference_dir / "cases/questions.jsonl").read_text(encoding="utf-8").splitlines()
    unanswered = [
        case["question"]
        for case in map(json.loads, questions)
        if not any(found >= set(case["must"]) and found.isdisjoint(case["must_not"]) for found in answers)
    ]
    assert unanswered == []
