"""The cards of the database, if there is one. The editor works without it."""

from bisect import bisect_left
from itertools import islice, takewhile
from pathlib import Path

import duckdb

from cardlex.cards.files.cards import Card
from cardlex.cards.files.real_cards import read_database
from cardlex.cards.learnt import learnt_by_build
from cardlex.common.database import DATABASE_NAME, open_database
from cardlex.common.errors import CardlexError


class Catalogue:
    """Opens the database only for a moment at a time, so that an editor left open never holds up a run."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._stamp: tuple[int, int] | None = None
        self._ids: dict[str, str] = {}
        self._names: list[str] = []
        self.learnt = learnt_by_build(data_dir)

    def __contains__(self, name: str) -> bool:
        return name in self._ids

    def refresh(self) -> None:
        """Read the names again if a run has replaced the database."""
        try:
            status = (self._data_dir / DATABASE_NAME).stat()
            if (stamp := (status.st_ino, status.st_mtime_ns)) == self._stamp:
                return
            with open_database(self._data_dir) as connection:
                # Of namesakes, the last one stays: a tournament card before a joke, a front before a back.
                rows = connection.execute("""
                    select faces.name, card_id from faces join cards using (card_id)
                    order by is_tournament, face_no desc, card_id
                """).fetchall()
        except (OSError, CardlexError, duckdb.Error):
            return
        self._stamp, self._ids = stamp, dict(rows)
        self.learnt = learnt_by_build(self._data_dir)
        self._names = sorted(self._ids, key=str.lower)

    def names(self, prefix: str, limit: int) -> list[str]:
        first = bisect_left(self._names, prefix.lower(), key=str.lower)
        names = islice(self._names, first, first + limit)
        return list(takewhile(lambda name: name.lower().startswith(prefix.lower()), names))

    def card(self, name: str) -> Card | None:
        try:
            with open_database(self._data_dir) as connection:
                return next(iter(read_database(connection, [self._ids[name]]).cards), None)
        except (KeyError, CardlexError, duckdb.Error):
            return None
