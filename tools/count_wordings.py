"""Rewrites the writer's weights from the real cards of a data folder: `make weights`."""

import sys
from collections.abc import Iterator
from pathlib import Path

from cardlex.common.database import open_database
from cardlex.engine import Parse
from cardlex.meaning.writing.counts import count_weights
from cardlex.meaning.writing.wordings import WEIGHTS, load_phraser
from cardlex.quality.corpus import learn_again, read_faces
from cardlex.syntax.passages import read_passages


def parses(data_dir: Path, condition: str) -> Iterator[Parse]:
    """One for each distinct line."""
    grammar = load_phraser().grammar
    with open_database(data_dir) as connection:
        faces = read_faces(connection, learn_again(connection, grammar), condition)
        runs = dict.fromkeys(run for face in faces for run in face.runs)
    seen = set()
    for run in runs:
        for passage in read_passages(grammar, [(list(lines), run.context) for lines in run.passages]):
            for reading in passage.readings:
                if reading.parse and reading.text not in seen:
                    seen.add(reading.text)
                    yield reading.parse


if __name__ == "__main__":
    data_dir, *more = sys.argv[1:]
    cards = " and ".join(["not faces.is_custom", *more])
    trees = map(load_phraser().retracer.retrace, parses(Path(data_dir), cards))
    WEIGHTS.write_text(count_weights(load_phraser().style, trees), encoding="utf-8")
