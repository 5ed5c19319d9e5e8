import pytest

from cardlex.cards.checker.lines import judge
from cardlex.cards.checker.mistakes import load_mistakes
from cardlex.syntax.context import Context


@pytest.mark.parametrize("mistake", load_mistakes().entries, ids=lambda mistake: mistake.example[0])
def test_the_example_of_each_entry(mistake):
    faulty, repaired = mistake.example
    judgement = judge(faulty, Context())
    assert mistake.pattern.search(faulty)
    assert (judgement.repaired, judgement.stop, judgement.retired) == (repaired, None, ())
    assert [repair.is_retired for repair in judgement.repairs] == [mistake.is_retired]
    assert judge(repaired, Context()).repairs == ()


@pytest.mark.parametrize(
    ("faulty", "repaired"),
    [
        ("Flyign, tramle", "Flying, trample"),
        ("Crabs you control have vigilence.", "Crabs you control have vigilance."),
        ("Swampwlak", "Swampwalk"),
        ("Exile all sorceries from your graveyard.", "Exile all sorcery cards from your graveyard."),
        ("Indistructable", "Indestructible"),
        ("Destroy target Gobiln.", "Destroy target Goblin."),
        ("Untap target Tidecalr.", "Untap target Tidecaller."),
        ("{T}: Reef Wardne deals 1 damage to any target.", "{T}: Reef Warden deals 1 damage to any target."),
        (
            "When ~ comes into play, draw 2 cards and target Crab gains +1/+1 untill end of turn",
            "When ~ enters, draw two cards and target Crab gets +1/+1 until end of turn.",
        ),
        ("Draw a card (You may look at it.)", "Draw a card. (You may look at it.)"),
        ('Crabs have "{T}: Scry 1"', 'Crabs have "{T}: Scry 1."'),
    ],
)
def test_misspellings_and_several_faults_in_a_line(faulty, repaired):
    assert judge(faulty, Context(("Reef Warden",), None, ("Tidecaller",))).repaired == repaired


@pytest.mark.parametrize(
    "line",
    [
        "Scry 1. (Draw 2 cards when it comes into play)",
        "If a Crab entered the battlefield under your control this turn, scry 1.",
        "Whenever you play a land or cast a spell, scry 1.",
        "Crabs can't enter the battlefield.",
        "Fish in Play deals 1 damage to any target.",
    ],
)
def test_what_only_looks_faulty_is_fine(line):
    judgement = judge(line, Context(("Fish in Play",)))
    assert (judgement.repairs, judgement.retired, judgement.stop) == ((), (), None)


@pytest.mark.parametrize("piece", ["1", "W", "A ", "{1}", "put token "])
@pytest.mark.slow
def test_a_long_run_does_not_stall_the_patterns(piece):
    assert judge((piece * 990)[:990] + " x", Context()).stop


def test_a_repair_that_does_not_make_the_line_parse_is_not_reported():
    judgement = judge("Juggle 2 eels", Context())
    assert (judgement.repairs, judgement.stop.word) == ((), "Juggle")


def test_unless_it_is_sure_and_then_the_rest_is_beyond_the_grammar():
    line = "When ~ leaves play, juggle an eel."
    judgement = judge(line, Context())
    assert [repair.message for repair in judgement.repairs] == [
        '"leaves play" should be "leaves the battlefield"'
    ]
    assert judgement.stop.offset == line.index("juggle")
