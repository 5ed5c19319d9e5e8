"""Words as a line of text: spaces, capitals, "a" or "an", and where the stops stand."""

import re

from cardlex.engine.backwards.derivations import Word, Words
from cardlex.syntax.english import article_before
from cardlex.syntax.tokens import CLOSE_QUOTE, OPEN_QUOTE

_TOUCHES_THE_LAST = frozenset({",", ".", ":", ";", "!", "]", "-", "'s", "'ve", "'re", "'d", CLOSE_QUOTE})
_TOUCHES_THE_NEXT = frozenset({"[", "-", OPEN_QUOTE})
_OPENS_A_SENTENCE = frozenset({".", ":", "—", "•", "|", "!", OPEN_QUOTE})
_CLOSED_DASH = frozenset(
    {"dashed_costs", "keyword_ability", "result_range"}
)  # the rules whose dash has no spaces
_COMMA_BETWEEN_COSTS = "costs"
_IMPERATIVE = "implied_you"
# These are never said as orders.
_NEEDS_YOU = re.compile(
    r"(?:may|get|lose|can|can't|don't|skip|win|become|have|control|must|gain(?! control))\b"
)
_PREPOSITIONS = frozenset({"on", "to", "of", "with", "by", "from", "than", "among"})
_CONTRACTED = {
    ("it", "is"): "it's",
    ("that", "is"): "that's",
    ("they", "are"): "they're",
    ("you", "are"): "you're",
}


def spelled(words: Words) -> str:
    said = _with_stops_inside_quotes(_contracted(_with_you(words)))
    text, depth = "", 0
    is_first, is_tight = True, True
    for at, (word, rule) in enumerate(said):
        following = said[at + 1].text if at + 1 < len(said) else ""
        is_closed = word == "—" and rule in _CLOSED_DASH and "/" not in following.partition("{")[0]
        space = "" if is_tight or is_closed or word in _TOUCHES_THE_LAST else " "
        if word in ("walk", "cycling") and rule.startswith("keyword_"):
            space, text = "", _as_keyword(text)
        elif word == "+" and text[-1:].isdigit():
            space = ""
        shown = word
        if word in ("a", "an") and following:
            shown = article_before(following)
        elif word == "they" and at and said[at - 1].text in _PREPOSITIONS - {"than"}:
            shown = "them"  # the grammar reads the two alike
        elif word == "non-" and following[:1].islower():
            shown = "non"
        elif word == "'s" and text.endswith("s") and said[at - 1].rule != "name":
            shown = "'"
        elif word in (OPEN_QUOTE, CLOSE_QUOTE):
            depth += word == OPEN_QUOTE
            shown = "'" if depth > 1 else '"'
            depth -= word == CLOSE_QUOTE
        text += space + (shown[0].upper() + shown[1:] if is_first and rule != "die" else shown)
        is_tight = is_closed or word in _TOUCHES_THE_NEXT or word == "non-"
        is_first = (
            word in _OPENS_A_SENTENCE
            or (word == "," and rule == _COMMA_BETWEEN_COSTS)
            or (word == CLOSE_QUOTE and is_first)
        )
    return text


def _as_keyword(text: str) -> str:
    """A subtype loses its capital in "has islandwalk", unless it opens a sentence."""
    before, space, last = text.rpartition(" ")
    return text if not before or last[0] == '"' or before[-1] in ".:—•|" else before + space + last.lower()


def _with_you(words: Words) -> list[Word]:
    """An order has no subject, unless it could be taken to share that of the clause before its "and"."""
    found: list[Word] = []
    is_an_order = False
    for at, word in enumerate(words):
        if word.text:
            found.append(word)
            is_an_order &= word.text not in _OPENS_A_SENTENCE
        elif word.rule == _IMPERATIVE:
            follows_another = not is_an_order and bool(found) and found[-1].text == "and"
            is_an_order = not follows_another and not _NEEDS_YOU.match(
                " ".join(each.text for each in words[at + 1 : at + 3])
            )
            found += [word._replace(text="you")] * (not is_an_order)
    return found


def _contracted(words: list[Word]) -> list[Word]:
    found: list[Word] = []
    for at, word in enumerate(words):
        is_last = at + 1 == len(words) or words[at + 1].text in (",", ".")
        if found and not is_last and (short := _CONTRACTED.get((found[-1].text, word.text))):
            if at > 1 and words[at - 2].text in _PREPOSITIONS:
                found.append(word)  # "the number of counters on it is"
            else:
                found[-1] = word._replace(text=short)
        else:
            found.append(word)
    return found


def _with_stops_inside_quotes(words: list[Word]) -> list[Word]:
    """A quoted ability has no stop of its own, but takes in that of the sentence around it."""
    found: list[Word] = []
    for word in words:
        if word.text == CLOSE_QUOTE and found[-1].text == ".":
            found.pop()
        at = len(found)
        while word.text in (".", ",") and at and found[at - 1].text == CLOSE_QUOTE:
            at -= 1
        found.insert(at, word)
    return found
