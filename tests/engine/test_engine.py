"""The engine alone, on small grammars that have nothing to do with Magic."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlex.engine import Edge, Failure, GrammarError, Language, Parser, Token, WorkLimitError, read_grammar
from cardlex.syntax.trees import as_text


def parser(rules, words="", max_work=1_000_000, **language):
    grammar = read_grammar({"test.rules": rules, "test.words": words})
    return Parser(grammar, Language(starts=["start"], **language), max_work)


def tokens(text):
    found, at = [], 0
    for word in text.split():
        found.append(Token((word,), at, at + len(word)))
        at += len(word) + 1
    return found


def tree(rules, text, edges=(), **options):
    result = parser(rules, **options).parse("start", tokens(text), edges)
    return result if isinstance(result, Failure) else " ".join(map(as_text, result.values))


def test_an_earlier_alternative_does_not_hide_a_later_one():
    assert tree('start = a:("x" / "x y") "z" -> n', "x y z") == "n(a: x_y)"


def test_repetition_gives_back_what_the_rest_needs():
    assert tree('start = a:("x" => 1)* b:"x" -> n', "x x x") == "n(a: [1, 1], b: x)"


def test_the_earlier_alternative_wins_then_the_longer_first_part():
    assert tree('start = "x" -> first / "x" -> second', "x") == "first"
    assert tree('start = a:"x"+ b:"x"+ -> n', "x x x") == "n(a: x_x, b: x)"


def test_rare_loses_wherever_it_is():
    assert tree('start = a:("x x" %rare / "x") b:"x"+ -> n', "x x x") == "n(a: x, b: x_x)"


def test_fields_rise_through_rules_that_build_no_node():
    assert tree('start = inner "z" -> n\ninner = a:"x" b=2 c=true', "x z") == "n(a: x, b: 2, c)"


def test_fields_join_a_node_that_is_passed_on_and_widen_its_span():
    [node] = parser('start = "w" a:"x" inner\ninner = "y" -> n').parse("start", tokens("w x y")).values
    assert (as_text(node), node.start, node.end, node.rule) == ("n(a: x)", 0, 5, "inner")


def test_lookahead_reads_no_words():
    rules = 'start = &"x" !"x y" a:("x" / "z")+ "y"? -> n'
    assert tree(rules, "x z y") == "n(a: x_z)"
    assert isinstance(tree(rules, "x y"), Failure)
    assert isinstance(tree(rules, "z"), Failure)


def test_parameters_take_rules_words_forms_and_rules_with_parameters():
    rules = """
start = a:pair<noun<many>, "and"> b:apply<twice> -> n
pair<item, joiner> = item joiner item
noun<form> = "cat"<form> => cat / %one "it" => it
apply<how> = how<"z">
twice<word> = word word
"""
    options = {"forms": ["one", "many"], "inflect": lambda word, form: [word + "s" * (form == "many")]}
    assert tree(rules, "cats and cats z z", **options) == "n(a: [cat, cat], b: z_z)"
    assert isinstance(tree(rules, "cats and it z z", **options), Failure)


def test_word_lists_and_slots():
    edges = [Edge("number", 2, 3, 7), Edge("pair", 3, 4, {"left": 1})]
    options = {"words": "[pet]\ncat, big cat => lion", "slots": ["number"], "field_slots": ["pair"]}
    result = tree("start = a:pet b:@number @pair -> n", "big cat 7 1/2", edges, **options)
    assert result == "n(a: lion, b: 7, left: 1)"


def test_another_file_can_add_alternatives():
    grammar = read_grammar({"a.rules": 'start\n    / "y" -> added', "b.rules": 'start = "x" -> own'})
    result = Parser(grammar, Language(["start"])).parse("start", tokens("y"))
    assert [(use.rule, str(use.place)) for use in result.uses()] == [("start", "a.rules:2")]


def test_rules_that_only_pass_a_match_on_still_count_as_used():
    result = parser('start = middle\nmiddle = other / end\nother = "y"\nend = "x" -> n').parse(
        "start", tokens("x")
    )
    assert result.rules() == {"start", "middle", "end"}


def test_a_rule_whose_options_are_absent_still_counts_as_used():
    rules = 'start = middle "y"? "z"?\nmiddle = "w"? end\nend = "x" -> n'
    result = parser(rules).parse("start", tokens("x"))
    assert [(use.rule, use.start, use.end) for use in result.uses()] == [
        (rule, 0, 1) for rule in ("start", "middle", "end")
    ]
    assert result.rules() == {"start", "middle", "end"}


LISTS = """
start = item / of:pair<"and"> -> both / of:pair<"or"> -> either / item "!" loud=true
pair<joiner> = item joiner item
item = "x" -> short / "x y" -> long
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x y", "long"),
        ("x and x y", "both(of: [short, long])"),
        ("x y or x", "either(of: [long, short])"),
        ("x !", "short(loud)"),
        ("x y q", Failure(2, ['"!"', '"and"', '"or"', "end of line"])),
        ("q", Failure(0, ["item", "pair"])),
    ],
)
def test_alternatives_that_go_on_from_the_same_rule(text, expected):
    assert tree(LISTS, text) == expected


def test_a_long_rule_keeps_its_order_and_names_all_that_it_expects():
    rules = "start = " + " / ".join(f'"{word}" "x" -> n{at}' for at, word in enumerate("abcdefghia"))
    assert [tree(rules, f"{word} x") for word in "aei"] == ["n0", "n4", "n8"]
    assert tree(rules, "q") == Failure(0, [f'"{word}"' for word in "abcdefghi"])


@pytest.mark.parametrize(
    ("text", "position", "expected"),
    [
        ("a b q", 2, ['"c"', "tail"]),
        ("a b", 2, ['"c"', "tail"]),
        ("q", 0, ['"a"']),
        ("a b c c", 3, ["end of line"]),
    ],
)
def test_a_failure_is_the_farthest_place_and_what_could_stand_there(text, position, expected):
    assert tree('start = "a" "x" / "a" "b" ("c" / tail)\ntail = "d"', text) == Failure(position, expected)


def test_work_is_limited():
    with pytest.raises(WorkLimitError):
        tree('start = "x"+ "x"+ "x"+ "x"+ "y"', "x " * 200, max_work=10_000)
    with pytest.raises(WorkLimitError):
        tree('start = "(" start ")" / "x"', "( " * 5000)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('start\n    = "a"\n    / missing', "test.rules:3: unknown rule 'missing'"),
        ('start = "a"\n\nspare = "b"', "test.rules:3: 'spare' is never used"),
        ('start = "a"? more\nmore = start "b"', r"test.rules:\d: left recursion: .*more"),
        ('start = ("a"?)*', "test.rules:1: this repeats something that can be empty"),
        ('start = "a"\nstart = "b"', "test.rules:2: 'start' is already defined at test.rules:1"),
        ('start = "a"\nother\n    / "b"', "test.rules:2: unknown rule 'other'"),
        ('start\n    = ("a"\nother = "b"', "test.rules:2: expected '\\)', found the next rule"),
        ('start\n    = "a" /', "test.rules:2: an alternative is empty"),
        ('start\n    = "a', 'test.rules:2: expected a "word"'),
        ('start\n    "a"', "test.rules:2: expected '='"),
        ("start = @missing", "test.rules:1: unknown slot '@missing'"),
        ('start = "a" %often', "test.rules:1: unknown mark '%often'"),
        ('start = "a"<odd>', "test.rules:1: 'a' takes one form"),
        ('start = pair<"a">\npair<x, y> = x y', "test.rules:1: 'pair' takes 2 arguments, not 1"),
        ('start = inner -> n\ninner = "a" => 1', "test.rules:1: the value of inner is lost"),
    ],
)
def test_a_mistake_in_a_grammar_is_named_with_its_place(rules, message):
    with pytest.raises(GrammarError, match=message):
        parser(rules)


@pytest.mark.parametrize("words", ["cat", "[pet]\ncat, cat", "[pet]\ncat =>", "[pet\ncat"])
def test_a_mistake_in_a_word_list_is_named_with_its_place(words):
    with pytest.raises(GrammarError, match=r"test\.words:\d: "):
        parser("start = pet", words)


# Random grammars, against a recogniser too simple to be wrong. Rule n names only later rules, or any rule
# once a word has been read, so none is left-recursive.
RULES = 3


def alternatives(rule):
    marks = st.sampled_from(["", "", "?"])
    word = st.tuples(st.sampled_from("abc"), st.sampled_from(["", "?", "*", "+"]))
    later = st.tuples(st.integers(rule + 1, RULES - 1), marks) if rule + 1 < RULES else word
    led_by_word = st.tuples(st.sampled_from("abc"), st.just("")).flatmap(
        lambda first: st.lists(word | st.tuples(st.integers(0, RULES - 1), marks), max_size=2).map(
            lambda rest: [first, *rest]
        )
    )
    return st.lists(st.lists(word | later, min_size=1, max_size=3) | led_by_word, min_size=1, max_size=3)


grammars = st.tuples(*map(alternatives, range(RULES)))
sentences = st.lists(st.sampled_from("abc"), max_size=6)


def notation(grammar):
    def item(name, mark):
        return (f'w:("{name}" => {name})' if isinstance(name, str) else f"r{name}") + mark

    rules = [
        f"r{n} = " + " / ".join(" ".join(item(*i) for i in each) for each in r) for n, r in enumerate(grammar)
    ]
    return "\n".join(["start = (r0 / !r1 &r1 r2) -> all", *rules])


def recognises(grammar, words):
    @cache
    def ends(name, at):
        if isinstance(name, str):
            return {at + 1} if words[at : at + 1] == [name] else set()
        found = set()
        for alternative in grammar[name]:
            here = {at}
            for inner, mark in alternative:
                after = {end for start in here for end in ends(inner, start)}
                while mark in ("*", "+") and (more := {e for s in after for e in ends(inner, s)} - after):
                    after |= more
                here = after | here if mark in ("?", "*") else after
            found |= here
        return found

    return len(words) in ends(0, 0)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(grammars, st.lists(sentences, min_size=8, max_size=8), st.sampled_from(["", "a", "bc"]))
def test_it_accepts_just_what_the_grammar_derives_and_keeps_every_word(grammar, texts, landmarks):
    engine = parser(notation(grammar), landmarks=list(landmarks))
    for words in texts:
        result = engine.parse("start", tokens(" ".join(words)))
        assert isinstance(result, Failure) != recognises(grammar, words)
        if isinstance(result, Failure):
            assert 0 <= result.position <= len(words)
        else:
            assert result.values[0].fields.get("w", []) == words


def outcome(result):
    if result is None or isinstance(result, Failure):
        return result
    return [(as_text(node), node.start, node.end) for node in result.values], result.uses()


@settings(derandomize=True, max_examples=100, deadline=None)
@given(grammars, st.lists(sentences, min_size=20, max_size=20), st.sampled_from(["", "a"]))
def test_lines_read_together_give_what_each_does_alone(grammar, texts, landmarks):
    engine = parser(notation(grammar), landmarks=list(landmarks))
    lines = [("start", tokens(" ".join(words)), ()) for words in texts]
    assert list(map(outcome, engine.parse_all(lines))) == [outcome(engine.parse(*line)) for line in lines]


def test_lines_with_the_same_words_and_other_slots_share_nothing():
    engine = parser('start = "x" a:@number -> n', slots=["number"])
    slots = [[Edge("number", 1, 2, 7)], [Edge("number", 1, 2, 8)], []]
    seven, eight, none = engine.parse_all([("start", tokens("x y"), edges) for edges in slots])
    assert (as_text(seven.values[0]), as_text(eight.values[0]), type(none)) == ("n(a: 7)", "n(a: 8)", Failure)


def test_each_of_several_lines_has_the_whole_limit_of_work():
    engine = parser('start = "x"+ ("y" / "z")', max_work=500)
    texts = ["x " * 10 + "y", "x " * 10 + "z", "x " * 12 + "y", "x " * 9 + "z"]
    results = engine.parse_all([("start", tokens(text), ()) for text in texts])
    assert [result is None for result in results] == [False, False, True, False]
