import random
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlex.common import resources
from cardlex.engine import GrammarError
from cardlex.engine.linking import Linker
from cardlex.meaning.passes import understand
from cardlex.syntax.context import Context, type_line_context
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.passages import read_passage, read_text
from cardlex.syntax.reader import MAX_LINE_LENGTH, read_line
from cardlex.syntax.trees import as_text
from cardlex.tables.rows import passage_rows


def read(text, type_line="Creature — Crab", name=""):
    return read_text(load_grammar(), text, type_line_context(name, text, type_line))


@pytest.mark.parametrize(
    ("type_line", "text", "kind"),
    [
        ("Creature", "This creature can't block.", "static"),
        ("Instant", "Crabs can't block this turn.", "spell"),
        ("Instant", "Cast this spell only during combat.", "static"),
        ("Instant", "This spell costs {1} less to cast if it's night.", "static"),
        ("Instant", "When you cycle this card, scry 1.", "triggered"),
        ("Instant", "Whenever a Crab blocks this turn, scry 1.", "spell"),
        ("Sorcery", "At the beginning of your next upkeep, scry 1.", "spell"),
        ("Sorcery", "{1}, Discard this card: Scry 1.", "activated"),
        ("", "Draw two cards.", "spell"),
        ("", "Target Crab gets +1/+1 until end of turn.", "spell"),
        ("", "Crabs you control get +1/+1.", "static"),
        ("", "You control enchanted Crab.", "static"),
    ],
)
def test_kinds(type_line, text, kind):
    [reading] = read(text, type_line)
    assert (reading.status, reading.kind) == ("parsed", kind)


@pytest.mark.parametrize(
    ("type_line", "text", "kind"),
    [
        ("Creature", "Whenever you blorf, scry 1.", "triggered"),
        ("Creature", "Deep Call — When you blorf, scry 1.", "triggered"),
        ("Creature", "{T}, Blorf a Crab: Scry 1.", "activated"),
        ("Creature", 'Crabs have "{T}: Blorf."', "static"),
        ("Creature", "Blorfing 2", "keyword"),
        ("Creature", "Ward—Blorf a Crab.", "keyword"),
        ("Enchantment — Saga", "II, III — Blorf.", "triggered"),
        ("Instant", "Blorf target Crab.", "spell"),
        ("Instant", "As an additional cost to cast this spell, blorf.", "static"),
    ],
)
def test_a_failed_line_gets_its_likeliest_kind(type_line, text, kind):
    [reading] = read(text, type_line)
    assert (reading.status, reading.kind) == ("failed", kind)


def test_bullets_take_the_kind_of_their_header_even_if_it_fails():
    readings = read("Whenever you blorf, choose one —\n• Scry 1.\n• Blorf.")
    assert [(each.status, each.kind) for each in readings] == [
        ("failed", "triggered"),
        ("parsed", "triggered"),
        ("failed", "triggered"),
    ]


def test_a_stop_is_placed_in_the_line_as_given():
    text = "Scry 1 (look at the top card), then blorf."
    stop = read(text)[0].stop
    assert (stop.failure, text[stop.offset :], stop.gap) == ("unknown_word", "blorf.", "blorf")
    stop = read("Draw 3 cards.")[0].stop
    assert (stop.failure, stop.gap) == ("unknown_construction", "draw ▸ N")


def test_an_unclosed_parenthesis_is_reminder_text_to_the_end():
    assert as_text(read("Reach (It can block (some) fliers.")[0].tree) == as_text(read("Reach")[0].tree)


def test_curly_quotes_read_as_straight_ones():
    curly, straight = read(
        'Crabs have “This creature can’t block.”\nCrabs have "This creature can\'t block."'
    )
    assert as_text(curly.tree) == as_text(straight.tree)


@pytest.mark.parametrize(
    "text",
    [
        "Scry 1. " * (MAX_LINE_LENGTH // 8 + 1),
        "Tap a Crab" + " that attacked a Crab or a Fish" * 150 + ".",
        "Tap " + "red or blue " * 400 + "Crabs.",
        "Crabs have " + '"Crabs have ' * 400,
    ],
    ids=["long", "ambiguous", "adjectives", "deep"],
)
def test_a_line_past_a_limit_fails_alone(text):
    first, second = read(text + "\nReach")
    assert (first.stop.failure, second.status) == ("limit", "parsed")


def edited_grammar(tmp_path, file, old, new):
    folder = shutil.copytree(resources.GRAMMAR_DIR, tmp_path / "grammar")
    text = (folder / file).read_text(encoding="utf-8")
    assert old in text
    (folder / file).write_text(text.replace(old, new, 1), encoding="utf-8")
    return folder


def test_a_new_keyword_is_one_entry(tmp_path):
    folder = edited_grammar(
        tmp_path, "lexicon/keywords.words", "[number_keyword]\n", "[number_keyword]\ntidal\n"
    )
    for text in ("Tidal 2", "Crabs you control have tidal 1.", "Destroy target Crab with tidal."):
        assert read_line(load_grammar(), text, Context()).status == "failed"
        assert read_line(load_grammar(folder), text, Context()).status == "parsed"


def test_a_new_verb_is_declared_once_for_all_its_uses(tmp_path):
    verb = '    / "submerge"<form> take<(object:object)> ("under" under:object)? -> submerge\n'
    folder = edited_grammar(tmp_path, "verbs/cards.rules", "<form, take>\n", "<form, take>\n" + verb)
    for text in (
        "Submerge target Crab under an Island.",
        "Submerge a Crab: Scry 1.",
        "Whenever an opponent submerges a Crab, scry 1.",
        "If a Crab would be submerged, exile it instead.",
        "Draw a card for each Crab you've submerged this turn.",
    ):
        assert read_line(load_grammar(), text, Context()).status == "failed"
        assert "submerge(" in as_text(read_line(load_grammar(folder), text, Context()).tree)


def test_a_mistake_in_the_real_grammar_names_its_file_and_line(tmp_path):
    folder = edited_grammar(tmp_path, "verbs/life.rules", "take<life_measure>", "take<life_measur>")
    with pytest.raises(GrammarError, match=r"grammar/verbs/life\.rules:4: unknown rule 'life_measur'"):
        load_grammar(folder)


def check_rows(line):
    passage = read_passage(load_grammar(), [line], Context(subtypes=("Glimmerfin",)))
    rows = passage_rows([passage], understand([passage], Context()), ())
    for node in rows["nodes"]:
        assert 0 <= node.start_offset <= node.end_offset <= len(line)
    if stop := passage.readings[0].stop:
        assert 0 <= stop.offset <= len(line)
        assert not rows["effects"]
    return passage.readings[0].status


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"\"'(){}[]/—•|:,.+-~\n \t²½٣", "Crab", "a ", "1", "d9", "{T}", "X", "'s"])
        | st.text(max_size=3)
    )
)
def test_any_text_gives_a_tree_or_a_place(parts):
    check_rows("".join(parts))


SLOT_WORDS = {
    "number": "2",
    "large_number": "100",
    "signed": "+1",
    "die": "d6",
    "mana": "{U}",
    "energy": "{E}",
    "tickets": "{TK}",
    "paws": "{P}",
    "stats": "1/3",
    "boost": "+1/+0",
    "own_name": "~",
    "counter_name": "tide",
    "name": "Old Pike",
    "flavor_word": "Low Tide",
}


def test_whatever_the_grammar_can_say_becomes_rows():
    """Unseen cards will use the rules in ways that no known card does."""
    grammar = load_grammar()
    linker = Linker(grammar.definitions, grammar.language)
    dice = random.Random(1)

    def say(number, words, depth=0):
        symbol = linker.symbols[number]
        is_empty = symbol.kind in ("rule", "list") and not symbol.productions and not symbol.phrases
        if len(words) > 30 or depth > 60 or is_empty:
            raise OverflowError
        if symbol.kind == "rule":
            for step in dice.choice(symbol.productions[: 1 if dice.random() < depth / 30 else None]).steps:
                if step.symbol is not None and (not step.mark or (step.mark == "?" and dice.random() < 0.2)):
                    say(step.symbol, words, depth + 1)
        elif symbol.kind == "list":
            first = dice.choice(list(symbol.phrases))
            words += [first, *dice.choice(symbol.phrases[first])[0]]
        else:
            words.append(symbol.name if symbol.kind == "word" else SLOT_WORDS.get(symbol.name, "Glimmerfin"))
        return words

    parsed = 0
    while parsed < 300:
        try:
            line = " ".join(say(linker.starts["line"], []))
        except OverflowError:
            continue
        line = line.replace("“ ", '"').replace(" ”", '"').replace(" 's", "'s").replace("non- ", "non-")
        parsed += check_rows(line) == "parsed" and "." in line
