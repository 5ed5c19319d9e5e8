"""A row says which symbols can start at a token: symbol n has `row[n // BLOCK][n % BLOCK]`.

Rows are many but their blocks are few, so they take little room, and Python indexes tuples fastest.
"""

from collections.abc import Sequence
from struct import Struct

BLOCK = 64
Row = Sequence[Sequence[bool]]

_BITS = [tuple(bool(byte >> bit & 1) for bit in range(8)) for byte in range(256)]


class RowMaker(dict[int, tuple[bool, ...]]):
    def __init__(self, width: int) -> None:
        self._layout = Struct(f"<{width // BLOCK + 1}Q")

    def __missing__(self, bits: int) -> tuple[bool, ...]:
        block = self[bits] = sum(map(_BITS.__getitem__, bits.to_bytes(BLOCK // 8, "little")), ())
        return block

    def row(self, symbols: int) -> Row:
        """The row for a set of symbols, given as an int with a bit for each."""
        blocks = self._layout.unpack(symbols.to_bytes(self._layout.size, "little"))
        return tuple(map(self.__getitem__, blocks))
