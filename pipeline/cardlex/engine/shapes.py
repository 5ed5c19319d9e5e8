"""Makes functions from generated source. Those that differ only in names and constants compile as one.

Rules with parameters give thousands of functions in a few hundred shapes, and compiling is slow.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any


class Blanks:
    """What to write in one function's source, in place of each of its own constants and global names."""

    def __init__(self) -> None:
        self._constants: dict[str, object] = {}
        self._names: dict[str, str] = {}

    def constant(self, value: object) -> str:
        """Python joins constants that stand together, so a tuple of them must be one blank."""
        blank = f"${len(self._constants)}"
        self._constants[blank] = value
        return f"'{blank}'"

    def name(self, name: str) -> str:
        blank = f"_{len(self._names)}"
        self._names[blank] = name
        return blank

    def function(
        self, lines: Sequence[str], name: str, file: str, scope: dict[str, Any]
    ) -> Callable[..., Any]:
        """The function that the lines define, with the blanks filled in. `scope` has its globals."""
        shape = _compiled("\n".join(lines))
        code = shape.replace(
            co_consts=tuple(map(self._constants.get, shape.co_consts, shape.co_consts)),
            co_names=tuple(map(self._names.get, shape.co_names, shape.co_names)),
            co_name=name,
            co_filename=file,
        )
        return FunctionType(code, scope)


@lru_cache(maxsize=4096)
def _compiled(source: str) -> CodeType:
    module = compile(source, "<shape>", "exec")
    return next(each for each in module.co_consts if isinstance(each, CodeType))
