"""What a reader pastes: a decklist for its report, or card text for the checker."""

from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cardlex.cards.checker import Finding, check_cards
from cardlex.cards.files.cards import Face
from cardlex.cards.files.reading import read_card_lines
from cardlex.cards.namelists import parse_name_list
from cardlex.common.decoding import split_lines
from cardlex.query.deck import report_on_deck
from cardlex.query.server.cards import built_at, open_cards

_NAME = "The pasted text"


def deck_report(data_dir: Path, text: str, game_format: str | None) -> dict[str, Any]:
    with open_cards(data_dir) as connection:
        deck = report_on_deck(connection, parse_name_list(text, _NAME), _NAME, game_format)
        return asdict(deck) | {"built_at": built_at(connection)}


def check_text(text: str) -> dict[str, Any]:
    """Each card has its own findings. Those about what could not be read as a card stand apart."""
    sources = split_lines(text, _NAME)
    file = read_card_lines(sources, _NAME)
    findings = check_cards(file)
    cards = []
    for card in file.cards:
        lines = {line.place.line for face in card.faces for line in (*face.written.values(), *face.rules)}
        own = [each for each in findings if each.place.line in lines]
        findings = [each for each in findings if each.place.line not in lines]
        faces = [_face(face, {each.place.line for each in own}) for face in card.faces]
        cards.append({"faces": faces, "findings": [_finding(each, sources) for each in own]})
    return {"cards": cards, "findings": [_finding(each, sources) for each in findings]}


def _face(face: Face, faulty_lines: Collection[int]) -> dict[str, Any]:
    return {
        "name": face.name,
        "cost": face.mana_cost,
        "type_line": str(face.type_line),
        "colors": [color for color in "WUBRG" if color in face.mana_cost + face.color_indicator],
        "size": f"{face.power}/{face.toughness}" if face.power else face.loyalty or face.defense,
        "lines": [{"text": line.text, "is_marked": line.place.line in faulty_lines} for line in face.rules],
        "flavor": face.flavor,
    }


def _finding(finding: Finding, sources: list[str]) -> dict[str, Any]:
    source = sources[finding.place.line - 1]
    repaired = None
    if finding.edit:
        start, end, words = finding.edit
        repaired = source[:start] + words + source[end:]
    return {
        "verdict": finding.verdict.value,
        "message": finding.message,
        "line": finding.place.line,
        "source": source,
        "start": finding.place.column - 1,
        "end": finding.end_column - 1 if finding.end_column else len(source),
        "repaired": repaired,
    }
