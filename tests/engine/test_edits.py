"""Small random grammars, each edited once: a line that is read differently must be among those touched."""

import copy
import random
from itertools import product

from cardlex.engine import GrammarError, Language, Node, Parse, Parser, Token, read_grammar, touched_lines

WORDS = "abcde"
LINES = [line for length in (1, 2, 3) for line in product(WORDS, repeat=length)]
RULES = ("start", "upper", "lower")


def alternative(dice, rule):
    def item():
        words = [f'"{word}"' for word in dice.sample(WORDS, 2)]
        below = [*RULES[RULES.index(rule) + 1 :], "listed", f"pair<{words[0]}>"]
        term = dice.choice([*words, *below, f"({words[0]} / {words[1]} %rare)", f"({words[0]} y:start)"])
        return dice.choice(["x:{}", "x:{}", "x:{}", "x:{}?", "x:{}*", "!{}", "&{}"]).format(term)

    items = " ".join(item() for _ in range(dice.randint(1, 2)))
    return f"{items} {dice.choice(['', '', '%rare'])} -> n{dice.randrange(100)}"


def entry(dice):
    return f"{' '.join(dice.sample(WORDS, dice.randint(1, 2)))} => {dice.randrange(3)}"


def edited(dice, parts):
    parts = copy.deepcopy(parts)
    name = dice.choice(list(parts))
    options, new = parts[name], entry(dice) if name == "listed" else alternative(dice, name)
    kind = dice.choice(["add", "remove", "move", "replace"])
    old = None if kind == "add" else options.pop(dice.randrange(len(options)))
    if kind != "remove":
        options.insert(dice.randint(0, len(options)), old if kind == "move" else new)
    return parts


def parser_of(parts):
    rules = "".join(f"{rule} = {' / '.join(parts[rule])}\n" for rule in RULES) + 'pair<it> = it "e"? -> pair'
    grammar = read_grammar({"a.rules": rules, "a.words": "[listed]\n" + ", ".join(parts["listed"])})
    return Parser(grammar, Language(["start"], host_lists=[*RULES, "listed", "pair"]))  # may go unused


def reading(parser, line):
    def data(value):
        if not isinstance(value, Node):
            return value
        return value.type, {label: list(map(data, values)) for label, values in value.fields.items()}

    result = parser.parse("start", [Token((word,), at, at + 1) for at, word in enumerate(line)])
    return data(result.values[0]) if isinstance(result, Parse) else None


def test_no_line_that_an_edit_changes_is_missed():
    dice = random.Random(1)
    lines_with = {word: sum((word in line) << n for n, line in enumerate(LINES)) for word in WORDS}
    edits = changed = spared = 0
    while edits < 250:
        before = {rule: [alternative(dice, rule) for _ in range(3)] for rule in RULES}
        before["listed"] = [entry(dice), entry(dice)]
        after = edited(dice, before)
        try:
            old, new = parser_of(before), parser_of(after)
        except GrammarError:
            continue
        edits += 1
        touched = touched_lines(old.outline, new.outline, lines_with.__getitem__)
        for number, line in enumerate(LINES):
            is_same = reading(old, line) == reading(new, line)
            assert is_same or touched >> number & 1, (before, after, line)
            changed += not is_same
            spared += not touched >> number & 1
    assert changed > 500
    assert spared > edits * len(LINES) / 4
