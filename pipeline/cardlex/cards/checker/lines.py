"""Judges one line: it parses, or repairs make it parse, or it is beyond the grammar."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from cardlex.cards.checker.mistakes import Repair, known_repairs, load_mistakes, respellings
from cardlex.cards.checker.slips import slips
from cardlex.engine.trees import Use
from cardlex.syntax.context import Context
from cardlex.syntax.diagnosis import Stop
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.passages import read_passage
from cardlex.syntax.reader import Reading

_LONGEST_REPAIRED = 1_000  # characters, which is more than fits on a card
_MOST_REPAIRS = 6  # of one line
_MOST_SLIPS = 20
_MOST_PARSES = 120  # of one line, so that a hopeless one cannot stall an editor
# Characters. The parser may stop a little before the faulty word, or well after it.
_BEFORE_STOP, _AFTER_STOP = 60, 20


@dataclass(frozen=True)
class Judgement:
    """All offsets are in the line as it was written."""

    reading: Reading  # of the line as written
    repairs: tuple[Repair, ...] = ()
    retired: tuple[tuple[int, int], ...] = ()  # the spans of retired wording that has no known repair
    stop: Stop | None = None  # where the parse stops, even with the repairs
    repaired: str = ""


@dataclass(frozen=True)
class _Draft:
    """A line with some repairs made."""

    reading: Reading
    origins: tuple[int, ...]  # for each character and the end, its offset in the line as written
    repairs: tuple[Repair, ...] = ()

    @property
    def reach(self) -> int:
        return self.origins[self.reading.stop.offset if self.reading.stop else -1]

    @property
    def retired(self) -> list[Use]:
        uses = [use for use in self.reading.uses if use.place.file.endswith("retired.rules")]
        current = (
            [each.span() for each in load_mistakes().current.finditer(self.reading.text)] if uses else []
        )
        return [use for use in uses if not any(start <= use.start < end for start, end in current)]


@lru_cache(maxsize=10_000)
def judge(line: str, context: Context, header: str = "") -> Judgement:
    """`header` is the line that this one continues, such as "Roll a d20." """
    return _Repairer(context, header).judge(line)


class _Repairer:
    def __init__(self, context: Context, header: str) -> None:
        self.context, self.header = context, header
        self.parses = 0

    def judge(self, line: str) -> Judgement:
        draft = written = _Draft(self._read(line), tuple(range(len(line) + 1)))
        if len(line) <= _LONGEST_REPAIRED:
            if draft.reading.stop and draft.reading.stop.failure != "limit":
                draft = self._mend(draft) or self._with_sure_repairs(draft)
            draft = self._polish(self._modernise(draft))
        stop = draft.reading.stop and replace(draft.reading.stop, offset=draft.reach)
        retired = {(draft.origins[use.start], draft.origins[use.end]) for use in draft.retired}
        return Judgement(written.reading, draft.repairs, tuple(sorted(retired)), stop, draft.reading.text)

    def _read(self, line: str) -> Reading:
        self.parses += 1
        lines = [self.header, line] if self.header else [line]
        return read_passage(load_grammar(), lines, self.context.narrowed("\n".join(lines))).readings[-1]

    def _apply(self, draft: _Draft, repair: Repair) -> _Draft:
        text, origins = draft.reading.text, draft.origins
        placed = replace(repair, at=origins[repair.at], start=origins[repair.start], end=origins[repair.end])
        return _Draft(
            self._read(text[: repair.start] + repair.text + text[repair.end :]),
            origins[: repair.start] + (origins[repair.start],) * len(repair.text) + origins[repair.end :],
            (*draft.repairs, placed),
        )

    def _mend(self, draft: _Draft) -> _Draft | None:
        """A draft that parses. Only repairs that carry the parse further are built upon."""
        further = []
        for repair in self._near_stop(draft):
            if self.parses >= _MOST_PARSES:
                return None
            mended = self._apply(draft, repair)
            if mended.reading.tree:
                return mended
            if mended.reach > draft.reach or (repair.is_sure and mended.reach == draft.reach):
                further.append(mended)
        if len(draft.repairs) + 1 >= _MOST_REPAIRS:
            return None
        further.sort(key=lambda each: -each.reach)
        return next(filter(None, map(self._mend, further)), None)

    def _near_stop(self, draft: _Draft) -> Iterator[Repair]:
        text, stop = draft.reading.text, draft.reading.stop
        assert stop is not None
        for repair in known_repairs(text, self.context):
            if repair.at <= stop.offset + _AFTER_STOP and repair.end >= stop.offset - _BEFORE_STOP:
                yield repair
        yield from respellings(text, stop.offset, self.context)

    def _with_sure_repairs(self, draft: _Draft) -> _Draft:
        """What is wrong for certain, in a line that no repair makes readable."""
        while draft.reading.stop and len(draft.repairs) < _MOST_REPAIRS:
            repairs = known_repairs(draft.reading.text, self.context)
            if not (sure := next((repair for repair in repairs if repair.is_sure), None)):
                break
            draft = self._apply(draft, sure)
        return draft

    def _polish(self, draft: _Draft) -> _Draft:
        found = (
            slips(draft.reading.text, draft.reading.tree, self.context.names) if draft.reading.tree else ()
        )
        # From the end, so that the places of the others hold.
        for repair in sorted(found, key=lambda each: -each.start)[-_MOST_SLIPS:]:
            polished = self._apply(draft, repair)
            draft = polished if polished.reading.tree else draft
        return draft

    def _modernise(self, draft: _Draft) -> _Draft:
        """Reword what parsed through retired.rules, and then the few old phrases that parse without it."""
        while draft.retired and self.parses < 2 * _MOST_PARSES:
            drafts = (
                self._apply(draft, repair)
                for repair in known_repairs(draft.reading.text, self.context)
                if repair.is_retired
                and any(repair.at < use.end and repair.end >= use.start for use in draft.retired)
            )
            better = (each for each in drafts if each.reading.tree and len(each.retired) < len(draft.retired))
            if not (modern := next(better, None)):
                break
            draft = modern
        while draft.reading.tree and len(draft.repairs) < _MOST_REPAIRS:
            repairs = known_repairs(draft.reading.text, self.context, has_parsed=True)
            drafts = (self._apply(draft, repair) for repair in repairs)
            if not (modern := next((each for each in drafts if each.reading.tree), None)):
                break
            draft = modern
        return draft
