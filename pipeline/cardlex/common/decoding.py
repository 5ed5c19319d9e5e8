"""From a file's bytes, however they were saved, to its lines."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from cardlex.common.errors import CardlexError

# Every real card fits in one file under these limits, in any of the formats.
MAX_BYTES = 32 * 1024 * 1024
MAX_LINES = 1_000_000

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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


def decode(content: bytes) -> str:
    encoding = next((name for bom, name in _BOMS if content.startswith(bom)), None)
    head = content[:200]
    if encoding is None and head.count(0) > len(head) / 3:
        encoding = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    if encoding:
        return content.decode(encoding, errors="replace")
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode()
    except UnicodeDecodeError:
        # By line, since a UTF-8 file may have had a card pasted in by an older program.
        return "".join(map(_decode_line, content.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def split_lines(text: str, name: object) -> list[str]:
    lines = _LINE_END.split(text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise CardlexError(f"{name} is too long: the limit is {MAX_LINES:,} lines.")
    return lines
