"""Finding where a JSON value ends without decoding it, which msgspec cannot do. The value is not checked."""

import re
from itertools import accumulate

from cardlex.cards.mtgjson.archive import BadFile

MAX_DEPTH = 900

_FIRST_BLOCK, _LARGEST_BLOCK = 1 << 10, 1 << 15

_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_SCALAR = re.compile(rb'(?s)%s|[^"\s,\]}]*+(?=[\s,\]}])' % _STRING)
_NEXT_BRACKET = re.compile(rb'(?s)(?:[^"\[\]{}]++|%s)*+[\[\]{}]' % _STRING)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_AS_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # 1 and -1, as signed bytes


class Extent:
    """Follows one value through a buffer that grows, a block at a time, with no Python step per item."""

    def __init__(self) -> None:
        self._is_in_string = False
        self._length = 0
        self._depth = 0

    def length(self, buffer: bytearray, start: int) -> int | None:
        """None until the buffer holds the whole value."""
        if bytes(buffer[start : start + 1]) not in (b"[", b"{"):
            scalar = _SCALAR.match(buffer, start)
            return scalar.end() - start if scalar else None
        while True:
            at = start + self._length
            block = bytes(memoryview(buffer)[at : at + min(max(self._length, _FIRST_BLOCK), _LARGEST_BLOCK)])
            if (len(block) - len(block.rstrip(b"\\"))) % 2:
                block = block[:-1]  # an escape is left whole for the next block
            if not block:
                return None
            if (end := self._read(block)) is not None:
                return self._length + end
            self._length += len(block)

    def _read(self, block: bytes) -> int | None:
        """Where in the block the value ends, if it does."""
        opening = b'"' * self._is_in_string
        structure = opening + _without_escapes(block).translate(None, _NOT_STRUCTURE)
        # Dropping two quotes that touch leaves every bracket on its side, and few pieces to split into.
        pieces = structure.replace(b'""', b"").split(b'"')
        steps = memoryview(b"".join(pieces[::2]).translate(_AS_STEPS)).cast("b")
        depths = list(accumulate(steps, initial=self._depth))[1:]
        count = depths.index(0) + 1 if 0 in depths else None
        if max(depths[:count], default=0) > MAX_DEPTH:
            raise BadFile(f"has JSON nested beyond the limit of {MAX_DEPTH} levels")
        if count is None:
            self._depth, self._is_in_string = depths[-1] if depths else self._depth, len(pieces) % 2 == 0
            return None
        text, end = opening + block, 0
        for _ in range(count):
            if not (bracket := _NEXT_BRACKET.match(text, end)):
                return len(block)  # it is malformed, which its reader will find
            end = bracket.end()
        return end - len(opening)


def _without_escapes(block: bytes) -> bytes:
    """Several times as fast as a pattern. An empty piece lies within an escaped backslash."""
    pieces = iter(block.split(b"\\"))
    return next(pieces) + b"".join(piece[1:] if piece else next(pieces) for piece in pieces)
