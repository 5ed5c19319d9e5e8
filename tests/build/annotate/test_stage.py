import polars as pl
import pytest

from cardlex.build.annotate import annotate, workers
from cardlex.tables.annotations import ANNOTATION_TABLES
from cardlex.tables.frames import polars_schema
from cardlex.tables.source import LISTED_KEYWORDS, TOKENS


def run(folder, texts, cache, subtypes=(), is_custom=False, **columns):
    """Annotate a face for each text; the last has the subtypes. Gives the tables, and how much was parsed."""
    folder.mkdir()
    faces = [
        {
            **dict.fromkeys(("card_id", "card_name", "face_id", "name"), f"Card {n:04}"),
            "text": text,
            "mana_cost": "{U}",
            "types": ["Creature"],
            "supertypes": ["Snow"],
            "subtypes": ["Crab", *(subtypes if n == len(texts) else ())],
            "is_custom": is_custom and n == len(texts),
            **columns,
        }
        for n, text in enumerate(texts, 1)
    ]
    pl.DataFrame(faces, schema_overrides={"text": pl.String}).write_parquet(folder / "faces.parquet")
    polars_schema(TOKENS).to_frame().write_parquet(folder / "tokens.parquet")
    polars_schema(LISTED_KEYWORDS).to_frame().write_parquet(folder / "listed_keywords.parquet")
    totals = [0]
    annotate(folder, folder, cache, lambda done, total: totals.append(total))
    return {
        table.name: pl.read_parquet(folder / f"{table.name}.parquet") for table in ANNOTATION_TABLES
    }, totals[-1]


def same(tables, others):
    return all(frame.equals(others[name]) for name, frame in tables.items())


@pytest.mark.parametrize("texts", [[None], ["Reach", "{T}: Draw a card."]])
def test_the_files_have_the_declared_schemas(tmp_path, texts):
    tables, _ = run(tmp_path / "a", texts, tmp_path / "cache")
    assert all(tables[table.name].schema == polars_schema(table) for table in ANNOTATION_TABLES)


def test_only_new_text_is_parsed_and_the_result_is_that_of_a_cold_run(tmp_path):
    old, new = (
        ["Reach\n{T}: Scry 1.", "Reach", "Haste"],
        ["{1}: Mill a card.", "Reach\n{T}: Scry 1.", "Reach"],
    )
    assert run(tmp_path / "a", old, tmp_path / "cache")[1] == 3
    warm, parsed = run(tmp_path / "b", new, tmp_path / "cache")
    assert parsed == 1
    assert same(warm, run(tmp_path / "c", new, tmp_path / "cold")[0])


@pytest.mark.slow
def test_the_cache_keeps_each_runs_text_and_does_not_grow_without_end(tmp_path):
    for n in range(1, 13):
        texts = [f"{{{cost}}}: Scry 1." for cost in range(n)]
        warm, parsed = run(tmp_path / str(n), texts, tmp_path / "cache")
        assert parsed == 1
    assert len(list((tmp_path / "cache").glob("*/part-*"))) == 2
    assert same(warm, run(tmp_path / "last", texts, tmp_path / "cold")[0])


def test_a_new_subtype_reaches_text_that_failed_before_unless_it_is_a_custom_cards(tmp_path):
    texts = ["Glimmerfins get +1/+1.", "Reach"]
    statuses = [
        run(tmp_path / str(n), texts, tmp_path / "cache", **options)[0]["lines"]["status"][0]
        for n, options in enumerate(
            [{}, {"subtypes": ["Glimmerfin"]}, {"subtypes": ["Glimmerfin"], "is_custom": True}]
        )
    ]
    assert statuses == ["failed", "parsed", "failed"]


@pytest.mark.parametrize("change", [{"types": ["Instant"]}, {"name": "Other"}, {"mana_cost": "{X}"}])
def test_a_face_that_keeps_its_text_is_read_again_if_its_context_changes(tmp_path, change):
    texts = ["Card 0001 deals X damage to any target."]
    before, _ = run(tmp_path / "a", texts, tmp_path / "cache")
    warm, _ = run(tmp_path / "b", texts, tmp_path / "cache", **change)
    assert not same(warm, before)
    assert same(warm, run(tmp_path / "c", texts, tmp_path / "cold", **change)[0])


def test_a_damaged_cache_is_made_again(tmp_path):
    first, _ = run(tmp_path / "a", ["Reach"], tmp_path / "cache")
    next((tmp_path / "cache").glob("*/part-*/keywords.arrows")).write_bytes(b"ARROW1 cut off")
    for path in (tmp_path / "cache").rglob("uses.parquet"):
        path.write_bytes(b"PAR1 cut off")
    second, parsed = run(tmp_path / "b", ["Reach"], tmp_path / "cache")
    assert parsed == 1
    assert same(first, second)


@pytest.mark.parametrize("how", sorted({workers._HOW_STARTED, "spawn"}))
def test_several_processes_give_what_one_does(tmp_path, monkeypatch, how):
    texts = [f"{{{n}}}: You gain {n} life." for n in range(600)]
    alone, _ = run(tmp_path / "a", texts, tmp_path / "one")
    monkeypatch.setattr(workers, "_WORTH_A_PROCESS", 100)
    monkeypatch.setattr(workers, "_HOW_STARTED", how)
    assert same(alone, run(tmp_path / "b", texts, tmp_path / "several")[0])


def test_a_number_too_large_for_its_column_fails_alone(tmp_path):
    tables, _ = run(
        tmp_path / "a",
        ["{T}: You gain 99999999999 life.", "{T}: Roll a d99999999999.", "Reach"],
        tmp_path / "c",
    )
    assert tables["lines"]["status"].to_list() == ["failed", "failed", "parsed"]
