"""Curated lists: text files of card names."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from cardlex.cards.namelists import Entry, find_cards_of_lists, read_name_list
from cardlex.common.errors import CardlexError
from cardlex.common.resources import SQL_DIR
from cardlex.query.extensions.files import files_in, name_of

_SHIPPED = SQL_DIR / "lists"
_UNKNOWN_NAMES_SHOWN = 5


def load_lists(connection: DuckDBPyConnection, user_folder: Path) -> list[str]:
    warnings = []
    lists: dict[str, tuple[Path, list[Entry]]] = {}
    for path in files_in(_SHIPPED) + files_in(user_folder):
        name = name_of(path)
        if name in lists and lists[name][0].parent != _SHIPPED:
            warnings.append(f"{path} was left out: {lists[name][0].name} is already the list {name}.")
            continue
        try:
            lists[name] = path, read_name_list(path)
        except CardlexError as error:
            warnings.append(f"{error} It was left out.")

    users = {name: found for name, found in lists.items() if found[0].parent != _SHIPPED}
    for name, (_, entries) in lists.items():
        if name not in users:
            _add_shipped(connection, name, entries)
    results = find_cards_of_lists(connection, [entries for _, entries in users.values()]) if users else []
    for (name, (path, _)), found in zip(users.items(), results, strict=True):
        connection.execute("insert into card_lists values (?, true, ?)", [name, found.card_ids])
        warnings += [f"{path}, {unknown}" for unknown in found.unknown[:_UNKNOWN_NAMES_SHOWN]]
        if (more := len(found.unknown) - _UNKNOWN_NAMES_SHOWN) > 0:
            warnings.append(f"{path}: {more:,} more of its names are unknown.")
    return warnings


def _add_shipped(connection: DuckDBPyConnection, name: str, entries: list[Entry]) -> None:
    """Its names are exact, which spares every load an index of all names; a small source lacks most."""
    connection.execute(
        "insert into card_lists select ?, false, coalesce(list(card_id order by name), []) "
        "from cards where name in (select unnest(?))",
        [name, [entry.readings[0] for entry in entries]],
    )
