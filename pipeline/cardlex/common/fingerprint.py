"""Hashes of what a stage depends on."""

import hashlib
import re
from functools import cache
from pathlib import Path

from cardlex.common.resources import PACKAGE_DIR

_IMPORT = re.compile(r"^ *from (cardlex[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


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


def code_of(package: str, without: str | None = None) -> list[Path]:
    """A package's files, and each module of cardlex that it comes to import, except by way of `without`."""
    left_out = _folder(without) if without else None
    found = set(_files(_folder(package)))
    waiting = [path for path in found if path.suffix == ".py"]
    while waiting:
        for path in _imports(waiting.pop()):
            if path not in found and not (left_out and path.is_relative_to(left_out)):
                found.add(path)
                waiting.append(path)
    return sorted(found)


def _folder(package: str) -> Path:
    return PACKAGE_DIR.joinpath(*package.split("."))


@cache
def _imports(module: Path) -> set[Path]:
    """Read with a pattern, since parsing every module would double a night with nothing new."""
    found: set[Path] = set()
    for source, names in _IMPORT.findall(module.read_text(encoding="utf-8")):
        for name in ("__init__", *re.findall(r"\w+", names)):
            found.update(_modules(f"{source}.{name}"))
    return found


@cache
def _modules(name: str) -> tuple[Path, ...]:
    """The files that importing a name runs. The API in the top `__init__` is no stage's concern."""
    if "." not in name:
        return ()
    path = _folder(name.partition(".")[2])
    own = filter(Path.is_file, (path / "__init__.py", path.with_suffix(".py")))
    return (*_modules(name.rpartition(".")[0]), *own)


def _files(root: Path) -> list[Path]:
    paths = sorted(root.rglob("*")) if root.is_dir() else [root]
    return [path for path in paths if path.is_file() and path.parent.name != "__pycache__"]


def _content_hash(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except PermissionError:  # the stage that reads the file reports it
        return b""
