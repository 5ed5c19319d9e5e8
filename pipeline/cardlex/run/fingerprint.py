"""Hashes of what a stage depends on."""

import hashlib
import re
from pathlib import Path

import cardlex

_PACKAGE = Path(cardlex.__file__).parent
_IMPORT = re.compile(rb"^\s*(?:from|import) cardlex(?:\.| import )(\w+)", re.MULTILINE)


def fingerprint(*parts: str | Path) -> str:
    """A hash of texts, and of the names and contents of the files at or under paths."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, str):
            digest.update(part.encode())
        else:
            for path in _files(part):
                digest.update(
                    path.relative_to(part).as_posix().encode(errors="replace") + _content_hash(path)
                )
        digest.update(b"\0")
    return digest.hexdigest()[:16]


def code_of(stage: str, without: str = "") -> list[Path]:
    """The stage's package, and every module or package of cardlex that it comes to import."""
    found: dict[str, Path] = {}
    wanted = [stage]
    while wanted:
        if (name := wanted.pop()) not in (*found, without):
            found[name] = _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE / f"{name}.py"
            for path in _files(found[name]):
                if path.suffix == ".py":
                    wanted += map(bytes.decode, _IMPORT.findall(path.read_bytes()))
    return sorted(found.values())


def _files(root: Path) -> list[Path]:
    paths = sorted(root.rglob("*")) if root.is_dir() else [root]
    return [path for path in paths if path.is_file() and path.parent.name != "__pycache__"]


def _content_hash(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except PermissionError:  # the stage that reads the file reports it
        return b""
