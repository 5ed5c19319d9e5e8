"""From a file's bytes, however they were saved, to its lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from cardlex.common.errors import CardlexError

# Every real card fits in one file under these limits, in any of the formats.
MAX_BYTES = 32 * 1024 * 1024
MAX_LINES = 1_000_000

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# \r\r\n is what a second conversion to Windows line endings leaves.
_LINE_END = re.compile("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]")


def too_large(name: object) -> CardlexError:
    return CardlexError(
        f"{name} is too large: the limit is {MAX_BYTES >> 20} MiB ({MAX_BYTES:,} bytes) of text."
    )


def read_limited(stream: IO[bytes], name: object, head: bytes = b"") -> bytes:
    """All of a stream, of which `head` has been read."""
    content = head + stream.read(MAX_BYTES + 1 - len(head))
    if len(content) > MAX_BYTES:
        raise too_large(name)
    return content


@contextmanager
def open_file(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise CardlexError(f"{path} cannot be read: {error.strerror}.") from error


def decode(content: bytes, name: object = "it") -> str:
    import chardet  # most commands read no file

    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    try:
        return content.decode(encoding or "utf-8")  # none is named for text with many control characters
    except UnicodeError:
        raise CardlexError(f"{name} is not a text file in UTF-8, UTF-16 or Windows-1252.") from None


def split_lines(text: str, name: object) -> list[str]:
    lines = _LINE_END.split(text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise CardlexError(f"{name} is too long: the limit is {MAX_LINES:,} lines.")
    return lines
