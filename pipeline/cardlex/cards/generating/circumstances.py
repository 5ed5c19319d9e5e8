"""What may bear on a decision while a line is drawn. growing.py finds out which of it does."""

from collections.abc import Callable
from typing import NamedTuple

from cardlex.engine.backwards.drawing import Phrase, Walk


class Setting(NamedTuple):
    """What is known of a line before its first word."""

    kind: str  # see frames.py
    color: str  # one of the card's, or C
    is_gold: bool
    position: str  # first, later, last, only or mode; for a planeswalker or a Saga, its number
    has_x: bool


# The words of these lists count as themselves. Others count as their list: any colour as "color".
_TELLING_LISTS = ("card_type", "general_noun", "own_name")
_NOUN_LISTS = ("card_type", "general_noun", "known_subtype", "own_name")
_PLAYERS = frozenset({"you", "player", "players", "opponent", "opponents", "controller", "owner"})
_PRONOUNS = frozenset({"it", "they", "them"})


def _word(walk: Walk, at: int) -> str:
    if not 0 <= at < len(walk.words):
        return ""
    source = walk.sources[at]
    return source if source and source not in _TELLING_LISTS else walk.words[at].text


def _before(walk: Walk, distance: int) -> str:
    return _word(walk, len(walk.words) - distance)


def _open(walk: Walk, depth: int) -> Phrase:
    return walk.open[max(len(walk.open) - depth, 0)]


def _node(phrase: Phrase) -> str:
    """A verb from the lexicon builds an `act`, and is its first part."""
    verb = (each.node for each in phrase.parts if each.label == "action")
    return next(verb, "act") if phrase.node == "act" else phrase.node


def _noun(walk: Walk, phrase: Phrase | None) -> str:
    """The last of the nouns that come first: "card" in "target creature card from your graveyard"."""
    noun = ""
    for at in range(phrase.start, phrase.end or len(walk.words)) if phrase else ():
        text = walk.words[at].text
        if walk.sources[at] in _NOUN_LISTS or text in _PLAYERS or text in _PRONOUNS:
            if noun and text in _PLAYERS:
                break
            noun = _word(walk, at)
        elif noun and text not in ("or", ",", "and"):
            break
    return noun


def _gist(walk: Walk, phrase: Phrase | None) -> str:
    """Its first word and its noun: "target creature"."""
    if phrase is None or phrase.start == (phrase.end or len(walk.words)):
        return "" if phrase is None else "-"
    return f"{_word(walk, phrase.start)} {_noun(walk, phrase)}"


def _nearest(walk: Walk, label: str) -> Phrase | None:
    """The last finished part with this label, of the innermost phrase that has one."""
    parts = (part for phrase in reversed(walk.open) for part in reversed(phrase.parts))
    return next((part for part in parts if part.label == label), None)


def _mentioned(walk: Walk, node: str) -> Phrase | None:
    """The last thing or player that "it" or "that player" could stand for."""
    phrases = (
        each
        for each in reversed(walk.closed)
        if each.node == node and each.label in ("subject", "object", "to")
    )
    return next((each for each in phrases if _word(walk, each.start) not in ("", "you", "that")), None)


def _verb_of(phrase: Phrase | None) -> str:
    while phrase and phrase.node == "sequence" and phrase.parts:
        phrase = phrase.parts[-1]
    return _node(phrase) if phrase else ""


def _event(walk: Walk) -> str:
    event = _nearest(walk, "event")
    subject = event and next((part for part in event.parts if part.label == "subject"), None)
    return f"{_verb_of(event)} {_word(walk, subject.start) if subject else ''}"


def _sentence(walk: Walk) -> list[str]:
    texts = [word.text for word in walk.words]
    return texts[max((at + 1 for at, text in enumerate(texts) if text in (".", ":")), default=0) :]


def _clause_verb(walk: Walk) -> str:
    clauses = (each for each in reversed(walk.open) if each.label in ("effect", "cost", "event", "condition"))
    return _verb_of(next(clauses, None))


def _forms(walk: Walk) -> str:
    return " ".join(each for each in walk.rules[-1].arguments if isinstance(each, str))


Circumstances = dict[str, Callable[[Walk, Setting], str]]

OF_THE_RULES: Circumstances = {
    "rule": lambda walk, _: f"{walk.rules[-1].name} {_forms(walk)}",
    "rule above": lambda walk, _: walk.rules[max(len(walk.rules) - 2, 0)].name,
}
# These stay the same until a word is said, or a phrase opens, closes or gets its type.
OF_THE_TEXT: Circumstances = {
    "label": lambda walk, _: _open(walk, 1).label,
    "label above": lambda walk, _: _open(walk, 2).label,
    "type": lambda walk, _: _node(_open(walk, 1)),
    "place": lambda walk, _: f"{_node(_open(walk, 2))} {_open(walk, 1).label}",
    "place above": lambda walk, _: f"{_node(_open(walk, 3))} {_open(walk, 2).label}",
    "verb": lambda walk, _: _clause_verb(walk),
    "part": lambda walk, _: (
        " ".join(f"{each.node}" for each in walk.open[1:2]) + "".join(each.label for each in walk.open[2:3])
    ),
    "is quoted": lambda walk, _: str(sum(word.text in "“”" for word in walk.words) % 2),
    "last part": lambda walk, _: "".join(each.label for each in _open(walk, 1).parts[-1:]),
    "word": lambda walk, _: _before(walk, 1),
    "word before": lambda walk, _: _before(walk, 2),
    "third word back": lambda walk, _: _before(walk, 3),
    "exact word": lambda walk, _: walk.words[-1].text if walk.words else "",
    "phrase": lambda walk, _: _gist(walk, _open(walk, 1)),
    "phrase above": lambda walk, _: _gist(walk, _open(walk, 2)),
    "subject": lambda walk, _: _gist(walk, _nearest(walk, "subject")),
    "subject's noun": lambda walk, _: _noun(walk, _nearest(walk, "subject")),
    "object": lambda walk, _: _gist(walk, _nearest(walk, "object")),
    "thing": lambda walk, _: _gist(walk, _mentioned(walk, "object")),
    "player": lambda walk, _: _gist(walk, _mentioned(walk, "player")),
    "event": lambda walk, _: _event(walk),
    "verb before": lambda walk, _: _verb_of(_nearest(walk, "effect")),
    "opening": lambda walk, _: "".join(_sentence(walk)[:1]),
    "marks": lambda walk, _: " ".join(sorted({*_sentence(walk)} & {"may", "would", "until", "long"})),
    "X": lambda walk, setting: f"{setting.has_x} {any('X' in word.text for word in walk.words)}",
    "length": lambda walk, _: str(min(len(walk.words) // 8, 4)),
    "position": lambda _, setting: setting.position,
    "kind": lambda _, setting: setting.kind,
    "is gold": lambda _, setting: str(setting.is_gold),
    "color": lambda _, setting: setting.color,
}
CIRCUMSTANCES = OF_THE_RULES | OF_THE_TEXT  # of two that tell as much, the earlier is used
