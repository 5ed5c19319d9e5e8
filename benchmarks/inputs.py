"""Makes the benchmark's inputs from one AllPrintings.json.xz: inputs.py ARCHIVE OUT_DIR."""

import json
import lzma
import sys
import uuid
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path
from typing import Any

Json = dict[str, Any]

NEW_CARDS = 300
COPIES = 10


def distinct_faces(sets: Json) -> list[Json]:
    rows = (row for each in sets.values() for row in each["cards"] if row["layout"] != "reversible_card")
    faces = {(row["identifiers"].get("scryfallOracleId"), row.get("side")): row for row in rows}
    return [row | {"foreignData": [], "rulings": []} for row in faces.values()]


def new_set(faces: list[Json]) -> Json:
    """Cards from all over the corpus under new names, with every sentence-like line made new text."""
    models = [face for face in faces if face["layout"] == "normal" and face.get("text", "").endswith(".")]
    cards = []
    for no, model in enumerate(islice(models, 0, None, max(len(models) // NEW_CARDS, 1))):
        name, made_up = f"Newcomer {no}", str(uuid.UUID(int=no))
        lines = model["text"].replace(model["name"], name).split("\n")
        text = "\n".join(
            f"{line} You gain {100 + no} life." if line.endswith(".") else line for line in lines
        )
        cards.append(model | {"name": name, "text": text, "uuid": made_up})
        cards[-1]["identifiers"] = {"scryfallOracleId": made_up}
    return {"code": "NEWSET", "name": "New set", "releaseDate": "2099-01-01", "cards": cards[:NEW_CARDS]}


def members(sets: Json, suffix: str = "") -> Iterator[bytes]:
    """Each set as `"CODE":{...}`. A suffix makes it a reprint of itself, with its own code and uuids."""
    for code, each in sets.items():
        text = json.dumps(
            {code + suffix: each | {"code": code + suffix}}, ensure_ascii=False, separators=(",", ":")
        )
        yield text[1:-1].replace('"uuid":"', f'"uuid":"{suffix}').encode()


def write_archive(path: Path, meta: Json, sets: Iterable[bytes], preset: int) -> None:
    opening = f'{{"meta":{json.dumps(meta)},"data":{{'.encode()
    pieces = chain(((b"," if no else opening) + member for no, member in enumerate(sets)), [b"}}"])
    parts = iter(lambda: b"".join(islice(pieces, 100)), b"")  # so that they can be packed side by side
    with path.open("wb") as file, ThreadPoolExecutor(4) as threads:
        while batch := list(islice(parts, 8)):
            file.writelines(threads.map(lambda part: lzma.compress(part, preset=preset), batch))


def main(archive: Path, out_dir: Path) -> None:
    with lzma.open(archive) as file:
        document = json.load(file)
    meta, sets = document["meta"], document["data"]
    faces = distinct_faces(sets)
    write_archive(out_dir / "new-cards.json.xz", meta, members(sets | {"NEWSET": new_set(faces)}), preset=6)
    reprints = (member for no in range(COPIES) for member in members(sets, f"-{no}"))
    write_archive(out_dir / "ten-times.json.xz", meta, reprints, preset=0)
    (out_dir / "faces.json").write_text(json.dumps(faces))  # last, as the sign that all are there


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
