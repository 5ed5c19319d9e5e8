"""Card files as the source, and in the user's cards folder."""

import pytest

from nights import MONDAY, query, stages_run

NAMESAKE = "Buoy {2}{U}\nCreature — Wall (c) (SML)\nFlying\n0/5\n"
ORIGINAL = "Kelp Spike {R}\nInstant\nKelp Spike deals 1 damage to any target.\n"
MALFORMED = "Half a Card {G}\n"
MSE_CARD = "card:\n\tname: Kelp Diver\n\tcasting_cost: 1U\n\tsuper_type: Instant\n\trule_text: {}\n"

REAL_ROWS = (
    "select cards, faces from cards join faces using (card_id) where not cards.is_custom order by face_id"
)


def test_users_cards_load_beside_the_corpus_and_change_nothing_of_it(refresh, data_dir):
    real_rows = query(data_dir, REAL_ROWS)
    folder = data_dir / "user/cards"
    (folder / "drafts").mkdir(parents=True)
    (folder / "drafts/mine.txt").write_text("\n".join([NAMESAKE, MALFORMED, ORIGINAL]))
    (folder / "drafts/mine.txt~").write_text(ORIGINAL.replace("Kelp", "Old"))
    (folder / "broken.mse-set").write_bytes(b"PK\x03\x04 cut off")

    assert "mine.txt:6" in refresh(MONDAY)
    custom = (
        "select card_name, set_code from printings semi join (from cards where is_custom) using (card_id)"
    )
    assert sorted(query(data_dir, custom)) == [("Buoy", "SML-CUSTOM"), ("Kelp Spike", "CUSTOM")]
    assert query(data_dir, "select card_name from effects where action = 'deal_damage'") == [("Kelp Spike",)]
    assert query(data_dir, "select name from rejects") == [("broken.mse-set",), ("Half a Card",)]
    assert query(data_dir, REAL_ROWS) == real_rows
    assert query(data_dir, "select cards, lines_parsed from runs") == [(40, 39)] * 2
    assert query(data_dir, "from changes") == []

    assert stages_run(refresh(MONDAY)) == []
    (folder / "drafts/mine.txt").unlink()
    refresh(MONDAY)
    assert query(data_dir, custom) == []


@pytest.mark.slow
def test_card_file_or_set_folder_as_the_source(cli, tmp_path):
    def build(source):
        result = cli("all", "--source", source, "--data-dir", tmp_path / "data")
        assert result.exit_code == 0, result.stderr
        return query(tmp_path / "data", "select name, text from faces where not is_custom order by name")

    (tmp_path / "cards.txt").write_text(f"{NAMESAKE}\n{ORIGINAL}", encoding="utf-16")
    assert [name for name, _ in build(tmp_path / "cards.txt")] == ["Buoy", "Kelp Spike"]

    saved = tmp_path / "kelp.mse-set"
    saved.mkdir()
    (saved / "set").write_text("mse_version: 2.0.2\ngame: magic\ninclude_file: card diver\n")
    for text in ("Scry 1.", "Scry 2."):
        (saved / "card diver").write_text(MSE_CARD.format(text))
        assert build(saved) == [("Kelp Diver", text)]
