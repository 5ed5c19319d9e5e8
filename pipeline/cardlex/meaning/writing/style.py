"""What makes one wording likelier than another, beyond the grammar: the circumstances that are counted."""

import math
import re
from collections.abc import Iterable, Sequence

from cardlex.engine.backwards.sketches import Field
from cardlex.engine.backwards.weights import Situation, Weights
from cardlex.engine.notation import Atom
from cardlex.meaning.vocabulary import load_vocabulary
from cardlex.meaning.writing import situations
from cardlex.meaning.writing.situations import label_of, name_of
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.mana import in_printed_order

OWN_NAME = "~"

# Decisions that are counted beside those of the grammar.
ORDER = "which comes first"
PLACE_IN_A_LIST = "first or last"
JOINT = "between two steps"

_REPEATED_SYMBOL = {"energy": "{E}", "tickets": "{TK}", "paws": "{P}"}
_MOST_SYMBOLS = 20
_LEARNT = ("_keyword", "_action")  # how the names end of the word lists that a build may add to
_NODES_OF_NO_VERB = ("pay", "cause")


def joint(first: str, second: str, more: Iterable[str]) -> Situation:
    """The facts about two steps, by the names of their verbs."""
    return frozenset({f"after {first}", f"before {second}", *more})


class OracleStyle:
    def __init__(self, weights: Weights, grammar: OracleGrammar) -> None:
        self.weights, self.inflect = weights, grammar.language.inflect
        lists = grammar.definitions.word_lists
        self.known_subtypes = frozenset(lists["known_subtype"].entries)
        self.known_words = {
            value for name, each in lists.items() if name.endswith(_LEARNT) for value in each.entries.values()
        }
        self.known_words.update(load_vocabulary(grammar.folder)["verbs"], _NODES_OF_NO_VERB)
        self._orders: dict[tuple[str, str], float] = {}

    place, situation = staticmethod(situations.place), staticmethod(situations.situation)

    sort = staticmethod(situations.sort_of)

    def order_cost(self, first: Field, second: Field) -> float:
        if not first.options or not second.options:
            return 0.0
        if first.label != second.label:
            return self._order_cost(*(label_of(each.label, each.options[0]) for each in (first, second)))
        one, other = first.options[0], second.options[0]
        if type(one) is int and type(other) is int:
            return float(one > other)
        return self._order_cost(name_of(one, first.label), name_of(other, first.label))

    def _order_cost(self, first: str, second: str) -> float:
        if (first, second) not in self._orders:
            count = self.weights.count
            # Of two words that never met, the one that more often leads a list comes first.
            leads, follows = (
                (count(PLACE_IN_A_LIST, f"{one} <") + 1) * (count(PLACE_IN_A_LIST, f"< {other}") + 1)
                for one, other in ((first, second), (second, first))
            )
            share = leads / (leads + follows)
            usual = count(ORDER, f"{first} < {second}") + share
            reverse = count(ORDER, f"{second} < {first}") + 1 - share
            self._orders[first, second] = max(0.0, math.log(reverse / usual))
        return self._orders[first, second]

    def costs_of_a_joint(self, facts: Situation) -> tuple[float, float]:
        """Of one sentence for two steps, and of a second that opens with "Then", against a plain second."""
        joined, then, stop = (self.weights.cost(JOINT, way, facts) for way in ("joined", "then", "stop"))
        return joined - min(then, stop), then - stop

    def entry(self, word_list: str, value: Atom, form: str = "") -> str | None:
        """The words for a keyword that the lexicon lacks."""
        if not word_list.endswith(_LEARNT) or type(value) is not str or value in self.known_words:
            return None
        words = value.replace("_", " ")
        return (
            None
            if not re.fullmatch(r"[a-z][\w' !-]*", words)
            else self.inflect(words, form)[0]
            if form
            else words
        )

    def slot(self, name: str, values: Sequence[Atom]) -> str | None:
        """The words that would fill a slot with these values."""
        if name == "own_name":
            return OWN_NAME
        if name in ("stats", "boost"):
            return _stats(values, is_signed=name == "boost")
        value = values[0] if values else None
        if type(value) is int:
            return _figure(name, value)
        if type(value) is not str or not value:
            return None
        if name == "signed":
            return {"X": "+X", "-X": "−X"}.get(value)
        if name == "mana":
            return in_printed_order(value) if value[0] == "{" and value != "{T}" else None
        if name.startswith("new_subtype"):
            is_new = value[0].isupper() and value not in self.known_subtypes and value not in ("X", "Y")
            return self.inflect(value, name[len("new_subtype<") : -1])[0] if is_new else None
        if name == "option_name":
            return value if " " not in value and value[0].isupper() and value not in ("X", "Y") else None
        if name in ("counter_name", "vote", "offered"):
            return value if " " not in value and not value[0].isupper() else None
        return (
            value
            if name in ("name", "given_name") and value[0].isupper() and value not in ("X", "Y")
            else None
        )


def _figure(slot: str, number: int) -> str | None:
    if slot == "signed":
        return f"{number:+}".replace("-", "−") if number else None
    if slot in _REPEATED_SYMBOL:
        return _REPEATED_SYMBOL[slot] * number if 0 < number <= _MOST_SYMBOLS else None
    if slot == "die":
        return f"d{number}"
    return f"{number:,}" if number >= {"number": 0, "large_number": 100}.get(slot, math.inf) else None


def _stats(values: Sequence[Atom], is_signed: bool) -> str | None:
    texts = [str(each) for each in values]
    if not all(
        each.lstrip("-") in ("X", "Y", "*") or each.lstrip("-").removesuffix("+*").isdigit() for each in texts
    ):
        return None
    if not is_signed:
        return "/".join(texts)
    zero = "-0" if any(each[0] == "-" for each in texts) else "+0"  # a zero takes the other's sign
    return "/".join(zero if each == "0" else each if each[0] == "-" else f"+{each}" for each in texts)
