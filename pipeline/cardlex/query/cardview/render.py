"""A card's faces, with each line coloured by its parse."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

from duckdb import DuckDBPyConnection
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cardlex.common.database import require_meanings
from cardlex.common.terminal import printable
from cardlex.engine import Node
from cardlex.query.cardview.lookup import IMPLIED
from cardlex.query.cardview.symbols import with_symbols
from cardlex.syntax.differences import from_data
from cardlex.syntax.trees import as_outline

# By the field of an ability that the words fill; a keyword is a whole ability.
STYLES = {"keyword": "cyan", "cost": "yellow", "event": "magenta", "condition": "blue", "effect": "green"}
_FAILED = "red"
_REMINDER = "dim italic"
_PIPED_WIDTH = 10_000  # no wrapping

_LINES = """
    with own_nodes as (
        from nodes where line_id in (select line_id from lines where face_id = $face)
    ),
    parts as (
        select
            part.line_id,
            list(
                (if(part.label = 'ability', part.type, part.label), part.start_offset, part.end_offset)
                order by part.node_id
            ) as parts
        from own_nodes as part
        join own_nodes as parent on parent.node_id = part.parent_id
        where 'ability' in (part.label, parent.label)
        group by part.line_id
    )
    select text, status, kind, tree, stop_offset, stop_word, coalesce(parts, [])
    from lines left join parts using (line_id)
    where face_id = $face
    order by line_no
"""

# Each ability that a keyword or token stands for, and the steps of each keyword action.


class CardView:
    def __init__(self, connection: DuckDBPyConnection, symbols: dict[str, str]) -> None:
        self._connection, self._symbols = connection, symbols
        self._console = Console(highlight=False)
        if not self._console.file.isatty():
            self._console.width = _PIPED_WIDTH

    def show(self, card_id: str, with_trees: bool) -> None:
        faces = """
            select face_id, name, mana_cost, type_line, coalesce(power || '/' || toughness, loyalty, defense)
            from faces where card_id = ? order by face_no
        """
        rows = self._connection.execute(faces, [card_id]).fetchall()
        for at, (face_id, name, cost, type_line, stats) in enumerate(rows):
            if at:
                self._console.print()
            self._console.print(Text("  ").join(filter(None, [self._text(name, "bold"), self._text(cost)])))
            self._console.print(Text("  ").join(filter(None, [self._text(type_line), self._text(stats)])))
            lines = self._connection.execute(_LINES, {"face": face_id}).fetchall()
            self._print_rows([row for line in lines for row in self._line(with_trees, *line)])

    def show_implied(self, card_id: str) -> None:
        require_meanings(self._connection)
        self._section("Implied abilities", IMPLIED, card_id)

    def show_rulings(self, card_id: str) -> None:
        self._section(
            "Rulings", "select date, text from rulings where card_id = ? order by ruling_no", card_id
        )

    def show_printings(self, card_id: str) -> None:
        printings = """
            select printings.release_date, set_code, sets.name, number, rarity, artist
            from printings join sets on sets.code = set_code
            where card_id = ?
            qualify face_no = min(face_no) over (partition by set_code, number)
            order by printings.release_date, set_code, length(number), number
        """
        self._section("Printings", printings, card_id)

    def show_key(self) -> None:
        if self._console.color_system and not self._console.no_color:
            names = [Text(name, style) for name, style in (STYLES | {"unread": _FAILED}).items()]
            self._console.print(Text("\n") + Text("  ").join(names))

    def _section(self, title: str, query: str, card_id: str) -> None:
        rows = self._connection.execute(query, [card_id]).fetchall()
        self._console.print(Text(f"\n{title}" if rows else f"\nNo {title.lower()}", "bold"))
        self._print_rows([[self._text(cell) for cell in row] for row in rows])

    def _line(
        self,
        with_trees: bool,
        text: str,
        status: str,
        kind: str | None,
        tree: str | None,
        stop: int | None,
        stop_word: str | None,
        parts: list[tuple[str, int, int]],
    ) -> Iterator[list[Text]]:
        styles = [""] * len(text)
        spans = [(STYLES[name], start, end) for name, start, end in parts if name in STYLES]
        spans += [(_FAILED, stop or 0, len(text))] * (status == "failed")
        spans += [(_REMINDER, *reminder.span()) for reminder in re.finditer(r"\([^)]*\)?", text)]
        for style, start, end in spans:
            styles[start:end] = [style] * len(styles[start:end])
        runs = groupby(zip(text, styles, strict=True), key=lambda character: character[1])
        line = Text().join(self._text("".join(c for c, _ in run), style) for style, run in runs)

        yield [
            self._text(kind if status == "parsed" else status, _FAILED if status == "failed" else "dim"),
            line,
        ]
        if status == "failed":
            place = f"at '{stop_word}'" if stop_word else "at the end of the line" if stop else "at its start"
            yield [Text(), self._text(f"the parse stopped {place}; the line is probably {kind}", "dim")]
        elif with_trees and tree:
            root = from_data(json.loads(tree))
            abilities = root.children("ability") if isinstance(root, Node) else []
            outline = (
                part for each in abilities for part in as_outline(each, min(self._console.width - 14, 100))
            )
            yield [Text(), Text(printable("\n".join(outline)), "dim")]

    def _print_rows(self, rows: list[list[Text]]) -> None:
        table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
        for row in rows:
            table.add_row(*row)
        for column in table.columns:
            column.overflow = "fold"
        # By lines, because a table pads each to its full width.
        for segments in self._console.render_lines(table, pad=False) if rows else []:
            line = Text().join(Text(segment.text, segment.style or "") for segment in segments)
            line.rstrip()
            self._console.print(line, soft_wrap=True)

    def _text(self, value: object, style: str = "") -> Text:
        return Text("" if value is None else printable(with_symbols(str(value), self._symbols)), style)
