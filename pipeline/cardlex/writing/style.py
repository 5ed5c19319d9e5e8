"""What makes one wording likelier than another, beyond the grammar: the circumstances that are counted."""

import math
from collections.abc import Callable, Collection, Sequence

from cardlex.engine.backwards.sketches import Field, Option, Sketch
from cardlex.engine.backwards.weights import Situation, Weights
from cardlex.engine.notation import Atom
from cardlex.syntax.mana import in_printed_order

OWN_NAME = "~"

# Decisions that are counted beside those of the grammar.
ORDER = "which comes first"
PLACE_IN_A_LIST = "first or last"
JOINT = "between two steps"

_AGREED_WITH = ("subject", "controller", "not_controller", "owner", "not_owner", "divider")
_NAMING = ("name", "type", "subtype", "color", "noun", "state", "mana", "who", "symbol", "reference")
_REPEATED_SYMBOL = {"energy": "{E}", "tickets": "{TK}", "paws": "{P}"}
_MOST_SYMBOLS = 20


class OracleStyle:
    def __init__(
        self, weights: Weights, inflect: Callable[[str, str], Sequence[str]], known_subtypes: Collection[str]
    ) -> None:
        self.weights, self._inflect, self._known_subtypes = weights, inflect, known_subtypes
        self._orders: dict[tuple[str, str], float] = {}

    def situation(self, sketch: Sketch, above: Sketch | None, label: str) -> Situation:
        place = f"{above.type}.{label}" if above else ""
        return _agreement(sketch, above, label), sketch.type, place

    def place(self, above: Sketch, label: str) -> Situation:
        return label, above.type

    def order_cost(self, first: Field, second: Field) -> float:
        if first.label != second.label:
            return self._order_cost(first.label, second.label)
        one, other = first.options[0], second.options[0]
        if type(one) is int and type(other) is int:
            return float(one > other)
        return self._order_cost(name_of(one), name_of(other))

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

    def cost_of_joining(self, first: str, second: str) -> float:
        """Of one sentence for two steps, against two."""
        joined, *apart = (
            self.weights.cost(JOINT, way, (second, first)) for way in ("joined", "stop", "then")
        )
        return 2 * (joined - min(apart))

    def cost_of_opening_with_then(self, verb: str) -> float:
        then, stop = (self.weights.cost(JOINT, way, (verb,)) for way in ("then", "stop"))
        return -10.0 if then < stop else 0.0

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
            is_new = value[0].isupper() and value not in self._known_subtypes and value not in ("X", "Y")
            return self._inflect(value, name[len("new_subtype<") : -1])[0] if is_new else None
        if name in ("counter_name", "vote"):
            return value if " " not in value and not value[0].isupper() else None
        return value if name == "name" and value[0].isupper() and value not in ("X", "Y") else None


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


def name_of(value: Option) -> str:
    """The word by which a member of a list is ranked."""
    if not isinstance(value, Sketch):
        return str(value)
    word = next((found for label in _NAMING if (found := value.first(label)) is not None), None)
    if value.type in ("kind", "keyword", "mana") and word is not None:
        return name_of(word)
    return f"{value.type} symbol" if word is True else value.type


def _agreement(sketch: Sketch, above: Sketch | None, label: str) -> str:
    """What a verb in this node agrees with. It also tells "when" from "whenever"."""
    for name in _AGREED_WITH:
        if isinstance(subject := sketch.first(name), Sketch):
            return _number(subject) + " may" * (sketch.first("optional") is not None)
    if sketch.type == "there_is" and isinstance(thing := sketch.first("object"), Sketch):
        return _number(thing)
    if above and label in ("that", "effect", "option", "item", "action") and sketch.type not in _PHRASES:
        subject = above.first("subject")
        return f"of {_number(subject if isinstance(subject, Sketch) else above)}"
    return _number(sketch)


_PHRASES = (
    "object",
    "player",
    "kind",
    "zone",
    "self",
    "you",
    "it",
    "they",
    "counters",
    "property",
    "keyword",
)


def _number(phrase: Sketch) -> str:
    if phrase.type in ("self", "you", "it", "they", "both", "either"):
        return phrase.type
    if phrase.first("all"):
        return "all"
    count = next(
        (found for label in ("count", "amount", "max") if (found := phrase.first(label)) is not None), None
    )
    if count is None:
        return "many" if phrase.first("plural") or phrase.first("min") is not None else "the"
    return "one" if count == 1 else "many" if type(count) is int else "some"
