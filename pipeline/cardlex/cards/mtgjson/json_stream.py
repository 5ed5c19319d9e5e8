"""Walking the members of JSON objects that are too large to hold, with one member in memory at a time."""

import re
from collections.abc import Iterator

import msgspec

from cardlex.cards.mtgjson.archive import BadFile

MAX_VALUE_BYTES = 256 << 20
MAX_VALUE_COMMAS = 5_000_000  # each item takes memory once decoded, however short it is

_SPACE = re.compile(rb"[ \t\r\n]*")
_PLACE = re.compile(r" \(byte (\d+)\)")
# The last alternative is half a surrogate pair, with enough after it to be sure of that.
_ESCAPE = re.compile(rb"(?is)\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)(?=.{6})")
_SKIP = msgspec.json.Decoder(msgspec.Raw)
_CUT_OFF = "is cut off: its JSON ends too soon"


class JsonStream:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._buffer = bytearray(next(chunks, b"").removeprefix(b"\xef\xbb\xbf"))
        self._at = 0
        self._dropped = 0

    def peek(self) -> bytes:
        """The next byte that is not white space; empty at the end."""
        while True:
            if space := _SPACE.match(self._buffer, self._at):
                self._at = space.end()
            if self._at < len(self._buffer) or not self._read_more():
                return bytes(self._buffer[self._at : self._at + 1])

    def keys(self) -> Iterator[str]:
        """The keys of the object that comes next. After each, the caller reads its value or its keys."""
        self._take(b"{")
        if self.peek() == b"}":
            self._take(b"}")
            return
        while True:
            self._expect(b'"')
            yield self._key()
            if self._take(b",}") == b"}":
                return

    def value(self) -> bytes:
        """The JSON of the value that comes next."""
        self.peek()
        while (length := self._value_length()) is None:
            if len(self._buffer) - self._at > MAX_VALUE_BYTES:
                raise BadFile(f"has a set or other value over the limit of {MAX_VALUE_BYTES >> 20} MiB")
            if not self._read_more():
                raise BadFile(_CUT_OFF)
        if (
            length > MAX_VALUE_COMMAS
            and self._buffer.count(b",", self._at, self._at + length) > MAX_VALUE_COMMAS
        ):
            raise BadFile(f"has a set or other value over the limit of {MAX_VALUE_COMMAS:,} items")
        self._at += length
        return bytes(memoryview(self._buffer)[self._at - length : self._at])

    def _value_length(self) -> int | None:
        """None if the buffer does not hold the whole value.

        msgspec cannot read a prefix, but it skips a value very fast and says where it found more.
        """
        with memoryview(self._buffer)[self._at :] as rest:
            try:
                _SKIP.decode(rest)
            except RecursionError:
                raise BadFile("has JSON nested beyond the limit of 900 levels") from None
            except msgspec.DecodeError as error:
                if place := _PLACE.search(str(error)):
                    if "trailing characters" in str(error):
                        return int(place[1]) - 1
                    if self._mend_surrogates():
                        return self._value_length()
                    if int(place[1]) < len(rest):  # else a number is cut in two
                        cause = _PLACE.sub("", str(error)).rpartition(": ")[2]
                        raise self._malformed(cause, int(place[1])) from None
        return None

    def _mend_surrogates(self) -> bool:
        """JSON allows half a pair and msgspec does not, but one should not cost the whole file."""
        halves = [match.span() for match in _ESCAPE.finditer(self._buffer, self._at) if match[1]]
        for start, end in halves:
            self._buffer[start:end] = rb"\ufffd"
        return bool(halves)

    def _key(self) -> str:
        try:
            key = msgspec.json.decode(self.value(), type=str)
        except ValueError:
            raise self._malformed("a key is not UTF-8") from None
        self._take(b":")
        return key

    def _expect(self, allowed: bytes) -> bytes:
        if not (found := self.peek()):
            raise BadFile(_CUT_OFF)
        if found not in allowed:
            raise self._malformed("expected " + " or ".join(allowed.decode()))
        return found

    def _take(self, allowed: bytes) -> bytes:
        found = self._expect(allowed)
        self._at += 1
        return found

    def _read_more(self) -> bool:
        del self._buffer[: self._at]
        self._dropped += self._at
        self._at = 0
        held = len(self._buffer)
        for chunk in self._chunks:
            self._buffer += chunk
            # Growing by half keeps the rescans of a large value linear.
            if len(self._buffer) > min(held * 3 // 2, MAX_VALUE_BYTES):
                break
        return len(self._buffer) > held

    def _malformed(self, cause: str, ahead: int = 0) -> BadFile:
        return BadFile(f"is not valid JSON at byte {self._dropped + self._at + ahead}: {cause}")
