"""Rows as they travel from a worker to the cache: compressed Arrow streams, which can be joined as bytes.

Pickling the tables instead would cost more than compressing them.
"""

from collections.abc import Sequence

import pyarrow as pa

Packed = dict[str, bytes]  # by table


def pack(rows: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    with pa.ipc.new_stream(sink, rows.schema, options=options) as stream:
        stream.write_table(rows)
    return bytes(sink.getvalue())


def unpack(streams: bytes, columns: Sequence[int] = ()) -> pa.Table:
    """All the rows of one or more streams. `columns` are places in the schema; without them, all are read."""
    source = pa.BufferReader(streams)
    options = pa.ipc.IpcReadOptions(use_threads=False, included_fields=list(columns))
    tables = []
    while source.tell() < len(streams):
        tables.append(pa.ipc.open_stream(source, options=options).read_all())
    return pa.concat_tables(tables)
