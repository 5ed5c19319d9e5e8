"""The grammar's test cases, in tests/grammar/*.txt.

    @ Instant                   the type line of the cases that follow, or "@ Name | Type line"
    Draw a card.                a line of rules text, or several that belong together
    == You draw a card.         other wordings, which must give the same tree
    => spell(effect: draw(subject: you, amount: 1))

    Draw 2 cards.
    => fails at "2"

Run this file to write each case's tree from the grammar as it stands, then read the result in `git diff`.
"""

from dataclasses import dataclass
from pathlib import Path

from cardlex.syntax.context import type_line_context
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.passages import read_text
from cardlex.syntax.trees import as_outline

FILES = sorted((Path(__file__).parent / "grammar").glob("*.txt"))


@dataclass
class Case:
    place: str
    name: str
    type_line: str
    head: list[str]  # as in the file, up to the "=>"
    expected: str

    @property
    def wordings(self):
        lines = [line for line in self.head if not line.startswith(("#", "@"))]
        return "\n".join(lines).split("\n== ") if lines else []

    def read(self, text):
        return read_text(load_grammar(), text, type_line_context(self.name, text, self.type_line))

    def result(self, text):
        lines = []
        for reading in self.read(text):
            if reading.tree:
                lines += [line for _, ability in reading.tree.parts for line in as_outline(ability, 107)]
            else:
                lines.append(f'fails at "{reading.stop.word}"' if reading.stop else "reminder")
        return "=> " + "\n   ".join(lines)


def read_cases(path):
    cases, name, type_line, line_no = [], "", "", 1
    for block in path.read_text(encoding="utf-8").rstrip("\n").split("\n\n"):
        head, arrow, expected = block.partition("\n=>")
        for line in head.split("\n"):
            if line.startswith("@"):
                name, _, type_line = (part.strip() for part in line[1:].rpartition("|"))
        cases.append(Case(f"{path.name}:{line_no}", name, type_line, head.split("\n"), arrow[1:] + expected))
        line_no += block.count("\n") + 2
    return cases


if __name__ == "__main__":
    for file in FILES:
        blocks = [[*case.head, *map(case.result, case.wordings[:1])] for case in read_cases(file)]
        file.write_text("\n\n".join("\n".join(block) for block in blocks) + "\n", encoding="utf-8")
