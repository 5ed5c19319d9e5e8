"""Walking the members of JSON objects that are too large to hold, with one member in memory at a time."""

import json
import re
from collections.abc import Iterator

import msgspec

from cardlex.cards.mtgjson.archive import BadFile
from cardlex.cards.mtgjson.json_extent import MAX_DEPTH, Extent

MAX_VALUE_BYTES = 256 << 20
MAX_VALUE_COMMAS = 5_000_000  # each item takes memory once decoded, however short it is

_SPACE = re.compile(rb"[ \t\r\n]*")
# The last alternative is half a surrogate pair.
_ESCAPE = re.compile(rb"(?is)\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)")
_SKIP = msgspec.json.Decoder(msgspec.Raw)
_MORE_FOLLOWS = re.compile(r"trailing characters \(byte (\d+)\)")
_MOST_BYTES_TRIED = 16 << 20
_MOST_BYTES_EXPLAINED = 16 << 20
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
        if self.peek() not in (b"[", b"{"):
            return self._doubtful_value()
        most_tried = min(_MOST_BYTES_TRIED, MAX_VALUE_BYTES)
        while (length := self._length_if_sound()) is None:
            if len(self._buffer) - self._at >= most_tried or not self._read_more():
                return self._doubtful_value()
        self._at += length
        return self._bytes(self._at - length, length).rstrip()

    def _length_if_sound(self) -> int | None:
        """Nearly every value is valid and whole in the buffer. msgspec then says where more follows it."""
        try:
            _SKIP.decode(memoryview(self._buffer)[self._at :])
        except (msgspec.DecodeError, RecursionError) as error:
            if found := _MORE_FOLLOWS.search(str(error)):
                return int(found[1]) - 1
        return None

    def _bytes(self, start: int, length: int) -> bytes:
        value = bytes(memoryview(self._buffer)[start : start + length])
        if length > MAX_VALUE_COMMAS and value.count(b",") > MAX_VALUE_COMMAS:
            raise BadFile(f"has a set or other value over the limit of {MAX_VALUE_COMMAS:,} items")
        return value

    def _doubtful_value(self) -> bytes:
        """This way is five times as slow, but it keeps to the limits, and finds what is wrong."""
        extent = Extent()
        while (length := extent.length(self._buffer, self._at)) is None:
            if len(self._buffer) - self._at > MAX_VALUE_BYTES:
                too_large = f"has a set or other value over the limit of {MAX_VALUE_BYTES >> 20} MiB"
                raise self._fault(len(self._buffer) - self._at, is_whole=False) or BadFile(too_large)
            if not self._read_more():
                raise self._fault(len(self._buffer) - self._at, is_whole=False) or BadFile(_CUT_OFF)
        value = self._bytes(self._at, length)
        if _error_in(value):
            # JSON allows half a pair and msgspec does not, but one should not cost the whole file.
            value = _ESCAPE.sub(lambda found: rb"\ufffd" if found[1] else found[0], value)
            if error := _error_in(value):
                raise self._fault(length, is_whole=True) or self._malformed(
                    f"in the value that starts here, {error}"
                )
        self._at += length
        return value

    def _fault(self, length: int, *, is_whole: bool) -> BadFile | None:
        """What is wrong in the next bytes, by the standard library's decoder, which gives the place."""
        # In Latin-1 each byte is a character, so places are counted in bytes.
        text = self._buffer[self._at : self._at + min(length, _MOST_BYTES_EXPLAINED)].decode("latin-1")
        is_cut = not is_whole or len(text) < length
        try:
            json.loads(text + 'a"' * is_cut)  # so that a string that was cut is not blamed at its start
        except json.JSONDecodeError as error:
            if not is_cut or error.pos < len(text) - len(r"\uffff"):
                return self._malformed(error.msg.removesuffix(" at").lower(), error.pos)
        except (RecursionError, ValueError):  # beyond this decoder
            pass
        return None

    def _key(self) -> str:
        try:
            key = msgspec.json.decode(self.value(), type=str)
        except (msgspec.DecodeError, UnicodeError):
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
            # Growing by half keeps the rescans of a long string linear.
            if len(self._buffer) > min(held * 3 // 2, MAX_VALUE_BYTES):
                break
        return len(self._buffer) > held

    def _malformed(self, cause: str, ahead: int = 0) -> BadFile:
        return BadFile(f"is not valid JSON at byte {self._dropped + self._at + ahead}: {cause}")


def _error_in(value: bytes) -> msgspec.DecodeError | None:
    try:
        _SKIP.decode(value)
    except RecursionError:
        raise BadFile(f"has JSON nested beyond the limit of {MAX_DEPTH} levels") from None
    except msgspec.DecodeError as error:
        return error
    return None
