"""The figures of docs/quality.md about card files, on real cards. Run with -s to see them."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from cardlex.cards.files import mana, read_card_file
from cardlex.cards.files.contexts import context_of
from cardlex.cards.files.forge.export import as_forge_card
from cardlex.cards.files.forge.keywords import oracle_text
from cardlex.cards.files.real_cards import read_database
from cardlex.cards.files.writing import convert
from cardlex.common.database import open_database
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.reader import read_line


@pytest.fixture(scope="module")
def real(corpus_data_dir):
    """The tournament cards, and the mana value and colours that MTGJSON gives each front face."""
    with open_database(corpus_data_dir) as connection:
        rows = connection.execute("""
            select card_id, faces.name, faces.mana_value, faces.colors
            from faces join cards using (card_id) where is_tournament and face_no = 1 order by face_count desc
        """).fetchall()
        file = read_database(connection, [row[0] for row in rows])
    return file, {name: (value, set(colors)) for _, name, value, colors in rows}


@pytest.fixture(scope="module")
def forge_cards(reference_dir):
    file = read_card_file(reference_dir / "samples/forge-cards-2009.txt")
    assert (len(file.cards), file.problems) == (2127, [])
    return {card.name.replace("AEther", "Aether"): card for card in file.cards}


def test_each_keyword_of_the_forge_reference_parses(reference_dir, tmp_path):
    reference = (reference_dir / "reference/forge-cards-txt.txt").read_text(encoding="utf-8")
    keywords = reference.partition("Words that cards.txt recognizes")[2].strip().splitlines()
    arguments = {"{keyword}": "Flying", "{+-p}/{+-t}": "+1/-1", "{mana/tap cost}": "1 W T"}
    assert len(keywords) == 43
    for keyword in keywords:
        line = re.sub(r"{\+-p}/{\+-t}|{[^}]*}", lambda slot: arguments.get(slot[0], "2"), keyword)
        types = "Instant" if line.startswith("sp") else "Creature Crab\n1/1"
        (tmp_path / "cards.txt").write_text(f"Test\n1 U\n{types}\n{line}\n")
        face = read_card_file(tmp_path / "cards.txt").cards[0].faces[0]
        assert read_line(load_grammar(), face.text, context_of(face)).status == "parsed", line


def agreement(label, faces, facts):
    faces = [face for face in faces if face.name in facts]
    values = [face.name for face in faces if mana.mana_value(face.mana_cost) != facts[face.name][0]]
    colors = [face.name for face in faces if mana.colors(face) != facts[face.name][1]]
    print(f"\n{label}: of {len(faces):,}, mana value differs on {values} and colour on {colors}")
    return 1 - max(len(values), len(colors)) / len(faces)


def test_derived_mana_value_and_colour(real, forge_cards):
    file, facts = real
    assert agreement("Forge's file", [card.faces[0] for card in forge_cards.values()], facts) > 0.98
    assert agreement("Real cards", [card.faces[0] for card in file.cards], facts) > 0.999


@pytest.mark.parametrize("to", ["text", "mse"])
@pytest.mark.parametrize("step", [10, pytest.param(1, marks=pytest.mark.slow)])
def test_real_cards_round_trip(real, to, step, tmp_path):
    file = replace(real[0], cards=real[0].cards[::step])
    (tmp_path / "cards").write_text(convert(file, to)[0], encoding="utf-8")
    back = read_card_file(tmp_path / "cards")
    changed = [old.name for old, new in zip(file.cards, back.cards, strict=True) if old != new]
    print(f"\n{to}: of {len(file.cards):,}, these came back changed: {changed}")
    assert len(changed) < max(10 // step, 3)


def test_the_forge_export_against_the_real_file(real, forge_cards):
    """Compares the lines that are keywords of the reference, by the Oracle text that they stand for."""

    def meanings(lines, face):
        return {text.replace("-0", "+0") for line in lines if (text := oracle_text(line, face.type_line))}

    counts, differences = Counter(), []
    for card in real[0].cards:
        if theirs := forge_cards.get(card.name):
            face, ours = theirs.faces[0], as_forge_card(card)
            sources = {line.source for line in face.rules}
            if "{T}: Add one mana of any color." in face.text:
                sources |= {f"tap: add {color}" for color in "WUBRG"}
            wanted, written = meanings(map(str.strip, sources), face), meanings(ours.keywords, face)
            counts.update(cards=1, same=wanted == written, whole=not ours.gaps)
            counts.update(their_lines=len(wanted), our_lines=len(written), shared_lines=len(wanted & written))
            if wanted != written:
                differences.append(
                    f"{card.name}: only theirs {wanted - written}, only ours {written - wanted}"
                )
                counts.update(lack_lines=bool(wanted - written), have_more=bool(written - wanted))
                assert ours.gaps or not wanted - written, f"{card.name} lacks a line, and is not named"
    print("", *differences, dict(counts), sep="\n")
    assert counts["same"] / counts["cards"] > 0.9
