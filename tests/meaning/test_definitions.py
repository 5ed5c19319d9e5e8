"""Definitions of keywords: those written in grammar/, and those made from a reminder."""

import pytest

from cardlex.common import resources
from cardlex.common.errors import CardlexError
from cardlex.meaning.definitions import Definition, Use, written_definitions
from cardlex.meaning.passes import understand_text
from cardlex.meaning.reminders import from_reminder
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import load_grammar

QUALITIES = {"affinity": "artifacts", "champion": "an Elf", "gift": "a Food"}


def test_every_written_definition_is_understood_with_each_number():
    problems = []
    for definition in (each for section in written_definitions().values() for each in section):
        quality = QUALITIES.get(definition.name, "Elf")
        lead_in = "Choose a creature. " if definition.sort == "action" and definition.text else ""
        for text in {definition.filled(Use("", "", number, "{2}", quality)) for number in (1, 3)}:
            lines = understand_text(
                load_grammar(), lead_in + text, Context(is_spell=None if lead_in else False)
            )
            problems += [(line.reading.text, line.reason) for line in lines if not line.is_understood]
    assert problems == []


@pytest.mark.parametrize(
    ("text", "use", "filled"),
    [
        (
            "Create <count> 1/1 Elf tokens. Sacrifice them.",
            {"amount": 1},
            "Create a 1/1 Elf token. Sacrifice it.",
        ),
        ("Put <count> age counters on it.", {"amount": 1}, "Put an age counter on it."),
        ("Exile the top <count> cards.", {"amount": 1}, "Exile the top card."),
        ("Draw <count> cards and lose <n> life.", {"amount": 3}, "Draw three cards and lose 3 life."),
        ("Draw <count> cards.", {}, "Draw X cards."),
        ("It has <count> lives.\nIt dies.", {"is_bare": True}, "It dies."),
        ("Add <n {R}>.", {"amount": 2}, "Add {R}{R}."),
        ("Find a <quality> card.", {"quality": "Island"}, "Find an Island card."),
        (
            "unless it pays <cost>.",
            {"cost": "{2}, Discard a card"},
            "unless it pays {2} and discards a card.",
        ),
        (
            "by paying <cost>.",
            {"cost": "Sacrifice a Goblin, Orc, or Elf"},
            "by sacrificing a Goblin, Orc, or Elf.",
        ),
    ],
)
def test_slots_are_filled_in_good_english(text, use, filled):
    assert Definition("glorp", "ability", text, "written").filled(Use("glorp", "ability", **use)) == filled


@pytest.mark.parametrize(
    ("use", "reminder", "text"),
    [
        (
            {"amount": 1},
            "When this creature dies, create a 1/1 blue Fish creature token.",
            "When this creature dies, create <count> 1/1 blue Fish creature tokens.",
        ),
        (
            {"amount": 2},
            "When this creature dies, create two 2/2 blue Fish creature tokens.",
            "When this creature dies, create <count> 2/2 blue Fish creature tokens.",
        ),
        (
            {"amount": 1},
            "Whenever this creature blocks, it gets +1/+0 until end of turn.",
            "Whenever this creature blocks, it gets +<n>/+0 until end of turn.",
        ),
        (
            {"cost": "{2}"},
            "{2}, {T}: Put a tide counter on this. Glorp only as a sorcery.",
            "<cost>, {T}: Put a tide counter on this permanent. Activate only as a sorcery.",
        ),
        (
            {"cost": "{3}"},
            "You may cast this card from exile for its glorp cost. If you do, add {3}.",
            "You may cast this card from exile by paying <cost>. If you do, add {3}.",
        ),
        (
            {"cost": "Pay 2 life"},
            "Whenever this creature attacks, sacrifice it unless you pay 2 life.",
            "Whenever this creature attacks, sacrifice it unless you pay <cost>.",
        ),
        (
            {"amount": 3},
            "This creature enters with three tide counters on it. When it dies, draw a card.",
            "This creature enters with <count> tide counters on it.\nWhen this permanent dies, draw a card.",
        ),
    ],
)
def test_a_reminder_is_generalised(use, reminder, text):
    assert from_reminder(Use("glorp", "ability", **use), reminder).text == text


def test_a_slip_in_a_file_of_definitions_is_named_with_its_place(tmp_path, monkeypatch):
    (tmp_path / "definitions").mkdir()
    (tmp_path / "definitions/abilities.txt").write_text("[without a reminder]\nglorp Draw a card.\n")
    monkeypatch.setattr(resources, "GRAMMAR_DIR", tmp_path)
    with pytest.raises(
        CardlexError, match=r"grammar/definitions/abilities.txt:2: expected `name: definition`"
    ):
        written_definitions.__wrapped__()
