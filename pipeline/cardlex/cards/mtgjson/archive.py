"""A file's unpacked bytes, a chunk at a time. The packing is told from the content, not the name."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

from cardlex.common.terminal import Progress

MAX_UNPACKED_BYTES = 8 << 30

_CHUNK_BYTES = 8 << 20
_CHUNKS_AHEAD = 16  # so that unpacking goes on while the reader shares the interpreter with other work
_PACKED_BYTES = 1 << 20  # what is left of it is copied at the end of each stream
_XZ_MEMORY_BYTES = 256 << 20  # xz -9 needs 65 MiB


class BadFile(Exception):
    """The file as a whole cannot be used. The message goes on from the file's name: 'is empty'."""


def unpack(path: Path, progress: Progress) -> Generator[bytes, None, None]:
    size = path.stat().st_size
    unpacked = 0
    # Unpacking takes as long as all else, and frees the interpreter, so a thread keeps ahead of the reader.
    with path.open("rb") as file, ThreadPoolExecutor(1) as thread:
        chunks = _chunks(file)
        ahead = [thread.submit(next, chunks, b"") for _ in range(_CHUNKS_AHEAD)]
        while chunk := ahead.pop(0).result():
            ahead.append(thread.submit(next, chunks, b""))
            unpacked += len(chunk)
            if unpacked > MAX_UNPACKED_BYTES:
                raise BadFile(f"unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20} MiB")
            progress(file.tell(), size)
            yield chunk


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    magic = file.read(6)
    file.seek(0)
    try:
        if magic == b"\xfd7zXZ\0":
            yield from _streams(file, lambda: lzma.LZMADecompressor(memlimit=_XZ_MEMORY_BYTES))
        elif magic.startswith(b"BZh"):
            yield from _streams(file, bz2.BZ2Decompressor)
        else:
            is_gzip, is_zip = magic.startswith(b"\x1f\x8b"), magic.startswith((b"PK\x03\x04", b"PK\x05\x06"))
            inner = gzip.GzipFile(fileobj=file) if is_gzip else _only_member(file) if is_zip else file
            while chunk := inner.read(_CHUNK_BYTES):
                yield chunk
    except EOFError as error:
        raise BadFile("is cut off: the archive ends too soon") from error
    except (lzma.LZMAError, zlib.error, zipfile.BadZipFile, OSError, RuntimeError) as error:
        raise BadFile(f"is a damaged or cut-off archive ({error})") from error


def _streams(
    file: IO[bytes], start: Callable[[], lzma.LZMADecompressor | bz2.BZ2Decompressor]
) -> Iterator[bytes]:
    # lzma.open would feed 8 KiB at a time, and wait for the interpreter after each.
    packed = file.read(_PACKED_BYTES)
    while packed:
        stream = start()
        while not stream.eof:
            if stream.needs_input and not (packed := packed or file.read(_PACKED_BYTES)):
                raise EOFError
            if chunk := stream.decompress(packed, _CHUNK_BYTES):
                yield chunk
            packed = b""
        packed = (stream.unused_data + file.read(1024)).lstrip(b"\0")


def _only_member(file: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(file)
    members = [m for m in archive.infolist() if not m.is_dir() and not m.filename.startswith("__MACOSX/")]
    if len(members) != 1:
        raise BadFile(f"is a zip of {len(members)} files, where MTGJSON's hold one")
    if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadFile(
            "is a zip packed by another method than deflate"
        )  # Python unpacks those without a bound
    return archive.open(members[0])
