"""The download stage: bring the source into raw/, under a name that holds its hash."""

import hashlib
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from cardlex.build.download.checksum import file_sha256, read_sha256
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import Progress, log

MTGJSON_URL = "https://mtgjson.com/api/v5/"
DOWNLOADS_KEPT = 3

_RAW_NAME = re.compile(r"[0-9a-f]{16}-")


@dataclass(frozen=True)
class Download:
    source: str  # fit to publish: a file's name, or an address without its password and query
    file: str  # its name in raw/; or the whole path of a local card file, which is read where it lies
    sha256: str
    etag: str | None = None
    is_card_file: bool = False


def download(source: str, raw_dir: Path, last: Download | None, progress: Progress) -> Download:
    raw_dir.mkdir(exist_ok=True)
    if last and not (_RAW_NAME.match(last.file) and _is_intact(raw_dir / last.file, last.sha256)):
        last = None
    if source.startswith("file://"):
        source = unquote(urlsplit(source).path)
    if re.match(r"[a-zA-Z][a-zA-Z0-9+]+://", source):
        return _download_url(source, raw_dir, last, progress)
    return _copy_file(Path(source).expanduser(), raw_dir, last)


def prune(raw_dir: Path, in_use: set[str]) -> None:
    """Keep the newest few downloads, and the newest unfinished one to resume."""
    ours = [path for path in raw_dir.glob("*") if _RAW_NAME.match(path.name)]
    ours.sort(key=lambda path: (path.name in in_use, path.stat().st_mtime_ns), reverse=True)
    unfinished = [path for path in ours if path.suffix == ".part"]
    finished = [path for path in ours if path.suffix != ".part"]
    for path in unfinished[1:] + finished[DOWNLOADS_KEPT:]:
        path.unlink()


def _download_url(source: str, raw_dir: Path, last: Download | None, progress: Progress) -> Download:
    from cardlex.build.download.service import Archive  # requests is slow to import

    with Archive(source, progress) as archive:
        for is_second_try in (False, True):
            expected = archive.fetch_sha256(bypass_caches=is_second_try)
            if last and expected == last.sha256:
                return replace(last, source=archive.public_url)
            # Named for the bytes that it should hold, so that a later run can only resume the same build.
            part = raw_dir / f"{(expected or '0' * 16)[:16]}-download.part"
            if not expected:
                log(f"download: {archive.public_url} has no .sha256, so it cannot be checked")
                part.unlink(missing_ok=True)
            known_etag = last.etag if last and not expected and last.source == archive.public_url else None
            if not archive.fetch(part, unless_etag=known_etag, bypass_caches=is_second_try) and last:
                return last
            actual = file_sha256(part)
            if expected in (None, actual):
                return _keep(part, archive.public_url, archive.name, actual, archive.etag)
            part.unlink()
        raise CardlexError(
            f"{archive.public_url} does not match its .sha256 checksum, even when both are fetched again: "
            "it is damaged, or the two are of different builds. Try again later."
        )


def _copy_file(path: Path, raw_dir: Path, last: Download | None) -> Download:
    if path.is_dir() and _is_card_file(path):
        return _in_place(path)
    if path.is_dir():
        raise CardlexError(f"{path} is a folder. Name one file, such as {path / 'AllPrintings.json.xz'}.")
    if not path.is_file():
        raise CardlexError(f"There is no file {path}.")
    actual = file_sha256(path)
    beside = path.with_name(f"{path.name}.sha256")
    if beside.is_file() and read_sha256(beside.read_bytes(), str(beside)) != actual:
        raise CardlexError(f"{path} does not match the checksum in {beside.name}: it is damaged or cut off.")
    if last and (last.source, last.sha256) == (path.name, actual):
        return last
    if _is_card_file(path):
        return _in_place(path.absolute().parent if path.name == "set" else path)
    part = raw_dir / f"{actual[:16]}-copy.part"
    try:
        shutil.copyfile(path, part)
        return _keep(part, path.name, path.name, file_sha256(part), None)
    finally:
        part.unlink(missing_ok=True)


def _keep(part: Path, source: str, name: str, sha256: str, etag: str | None) -> Download:
    file = sha256[:16] + "-" + re.sub(r"[^\w.-]", "_", name)[-80:]
    part.replace(part.with_name(file))
    return Download(source, file, sha256, etag, _is_card_file(part.with_name(file)))


def _in_place(card_file: Path) -> Download:
    """Not copied, so that messages name the file that the designer edits."""
    path = card_file.absolute()
    files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else []
    joined = hashlib.sha256("".join(map(file_sha256, files)).encode()).hexdigest()
    return Download(path.name, str(path), joined if files else file_sha256(path), is_card_file=True)


def _is_card_file(path: Path) -> bool:
    from cardlex.cards.files import is_card_file  # not needed on a night with nothing new

    return is_card_file(path)


def _is_intact(path: Path, sha256: str) -> bool:
    return path.is_file() and file_sha256(path) == sha256
