"""SHA-256 checksums of files, and the .sha256 files that state them."""

import hashlib
import re
from pathlib import Path

from cardlex.common.errors import CardlexError


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_sha256(content: bytes, place: str) -> str:
    """MTGJSON writes the 64 digits alone; a mirror made with sha256sum adds the file's name."""
    if match := re.match(rb"(?:\xef\xbb\xbf)?\s*([0-9a-fA-F]{64})(\s|$)", content):
        return match[1].decode().lower()
    start = content.lstrip()[:1]
    found = {b"": "is empty", b"<": "is an HTML page"}.get(start, "holds something else")
    raise CardlexError(f"{place} should be a SHA-256 checksum, but {found}.")
