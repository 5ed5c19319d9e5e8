import pytest

from cardlex.cards.checker.lines import judge
from cardlex.syntax.context import Context

CONTEXT = Context(("Make a Effort",), subtypes=("Ukulele",))


@pytest.mark.parametrize(
    ("faulty", "repaired"),
    [
        ("Sacrifice a artifact and an Crab.", "Sacrifice an artifact and a Crab."),
        ("Create a 8/8 blue Crab creature token.", "Create an 8/8 blue Crab creature token."),
        ("A opponent mills a card.", "An opponent mills a card."),
        ("scry 1. draw a card.", "Scry 1. Draw a card."),
        ("{T}, sacrifice a Crab: scry 1.", "{T}, Sacrifice a Crab: Scry 1."),
        ("Ward—pay 2 life.", "Ward—Pay 2 life."),
        ('Crabs have "when this creature dies, scry 1."', 'Crabs have "When this creature dies, scry 1."'),
        ("{U}{1}: Add {W}{G}.", "{1}{U}: Add {G}{W}."),
        ("Kicker {2}{X}{W/U}", "Kicker {X}{2}{W/U}"),
    ],
)
def test_a_slip_in_a_line_that_parses(faulty, repaired):
    judgement = judge(faulty, CONTEXT)
    assert judgement.reading.tree
    assert judgement.repaired == repaired
    assert not any(repair.is_retired for repair in judgement.repairs)


@pytest.mark.parametrize(
    "line",
    [
        "Make a Effort deals 1 damage to any target.",
        "Sacrifice a Unicorn, a Ukulele, and an Urza's Tower.",
        "Create an X/X blue Crab creature token.",
        "Scry 1. (then take a orange.)",
        "Remove three tide counters from this artifact and sacrifice it: Scry 1.",
        "{2}{U/B}{G}{G}: Add {R} or {U}.",
        'The "legend rule" doesn\'t apply.',
    ],
)
def test_what_only_looks_like_one(line):
    judgement = judge(line, CONTEXT)
    assert (judgement.repairs, judgement.stop) == ((), None)


def test_a_mana_cost_out_of_order(cli, tmp_path):
    (tmp_path / "set.txt").write_text("Tidal Charm {U}{1}\nInstant\nScry 4.\n")
    assert ':1:13: mistake: "{U}{1}" should be "{1}{U}"' in cli("check", tmp_path / "set.txt").stdout
