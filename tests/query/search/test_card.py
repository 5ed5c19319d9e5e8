import shutil

import pytest

from invented import card, made_up_id


@pytest.fixture
def show(cli, data_dir):
    return lambda *words, **options: cli("card", *words, "--data-dir", data_dir, **options)


def test_card_with_its_lines(show):
    assert show("fen", "gorgon").stdout.splitlines() == [
        "Fen Gorgon  {2}{B}{B}",
        "Creature — Gorgon  4/3",
        "  triggered  When this creature enters, you gain 2 life.",
        "  triggered  When this creature dies, draw a card.",
    ]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("LIM-VORS SPARK", "Lîm-Vor's Spark"),
        ("marsh horror", "Marsh Clerk"),
        ("ebb/blaze up", "Blaze Up  {1}{R}"),
    ],
)
def test_name_is_forgiven(show, typed, shown):
    assert shown in show(typed).stdout


@pytest.mark.parametrize(("typed", "meant"), [("fen grogon", "Fen Gorgon"), ("orsa", "Orsa, Weir Keeper")])
def test_typo_gets_a_suggestion(show, typed, meant):
    result = show(typed)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"Did you mean '{meant}'" in result.stderr


@pytest.mark.parametrize(
    "typed", ["", "%", "z" * 100_000, "\udcff"], ids=["empty", "wildcard", "long", "bytes"]
)
def test_nonsense_gets_none(show, typed):
    result = show(typed)
    assert result.exit_code == 1
    assert "Did you mean" not in result.stderr


def test_lines_are_coloured_by_the_parse(show):
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": None}
    clerk = show("marsh clerk", env=terminal).stdout
    assert "\x1b[33mSacrifice a creature\x1b[0m: \x1b[32mTransform this creature\x1b[0m" in clerk
    assert "\x1b[36mMenace\x1b[0m" in clerk
    assert "Murk Shape \x1b[31mfrobnicates" in show("murk shape", env=terminal).stdout
    assert "stopped at 'frobnicates'" in show("murk shape").stdout


def test_trees_rulings_and_printings_come_on_request(show, cli):
    tree = cli("parse", "{T}: Add {G}.").stdout.splitlines()[0]
    plain, full = show("mossgate elves").stdout, show("mossgate elves", "--trees", "--printings").stdout
    for part in (tree, "1993-12-17  ARN  Old Sands", "mythic"):
        assert part in full
        assert part not in plain
    assert show("ebb", "--printings").stdout.count("TSP") == 1
    assert "2021-06-01  It costs {X} more." in show("=Odd [bold]Choice\x1b[31m", "--rulings").stdout


def test_markup_and_escape_codes_stay_text(show):
    assert show("=Odd [bold]Choice\x1b[31m").stdout.startswith("=Odd [bold]Choice\\x1b[31m  {X}{7}")


def test_unicode_symbols(show):
    assert "Murk Shape  ②💧\n" in show("murk shape", "--symbols", "unicode").stdout
    assert "Ⓣ: Add 🌳." in show("mossgate elves", "--symbols", "unicode").stdout
    assert "(🔥/🌞)(🔥/🌞)" in show("idle goblin", "--symbols", "unicode").stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_user_extends_the_symbols(cli, data_dir, tmp_path, encoding):
    (tmp_path / "user").mkdir()
    shutil.copy(data_dir / "cards.duckdb", tmp_path)
    (tmp_path / "user/symbols.txt").write_text("# Mine\r\nb/p = 🩸\r\n{1}\t❶\r\nwhat\r\n", encoding=encoding)
    result = cli("card", "unstitch", "--symbols", "unicode", "--data-dir", tmp_path)
    assert result.stdout.startswith("Unstitch  ❶🩸🩸\n")
    assert "symbols.txt, line 4" in result.stderr


def test_namesakes_are_all_shown(cli, build_data_dir):
    twin = card("Twin", "Reach", identifiers={"scryfallOracleId": made_up_id("other")})
    shown = cli("card", "twin", "--data-dir", build_data_dir([card("Twin", "Flying"), twin])).stdout
    assert all(part in shown for part in ("1 of 2 cards", "Flying", "Reach"))
