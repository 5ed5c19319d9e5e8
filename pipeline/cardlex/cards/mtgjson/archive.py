"""A file's unpacked bytes, a chunk at a time. The packing is told from the content, not the name."""

import bz2
import gzip
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

from cardlex.common.terminal import Progress

MAX_UNPACKED_BYTES = 8 << 30

_CHUNK_BYTES = 13 << 20  # just under a size at which lzma grows its buffer, and so waits for the interpreter
_CHUNKS_AHEAD = 10  # so that unpacking goes on while the reader shares the interpreter with other work
# What is read past a stream's end is read again, so reading starts small in case the streams are many.
_FIRST_PACKED_BYTES, _MOST_PACKED_BYTES = 4 << 10, 4 << 20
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
    # Each call must wait for the interpreter, so calls are few. lzma.open would feed 8 KiB at a time.
    while packed := file.read(size := _FIRST_PACKED_BYTES):
        if not (packed := packed.lstrip(b"\0")):  # streams may be padded
            continue
        stream = start()
        while not stream.eof:
            if stream.needs_input and not packed:
                size = min(8 * size, _MOST_PACKED_BYTES)
                if not (packed := file.read(size)):
                    raise EOFError
            if chunk := stream.decompress(packed, _CHUNK_BYTES):
                yield chunk
            packed = b""
        file.seek(-len(stream.unused_data), os.SEEK_CUR)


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
