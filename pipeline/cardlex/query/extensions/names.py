"""Where cardlex's tables, views and macros go when the user has some of their names.

Everything is in the schema `main`, where any client finds it, unless the user has its name there. Then
cardlex's is displaced to OWN_SCHEMA. DuckDB looks up a view's names in the view's own schema first, so a view
that mentions a displaced name goes to OWN_SCHEMA too, and leaves a view of itself in `main`. A macro's names
are looked up wherever it is called, so displaced names are qualified in its text.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cardlex.common.database import OWN_SCHEMA, quote_name, quote_text


class Name(NamedTuple):
    """Tables and views share one set of names, and macros have another."""

    is_macro: bool
    text: str

    @classmethod
    def of(cls, kind: str, text: str) -> "Name":
        return cls(bool(re.search("macro|function", kind, re.IGNORECASE)), text.lower())


class Names:
    def __init__(self, displaced: Iterable[Name] = ()) -> None:
        self.displaced = frozenset(displaced)

    def path(self, name: str, kind: str = "table") -> str:
        """The qualified name of something of cardlex's."""
        return f"{OWN_SCHEMA if Name.of(kind, name) in self.displaced else 'main'}.{quote_name(name)}"

    def create_view(self, name: str, definition: str, description: str) -> str:
        """SQL that creates one of cardlex's views. `definition` is what follows its name: `as select ...`."""
        own, usual = f"{OWN_SCHEMA}.{quote_name(name)}", self.path(name)
        words = set(re.findall(r"\w+", re.sub(r"(?m)^\s*--.*", "", definition).lower()))
        views = {usual: definition}
        if usual != own and any(displaced.text in words for displaced in self.displaced):
            views = {own: definition, usual: f"as from {own}"}
        return "".join(
            f"create view {path} {text}\n; comment on view {path} is {quote_text(description)};"
            for path, text in views.items()
        )

    def qualify(self, macros: str) -> str:
        """Qualify each displaced name that the macros call, or that follows `from` or `join`."""
        for is_macro, name in self.displaced:
            if is_macro:
                macros = re.sub(rf"(?i)(?<![\w.]){name}(?=\s*\()", f"{OWN_SCHEMA}.{name}", macros)
            elif not re.search(rf"(?i)\b{name}\s+as\s+(materialized\s+)?\(", macros):  # the name of a CTE
                pattern = rf"(?i)(?<!distinct )\b(from|join)\s+{name}\b(?![.(])"
                macros = re.sub(pattern, rf"\1 {OWN_SCHEMA}.{name}", macros)
        return macros


NO_CLASHES = Names()
