"""The generator, on a grammar that has nothing to do with Magic."""

from itertools import islice

import pytest

from cardlex.engine import Edge, Language, Parser, Token, WorkLimitError, read_grammar
from cardlex.engine.backwards.counting import Retracer
from cardlex.engine.backwards.generator import Generator
from cardlex.engine.backwards.reversal import Reversal
from cardlex.engine.backwards.sketches import Field, Sketch, listed, maybe, one_of, said
from cardlex.engine.backwards.weights import Tally, Weights
from cardlex.engine.linking import Linker

GRAMMAR = read_grammar(
    {
        "menu.rules": """
order
    = ("bring" / "fetch") dish:dishes ("now" urgent=true)? -> order
dishes
    = dish ("and" dish)*
dish
    = (!"one" count:count / "one" count=1 single=true)? food:food -> dish
""",
        "menu.words": "[food]\nsoup, pie\n[count]\none => 1, two => 2",
    }
)
LANGUAGE = Language(starts=["order"])
RULES = Reversal(Linker(GRAMMAR, LANGUAGE), lambda production, words: True, {}, [])
SOUP, PIE = (Sketch("dish", said("food", food)) for food in ("soup", "pie"))


class Style:
    def __init__(self, weights="{}"):
        self.weights = Weights(weights)

    def place(self, above, facts, label):
        return frozenset()

    def situation(self, sketch, where, above):
        return frozenset(sketch.likeliest())

    def sort(self, sketch, label):
        return sketch.type

    def entry(self, word_list, value):
        return None

    def order_cost(self, first, second):
        return 1.0 if first.options[0] is PIE else 0.0


def wordings(*parts, style=None, max_work=1000):
    generator = Generator(RULES, style or Style(), [], max_work)
    generator.begin()
    found = generator.wordings("order", Sketch("order", *parts)) or ()
    return [" ".join(word.text for word in words) for _, words in islice(found, 5)]


def test_a_list_in_each_order_unless_it_has_one():
    assert wordings(listed("dish", [[PIE], [SOUP]])) == ["bring soup and pie", "bring pie and soup"]
    assert wordings(listed("dish", [[PIE], [SOUP]], is_ordered=True)) == ["bring pie and soup"]


def test_every_field_must_be_said_unless_it_is_optional():
    assert wordings(said("dish", SOUP), said("table", 4)) == []
    assert wordings(said("dish", SOUP), maybe("urgent", True, cost=2.0)) == ["bring soup", "bring soup now"]


def test_the_ways_of_a_part_do_not_mix_and_a_lookahead_counts():
    ways = one_of(
        Field("count", [1]), [Field("count", [2], 1.0)], [Field("count", [1], 2.0), Field("single", [True])]
    )
    assert wordings(said("dish", SOUP.plus(ways))) == ["bring two soup", "bring one soup"]


def test_counts_choose_the_words_by_the_fact_that_matters():
    parser, tally = Parser(GRAMMAR, LANGUAGE), Tally()
    for text in ["bring soup", "fetch pie now"] * 50:
        tree = Retracer(RULES).retrace(parser.parse("order", [Token((word,), 0, 0) for word in text.split()]))
        for decision, way in tree.decisions:
            tally.add(decision, way, frozenset(label for _, label, _ in tree.fields))
    style = Style(tally.as_text())
    assert wordings(said("dish", PIE), style=style) == ["bring pie"]
    assert wordings(said("dish", SOUP), said("urgent", True), style=style) == ["fetch soup now"]


def test_a_parse_can_be_retraced_through_a_word_that_its_list_lacks():
    tokens = [Token((word,), 0, 0) for word in ("bring", "stew")]
    parse = Parser(GRAMMAR, LANGUAGE).parse("order", tokens, [Edge("food", 1, 2, "stew")])
    [(_, _, dish)] = Retracer(RULES).retrace(parse).fields
    assert [(label, value) for _, label, value in dish.fields] == [("food", "stew")]


def test_work_is_limited():
    with pytest.raises(WorkLimitError):
        wordings(listed("dish", [[PIE], [SOUP]] * 5), max_work=50)
