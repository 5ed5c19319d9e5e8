"""Puts a designer's text into today's wording, and changes no more of it than it must."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from msgspec import structs
from rapidfuzz.distance import Levenshtein

from cardlex.cards.checker.findings import judge_face
from cardlex.cards.checker.lines import Judgement
from cardlex.cards.checker.slips import reordered
from cardlex.cards.files.cards import CardFile, Face
from cardlex.cards.files.contexts import context_of, learnt_from
from cardlex.common.errors import CardlexError
from cardlex.engine import WorkLimitError
from cardlex.meaning.passes import Line, understand_text
from cardlex.meaning.writing.counts import is_unusual
from cardlex.meaning.writing.lines import Said, said_on
from cardlex.meaning.writing.meanings import read_abilities
from cardlex.meaning.writing.naming import naming_of
from cardlex.meaning.writing.wordings import load_phraser
from cardlex.syntax.context import NO_CONTEXT, Context
from cardlex.syntax.tokens import blank_reminders

_WORDINGS = 40  # that are weighed for one ability
_TRIES = 8  # of those, that are read back
_MOST_CHANGES = 3  # words that are added or taken out, in a line that has no retired wording
_COST_OF_A_CHANGE = 2.0  # of one word, beside the cost of a wording
_MOST_LINES = 30  # each change has the whole face read again
_WORD = re.compile(r"[\w'{}/+-]+|\S")
_THIS = re.compile(r"\b[Tt]his (?!turn|way|ability|mana|combat|game|phase|step|effect|one|process)\w+")
_GATE = re.compile(r"\d+\+ \| ")
_BEFORE_A_HEADING = re.compile(r"(?:[IVX]+(?:, [IVX]+)* — |• |[^|]{1,12} \| )?")


def reword_cards(file: CardFile, known: Context = NO_CONTEXT) -> CardFile:
    learnt = learnt_from(file, known)
    cards = [replace(card, faces=[reword_face(face, learnt) for face in card.faces]) for card in file.cards]
    return replace(file, cards=cards)


def reword_face(face: Face, learnt: Context) -> Face:
    """It has as many lines as before, and each means what it did."""
    texts = _Rewording(face, learnt).lines() if 0 < len(face.rules) <= _MOST_LINES else []
    rules = [line.with_text(text) for line, text in zip(face.rules, texts, strict=False)] or face.rules
    return replace(face, rules=rules, mana_cost=reordered(face.mana_cost) or face.mana_cost)


def _is_sure(text: str, judgement: Judgement) -> bool:
    """To repair a line that cannot be read is to guess, unless only its capitals or its age were at fault."""
    return all(
        each.is_retired or each.is_slip or each.text.lower() == text[each.start : each.end].lower()
        for each in judgement.repairs
    )


def _is_a_long_way(line: Line, said: Said) -> bool:
    """Today's wording has a word for some moves, as "mill" for to put cards into a graveyard."""
    is_put = any(node.type == "put" for node in line.reading.tree.walk()) if line.reading.tree else False
    return is_put and '"put"' not in said.meaning and '"return"' not in said.meaning


def _words(lines: list[str]) -> list[str]:
    return _WORD.findall(" ".join(lines).lower())


class _Rewording:
    def __init__(self, face: Face, learnt: Context) -> None:
        self.face, self.context = face, context_of(face, learnt)
        self.phraser = load_phraser()
        self.naming = naming_of(face.name, str(face.type_line))
        judged = [(line.text, judgement) for line, judgement in judge_face(face, learnt)]
        self.texts = [each.repaired if _is_sure(text, each) else text for text, each in judged]
        self.is_retired = [bool(each.retired) for _, each in judged]  # even after the repairs
        self.was_retired = [any(repair.is_retired for repair in each.repairs) for _, each in judged]
        self.read = self._read(self.texts)

    def _read(self, texts: list[str]) -> list[Line]:
        return understand_text(self.phraser.grammar, "\n".join(texts), self.context)

    def lines(self) -> list[str]:
        for said in list(said_on(self.read)):
            try:
                self._reword(said)
            except (WorkLimitError, RecursionError, CardlexError):
                continue
        return [
            text if line.is_understood else written.text
            for text, line, written in zip(self.texts, self.read, self.face.rules, strict=False)
        ]

    def _reword(self, said: Said) -> None:
        own = self.read[said.first : said.after]
        is_old = any(self.is_retired[said.first : said.after]) or any(
            _is_a_long_way(each, said) for each in own
        )
        is_odd = any(self.was_retired[said.first : said.after]) or self._is_unusual(own)
        names = [each.reading.text[start:end] for each in own for start, end in self._own_names(each)]
        if not (is_old or is_odd or names):
            return
        naming = self.naming._replace(name=names[0]) if names else self.naming  # a legend's short name stays
        abilities = [structs.replace(each, level=None) for each in read_abilities(said.meaning)]
        wordings = list(islice(self.phraser.wordings(abilities, naming), _WORDINGS))
        if wordings and names:
            self._adopt(said, self._with_this(said, wordings[0][1], naming.name))
        mine = _words(self.texts[said.first : said.after])
        framed = [
            (cost, lines)
            for cost, text in wordings
            if (is_old or is_odd) and (lines := self._framed(said, text))
        ]
        framed.sort(
            key=lambda each: each[0] + _COST_OF_A_CHANGE * Levenshtein.distance(mine, _words(each[1]))
        )
        for _, lines in framed[:_TRIES]:
            # A rare wording may well be right, so it gives way only to a usual one that is much like it.
            changes = max(
                (Counter(mine) - Counter(_words(lines))).total(),
                (Counter(_words(lines)) - Counter(mine)).total(),
            )
            if (is_old or changes <= _MOST_CHANGES) and self._adopt(said, lines, must_be_usual=not is_old):
                return

    def _is_unusual(self, lines: list[Line]) -> bool:
        return any(each.reading.parse and is_unusual(self.phraser, each.reading.parse) for each in lines)

    def _adopt(self, said: Said, lines: list[str], must_be_usual: bool = False) -> bool:
        """Takes these lines for an ability, if everything on the face then means what it did."""
        texts = [*self.texts[: said.first], *lines, *self.texts[said.after :]]
        if texts == self.texts:
            return True
        read = self._read(texts)
        is_same = [each.meaning for each in read] == [each.meaning for each in self.read]
        is_same &= not (must_be_usual and self._is_unusual(read[said.first : said.after]))
        if is_same:
            self.texts, self.read = texts, read
        return is_same

    def _own_names(self, line: Line) -> list[tuple[int, int]]:
        """Where a line names a card that today might say "this creature" or "this spell"."""
        nodes = line.reading.tree.walk() if line.reading.tree else []
        text = line.reading.text
        spans = {(node.start, node.end) for node in nodes if node.type == "self"}
        named = [span for span in spans if text[span[0] : span[1]] in self.context.names]
        return sorted(span for span in named if text.count('"', 0, span[0]) % 2 == 0)

    def _with_this(self, said: Said, model: str, name: str) -> list[str]:
        """The lines as they are, but for the card's name, which becomes what the writer's `model` has."""
        outside_quotes = "".join(model.split('"')[::2])
        mentions = re.findall(f"{_THIS.pattern}|{re.escape(name)}", outside_quotes)
        spans = [
            (at, span) for at in range(said.first, said.after) for span in self._own_names(self.read[at])
        ]
        usual = f"this {self.naming.noun}" if self.naming.noun else name
        if len(mentions) != len(spans):
            mentions = [mentions[0] if len(set(map(str.lower, mentions))) == 1 else usual] * len(spans)
        texts = list(self.texts)
        for (at, (start, end)), mention in reversed(list(zip(spans, mentions, strict=True))):
            if mention != name:
                opens = re.search(r'(?:^|[.:—•|]"? ?)$', texts[at][:start])
                texts[at] = texts[at][:start] + ("T" if opens else "t") + mention[1:] + texts[at][end:]
        return texts[said.first : said.after]

    def _framed(self, said: Said, text: str) -> list[str] | None:
        """A wording with what has no meaning put back: the level, ability words and reminder text."""
        lines = text.split("\n")[-(said.after - said.first) :]
        if len(lines) != said.after - said.first:
            return None
        found = []
        for line, old in zip(lines, self.texts[said.first : said.after], strict=True):
            end = len(blank_reminders(old).rstrip())
            if "(" in old[:end]:  # there is no telling where it should now stand
                return None
            for heading in self._headings(said, old):
                at = _BEFORE_A_HEADING.match(line).end()  # type: ignore[union-attr]
                line = line[:at] + heading + line[at:]
            gate = _GATE.match(old)
            found.append((gate[0] if gate and not _GATE.match(line) else "") + line + old[end:])
        return found

    def _headings(self, said: Said, line: str) -> Iterator[str]:
        found = (
            re.search(f"{re.escape(each)} — ", line, re.IGNORECASE) for each in dict.fromkeys(said.headings)
        )
        return (each[0] for each in found if each)
