"""The convert command, and card files on their way through the pipeline."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardlex.cards.files import read_card_file
from cardlex.cards.files.cards import Card, CardFile, Face, Line
from cardlex.cards.files.type_lines import read_type_line
from cardlex.cards.files.writing import convert
from invented import card

SAMPLES = Path(__file__).parent / "samples"
TEXT = SAMPLES / "shoals.txt"


def sql(cli, data_dir, query):
    result = cli("sql", query, "--data-dir", data_dir, "--format", "json")
    return [tuple(row.values()) for row in json.loads(result.stdout)]


def test_text_to_mse_and_back_is_the_same_file(cli, tmp_path):
    assert cli("convert", TEXT, "--to", "mse", "--output", tmp_path / "x.mse-set").exit_code == 0
    with zipfile.ZipFile(tmp_path / "x.mse-set") as archive:
        assert (
            archive.read("set")
            .decode("utf-8-sig")
            .startswith("mse_version: 2.0.2\ngame: magic\nstylesheet: m15\n")
        )
    assert cli("convert", tmp_path / "x.mse-set", "--to", "text").stdout == TEXT.read_text(encoding="utf-8")


def test_mtgjson_is_read_too(cli, read, tmp_path):
    cli("convert", TEXT, "--to", "mtgjson", "--output", tmp_path / "x.json")
    text = cli("convert", tmp_path / "x.json", "--to", "text").stdout
    assert text == TEXT.read_text(encoding="utf-8").replace("(Designed by The Moon.)\n", "")


# Rules text that looks like some other part of a card, or like markup.
AWKWARD = [
    "2/2",
    "(c)",
    '"Caw."',
    "Loyalty: 3",
    "// ",
    "# 1",
    "Land Ho",
    "X < 3 <b>",
    "{TK}{1}{1}",
    "name: x",
    "====",
    "Keyword: Tidal (Scry 1 now.)",
    "I — Scry 1.",
    "{U}: Level 2",
    "[0]: Scry 1.",
]
faces = st.builds(
    Face,
    name=st.sampled_from(["Eel", "Land Grab", "Mk 2W", "Plan B", "End", "Ode, Née <i>", "Who?"]),
    mana_cost=st.sampled_from(["", "{0}", "{1}{2/W}", "{X}{G/U/P}", "{HW}", "{1}{1}"]),
    type_line=st.sampled_from(
        [
            "Instant",
            "Legendary Planeswalker — Ode",
            "Land Creature — Time Lord",
            "Relic",
            "Enchantment — Saga",
            "Enchantment — Class",
        ]
    ).map(read_type_line),
    rules=st.lists(st.sampled_from([*AWKWARD, "Flying", "Equip {2}"]).map(str.strip).map(Line), max_size=4),
    loyalty=st.sampled_from(["", "X"]),
    color_indicator=st.sampled_from(["", "WG"]),
    flavor=st.lists(st.sampled_from(['"Caw."', "—A gull", "Plain words."]), max_size=2),
)
cards = st.builds(
    Card,
    faces=st.lists(faces, min_size=1, max_size=3),
    layout=st.sampled_from(["", "flip", "split", "prepare"]),
    rarity=st.sampled_from(["", "mythic", "bonus"]),
    set_code=st.sampled_from(["", "SHL", "10E"]),
    artist=st.sampled_from(["", "The Tide, Jr."]),
)


@pytest.mark.parametrize("to", ["text", "mse"])
@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(cards=st.lists(cards, min_size=1, max_size=3))
def test_any_cards_round_trip(read, to, cards):
    assert read(convert(CardFile(cards), to)[0]) == CardFile(cards)


def test_forge_notes_go_to_stderr(cli):
    result = cli("convert", TEXT, "--to", "forge")
    assert result.exit_code == 0
    assert [note.partition(":")[0] for note in result.stderr.splitlines()] == [
        c.name for c in read_card_file(TEXT).cards
    ]
    assert "cannot express" not in result.stdout


def test_a_malformed_card_is_named_and_the_others_are_written(cli, tmp_path):
    (tmp_path / "x").write_text("Dart {R}\nInstant\n\nHalf a Card\n")
    result = cli("convert", tmp_path / "x", "--to", "text")
    assert (result.exit_code, result.stdout) == (1, "Dart {R}\nInstant\n")
    assert "x:4:1:" in result.stderr


def test_no_file_is_overwritten(cli, tmp_path):
    path = shutil.copy(TEXT, tmp_path)
    result = cli("convert", path, "--to", "forge", "--output", path)
    assert (result.exit_code, Path(path).read_bytes()) == (1, TEXT.read_bytes())


@pytest.mark.parametrize("arguments", [[], [TEXT, "--search", "t:bird"]])
def test_it_takes_a_file_or_a_search(cli, arguments):
    assert cli("convert", "--to", "text", *arguments).exit_code == 2


@pytest.fixture(scope="module")
def data_dir(build_data_dir, tmp_path_factory):
    """Two cards of a corpus, and the user's own beside them."""
    folder = tmp_path_factory.mktemp("data")
    shutil.copytree(SAMPLES, folder / "user/cards", ignore=shutil.ignore_patterns("shoals.txt"))
    (folder / "user/cards/draft.txt").write_text("Tern {U}\nCreature - Bird\nJuggle.\n1/1\n\nHalf a Card")
    return build_data_dir([card("Tern", "Flying", "Creature — Bird"), card("Dyke", "Defender")], folder)


def test_a_search_is_converted(cli, data_dir):
    result = cli("convert", "--search", "t:bird o:flying", "--to", "text", "--data-dir", data_dir)
    assert result.stdout == (
        "Reef Gull {1}{G/U}\nCreature — Bird\n{T}: Add one mana of any color.\nFlying\n0/1\n\n"
        "Tern {1}\nCreature — Bird (c) (TST)\nFlying\n1/1\n"
    )
    assert cli("convert", "--search", "t:yeti", "--to", "text", "--data-dir", data_dir).exit_code == 1


def test_the_users_cards_are_loaded_beside_the_corpus(cli, data_dir):
    assert sql(cli, data_dir, "select is_custom, count(*) from cards group by 1 order by 1") == [
        (False, 2),
        (True, 8),
    ]
    assert "draft.txt:6:1" in sql(cli, data_dir, "select reason from rejects")[0][0]


@pytest.mark.parametrize("sample", ["shoals.txt", "shoals-forge.txt"])
def test_a_card_file_is_a_source(cli, tmp_path, sample):
    assert cli("all", "--source", SAMPLES / sample, "--data-dir", tmp_path).exit_code == 0
    assert sql(cli, tmp_path, "select distinct status from lines") == [("parsed",)]
    assert sql(cli, tmp_path, "select count(*) from effects where action = 'deal_damage'") == [(1,)]
