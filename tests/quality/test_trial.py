"""`diff --grammar`, held against the annotate stage run in full with the same grammar."""

import json
import random
import shutil

import polars as pl
import pytest
from grammar_edits import KINDS, edit_at_random

from cardlex.build.annotate import annotate
from cardlex.build.annotate.built_grammar import grammar_key
from cardlex.common import resources
from cardlex.common.errors import CardlexError
from cardlex.quality import trial
from cardlex.quality.trial import try_grammar
from cardlex.quality.word_index import WordIndex
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.tokens import blank_cleave_brackets, blank_reminders, tokenise
from grammar_cases import FILES, read_cases
from invented import card

CASES = [case for path in FILES for case in read_cases(path) if case.wordings]
CARDS = [
    card("Reed Wall", "Defender\n{T}: Scry 1."),
    card("Reed Fence", "{T}: Scry 1."),
    card("Dune Snare", "Snarl target creature.", "Instant"),
    card("Tide Stone", "{T}: Put a brine counter on this artifact.", "Artifact"),
    card("Bell Ringer", "{T}: Sacrifice a creature named Bell upon Hill."),
    card("Finned Chief", "Other Glimmerfin get +1/+1.", "Creature — Glimmerfin"),
    card("Pool Chief", "Other Wallowers get +1/+1."),
]


@pytest.fixture(scope="module")
def data_dir(build_data_dir):
    return build_data_dir(CARDS)


@pytest.fixture
def grammar(tmp_path):
    yield shutil.copytree(resources.GRAMMAR_DIR, tmp_path / "grammar")
    load_grammar.cache_clear()


def add(path, text, after=None):
    old = path.read_text("utf-8") if path.exists() else ""
    path.write_text(old.replace(after, after + text) if after else old + text, "utf-8")


def trees(folder):
    lines = pl.read_parquet(folder / "lines.parquet", columns=["face_id", "line_no", "tree"])
    return {(face_id, line_no): tree for face_id, line_no, tree in lines.rows()}


def full_run(data_dir, grammar, out_dir):
    """The lines whose tree the annotate stage changes, with both trees; and how many passages it parsed."""
    totals = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(resources, "GRAMMAR_DIR", grammar)
        load_grammar.cache_clear()
        annotate(data_dir / "parquet", out_dir, out_dir / "cache", lambda done, total: totals.append(total))
    load_grammar.cache_clear()
    before, after = trees(data_dir / "parquet"), trees(out_dir)
    return {line: (tree, after[line]) for line, tree in before.items() if tree != after[line]}, max(
        totals, default=0
    )


def found_by(result):
    return {
        (line.face_id, line.line_no): (line.before.tree, line.after.tree)
        for line in result.changes
        if line.change != "meaning_changed"
    }


def meanings(folder):
    lines = pl.read_parquet(folder / "lines.parquet").filter(pl.col("status") == "parsed")
    own = pl.read_parquet(folder / "abilities.parquet").filter(pl.col("parent_id").is_null())
    joined = lines.join(own.group_by("line_id").agg(pl.col("meaning").drop_nulls()), "line_id", "left")
    return {
        row[:2]: row[2:] for row in joined.select("face_id", "line_no", "is_understood", "meaning").rows()
    }


def test_random_edits_give_what_a_full_run_does(build_data_dir, grammar, tmp_path):
    """Several edits to a run, since each run takes seconds. tests/engine/test_edits.py tries them singly."""
    cards = [
        card(case.name or f"Case {number}", case.wordings[0], case.type_line or "Creature — Wall")
        for number, case in enumerate(CASES)
    ]
    data_dir, dice, kinds = build_data_dir(cards), random.Random(1), list(KINDS)
    changes = []
    for half in (0, 1):
        shutil.copytree(resources.GRAMMAR_DIR, grammar, dirs_exist_ok=True)
        edits = [edit_at_random(grammar, kind, dice) for kind in kinds[half::2]]
        result = try_grammar(data_dir, grammar)
        assert found_by(result) == full_run(data_dir, grammar, tmp_path / str(half))[0], edits
        before, after = meanings(data_dir / "parquet"), meanings(tmp_path / str(half))
        meant = {(line.face_id, line.line_no) for line in result.changes if line.change == "meaning_changed"}
        assert meant == {line for line in before.keys() & after.keys() if before[line] != after[line]}, edits
        changes += result.changes
    assert changes


@pytest.mark.slow
def test_the_lists_that_decide_slots_count_too(data_dir, grammar, tmp_path):
    english = grammar / "lexicon/english.words"
    add(english, "brine\n", after="[not_a_counter_name]\n")
    add(english, "upon\n", after="[name_joiner]\n")
    add(english, "Glimmerfin => Glimmerfim\n", after="[irregular_plural]\n")
    add(grammar / "lexicon/types.words", "Wallower\n", after="[known_subtype]\n")
    result = try_grammar(data_dir, grammar)
    assert found_by(result) == full_run(data_dir, grammar, tmp_path / "full")[0]
    assert {("Tide Stone", "lost"), ("Bell Ringer", "gained"), ("Pool Chief", "gained")} <= {
        (line.card_name, line.change) for line in result.changes
    }
    assert result.lines_read == 4


@pytest.mark.slow
def test_the_command_shows_each_kind_of_change_and_writes_nothing(cli, data_dir, grammar):
    add(grammar / "lexicon/english.words", "brine\n", after="[not_a_counter_name]\n")
    add(
        grammar / "verbs/more.rules",
        'transitive<form, take>\n    / "snarl"<form> take<(object:object)> -> snarl\n',
    )
    add(grammar / "line.rules", " is_edited=true", after='/ loyalty_cost) ":" body')
    stamps = {path: path.lstat().st_mtime_ns for path in data_dir.rglob("*")}

    shown = cli("diff", "--grammar", grammar, "--data-dir", data_dir)
    assert shown.exit_code == 0
    assert "1 lost, 2 meaning_changed, 2 tree_changed, 1 gained" in shown.stderr
    lost, meant, changed, gained = shown.stdout.strip().split("\n\n")
    assert lost.startswith("lost: Tide Stone")
    assert lost.endswith("+ unknown word 'brine': {T}: Put a ▸brine counter on this artifact.")
    assert changed.startswith("tree_changed: Reed Fence (and 1 more with this line)\n  {T}: Scry 1.")
    assert any(line.startswith("  +") and "is_edited" in line for line in changed.splitlines())
    assert "+ spell" in gained
    assert meant.endswith("+ not understood: the model has no place for is_edited on an ability")

    only = cli("diff", "--grammar", grammar, "--data-dir", data_dir, "--change", "gained", "--format", "json")
    [row] = json.loads(only.stdout)
    assert (row["card_name"], row["line_no"], row["tree_before"]) == ("Dune Snare", 1, None)
    assert row["tree_after"]["ability"]["effect"]["node"] == "snarl"
    assert stamps == {path: path.lstat().st_mtime_ns for path in data_dir.rglob("*")}


def test_renaming_a_node_that_the_code_needs_names_a_line(cli, build_data_dir, grammar, tmp_path):
    modes = "• Ebb — Whenever a Crab dies, scry 1.\n• Flow — Whenever a Crab enters, scry 2."
    siege = card("Reed Siege", f"As this enchantment enters, choose Ebb or Flow.\n{modes}", "Enchantment")
    data_dir = build_data_dir([CARDS[0], siege])
    rules = grammar / "line.rules"
    rules.write_text(rules.read_text("utf-8").replace("-> triggered", "-> set_off"), "utf-8")
    result = cli("diff", "--grammar", grammar, "--data-dir", data_dir)
    assert result.exit_code == 1
    assert "The grammar gives 'As this enchantment" in result.stderr
    with pytest.raises(CardlexError, match=r"gives 'As this enchantment .* does not expect"):
        full_run(data_dir, grammar, tmp_path / "out")


@pytest.mark.slow
def test_without_a_record_of_its_grammar_every_line_is_read(data_dir, grammar, tmp_path, monkeypatch):
    older = shutil.copytree(data_dir, tmp_path / "older", symlinks=True)
    [record] = older.glob("store/annotate-*/grammar.json")
    record.unlink()
    add(grammar / "lexicon/english.words", "brine\n", after="[not_a_counter_name]\n")
    monkeypatch.setattr(trial, "_WORTH_A_PROCESS", 1)
    result = try_grammar(older, grammar)
    assert result.lines_read == result.lines
    assert [(line.card_name, line.change) for line in result.changes] == [("Tide Stone", "lost")]


@pytest.mark.slow
def test_a_comment_costs_no_parse_but_moves_the_rules_below_it(data_dir, grammar, tmp_path, monkeypatch):
    def key():
        load_grammar.cache_clear()
        return grammar_key()

    def line_of_first_rule(folder):
        return pl.read_parquet(folder / "grammar_rules.parquet").filter(rule="line")["line_no"].item()

    monkeypatch.setattr(resources, "GRAMMAR_DIR", grammar)
    first, rules = key(), grammar / "line.rules"
    add(rules, "# At the end.\n")
    assert key() == first
    rules.write_text("# At the top.\n" + rules.read_text("utf-8"), "utf-8")
    assert key() != first

    out_dir = shutil.copytree(data_dir / "cache", tmp_path / "out/cache").parent
    assert full_run(data_dir, grammar, out_dir) == ({}, 0)
    assert line_of_first_rule(out_dir) == line_of_first_rule(data_dir / "parquet") + 1
    add(grammar / "mistakes.toml", "\n")  # a file of any other kind counts by its bytes
    assert full_run(data_dir, grammar, out_dir)[1] > 0


def test_bad_input_is_named(cli, data_dir, grammar, tmp_path):
    def error(*arguments):
        result = cli("diff", "--data-dir", data_dir, "--grammar", *arguments)
        return result.exit_code, result.stderr

    assert error(grammar, "--run", 1)[0] == 2
    status, message = error(tmp_path / "nowhere")
    assert (status, "nowhere is not a folder" in message) == (1, True)
    add(grammar / "more.rules", "line\n    / no_such_rule\n")
    status, message = error(grammar)
    assert (status, "more.rules:2: unknown rule 'no_such_rule'" in message) == (1, True)


def test_the_word_index_misses_no_token():
    lines = [line for case in CASES for text in case.wordings for line in text.splitlines()]
    lines += ["Ward - Pay 2 life.", "Elves’ owners have 'flying,' too.", 'It has "Swampwalk " [and] non-Elf.']
    index = WordIndex(lines)
    for number, line in enumerate(lines):
        for token in tokenise(blank_cleave_brackets(blank_reminders(line))[0]):
            assert all(index.with_word(word) >> number & 1 for word in token.spellings), (line, token)


def test_an_edit_to_the_declared_words_is_noticed(data_dir, grammar, monkeypatch):
    key = grammar_key()
    verbs = grammar / "meaning/verbs_cards.txt"
    verbs.write_text(verbs.read_text("utf-8").replace("\nscry  amount", "\nscry  "), "utf-8")
    changes = try_grammar(data_dir, grammar).changes
    assert {(line.card_name, line.change) for line in changes} == {
        ("Reed Wall", "meaning_changed"),
        ("Reed Fence", "meaning_changed"),
    }
    monkeypatch.setattr(resources, "GRAMMAR_DIR", grammar)
    assert grammar_key() != key
