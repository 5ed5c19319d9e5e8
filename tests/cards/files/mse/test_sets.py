import zipfile
from pathlib import Path

import pytest

from cardlex.cards.files import is_card_file, read_card_file
from cardlex.common.decoding import MAX_BYTES
from cardlex.common.errors import CardlexError

SAMPLES = Path(__file__).parents[1] / "samples"
HEAD = "mse_version: 2.0.2\ngame: magic\n"


def entry(name, **fields):
    fields = {"name": name, "super_type": "Instant"} | fields
    return "card:\n" + "".join(f"\t{key}: {value}\n" for key, value in fields.items())


@pytest.fixture(params=["folder", "zip", "zipped folder"])
def save(request, tmp_path):
    """Saves some files as a set."""

    def save_files(files):
        path = tmp_path / "shoals.mse-set"
        if request.param == "folder":
            path.mkdir()
            for name, text in files.items():
                (path / name).write_text(text, encoding="utf-8-sig")
            return path
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, text in files.items():
                archive.writestr(("shoals/" if request.param == "zipped folder" else "") + name, text)
        return path

    return save_files


def test_a_set_gives_the_same_cards_as_card_text(save):
    path = save({"set": (SAMPLES / "shoals.mse-set").read_text(encoding="utf-8"), "image1": "\x89PNG"})
    file = read_card_file(path)
    assert is_card_file(path)
    assert file.cards == read_card_file(SAMPLES / "shoals.txt").cards
    assert file.set_names == {"SHL": "The Shoals"}


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<sym>12/W10H/G/USQC</sym>", "{1}{2/W}{10}{G/U/P}{S}{Q}{C}"),
        ("<sym>2V, t</sym>: Scry 1.", "{2}{V}, {T}: Scry 1."),
        ("<sym>T: Add <sym><b>G</b></sym>.", "{T}: Add {G}."),
        ("<atom-legname></atom-legname> and <atom-cardname>CARDNAME</atom-cardname>", "Ode and Ode, Reborn"),
        ("Storm<atom-reminder-custom>Copy it.</atom-reminder-custom>", "Storm (Copy it.)"),
        ("</i>X \x01 3<b>", "X < 3"),
        ("\n\t\t# of cards\n\t\tinclude_file: x", "# of cards\ninclude_file: x"),
    ],
)
def test_markup(read, markup, text):
    assert read(HEAD + entry("Ode, Reborn", rule_text=markup)).cards[0].faces[0].text == text


@pytest.mark.parametrize(
    "fields",
    [
        {"level_1_text": "Scry 1.", "level_2_text": "Scry 2."},
        {"rule_text": "\n\t\tScry 1.\n\t\tScry 2."},
        {"rule_text": "\n\t\tScry 1.\n\t\tScry 2.", "level_2_text": "Scry 2.", "level_1_text": "Scry 1."},
    ],
)
def test_the_ways_that_templates_keep_loyalty_abilities(read, fields):
    text = HEAD + entry("Ode", super_type="Planeswalker", loyalty_cost_1="0", loyalty_cost_2="-X", **fields)
    assert read(text).cards[0].faces[0].text == "[0]: Scry 1.\n[−X]: Scry 2."


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (entry(""), 6, "has no name"),
        (entry("Eel", super_type="<word-list-type></word-list-type>"), 6, "has no super_type"),
        (entry("Eel", casting_cost="2?!"), 9, "needs a casting_cost"),
        (entry("Eel") + "\tname: Roc\n", 9, "a second name"),
        (entry("Eel", rule_text="<" * 60_000), 9, "the limit is 50,000"),
        ("stray words\n", 6, '"key: value"'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_card_is_reported_and_the_others_load(read, text, line, message):
    file = read(HEAD + entry("Dart") + text + entry("Dash"))
    assert [card.name for card in file.cards] == ["Dart", "Dash"]
    (problem,) = file.problems
    assert problem.place.line == line
    assert message in problem.message


def test_includes_are_spliced_in_and_keep_their_own_lines(save):
    main = HEAD + "include file: card a\ncard:\n\tname: B\n\tinclude_file: types\n"
    file = read_card_file(
        save({"set": main, "card a": HEAD + entry("A") + entry(""), "types": "super_type: Land"})
    )
    assert [(card.name, str(card.faces[0].type_line)) for card in file.cards] == [
        ("A", "Instant"),
        ("B", "Land"),
    ]
    assert str(file.problems[0].place).endswith("shoals.mse-set/card a:6:1")


@pytest.mark.parametrize(
    "name", ["../secret", "..\\secret", "a/../../secret", "{absolute}", "C:secret", "", "\0"]
)
def test_an_include_cannot_reach_outside_its_set(save, tmp_path, name):
    (tmp_path / "secret").write_text(entry("Secret"))
    include = f"include_file: {name.format(absolute=tmp_path / 'secret')}\n"
    file = read_card_file(save({"set": HEAD + include + entry("Dart")}))
    assert [card.name for card in file.cards] == ["Dart"]
    assert [problem.place.line for problem in file.problems] == [3]


def test_nor_through_a_link(tmp_path):
    (tmp_path / "secret").write_text(entry("Secret"))
    (folder := tmp_path / "shoals.mse-set").mkdir()
    (folder / "set").write_text(HEAD + "include_file: link\n")
    (folder / "link").symlink_to(tmp_path / "secret")
    file = read_card_file(folder)
    assert file.cards == []
    assert "not a file inside the set" in file.problems[0].message


def test_an_include_cannot_loop(save):
    files = {"set": HEAD + "include_file: a\n", "a": entry("A") + "include_file: ./a\ninclude_file: set\n"}
    file = read_card_file(save(files))
    assert [card.name for card in file.cards] == ["A"]
    assert ["may not loop" in problem.message for problem in file.problems] == [True, True]


def test_nor_go_on_for_ever(save):
    file = read_card_file(
        save({"set": "include_file: 0"} | {str(n): f"include_file: {n + 1}" for n in range(30)})
    )
    assert "the limit is 20 includes" in file.problems[0].message


@pytest.mark.parametrize("sizes", [[MAX_BYTES + 1], [MAX_BYTES // 2] * 2], ids=["one file", "in all"])
def test_an_oversized_set_is_refused_with_the_limit(save, sizes):
    files = {str(at): "#" * size for at, size in enumerate(sizes)}
    with pytest.raises(CardlexError, match="the limit is 32 MiB"):
        read_card_file(save({"set": "".join(f"include_file: {name}\n" for name in files)} | files))


def test_images_are_never_unpacked(save):
    assert len(read_card_file(save({"set": entry("Dart"), "image1": "\0" * (MAX_BYTES + 1)})).cards) == 1


def test_what_is_no_magic_set_is_refused(read, tmp_path):
    with pytest.raises(CardlexError, match='for the game "yugioh"'):
        read("mse_version: 2.0.2\ngame: yugioh\n")
    with pytest.raises(CardlexError, match="damaged zip"):
        read(b"PK\x03\x04 cut short")
    with pytest.raises(CardlexError, match='no file named "set"'):
        read_card_file(tmp_path)
    with zipfile.ZipFile(tmp_path / "odd", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("set", HEAD)
    with pytest.raises(CardlexError, match="another method than deflate"):
        read_card_file(tmp_path / "odd")
