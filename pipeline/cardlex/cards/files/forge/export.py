"""Writes Forge's cards.txt.

An ability's tree suggests keywords. One is written only if the Oracle text that it stands for has that very
tree, so a rider, a condition or another target can never be lost on the way.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from cardlex.cards.files import mana
from cardlex.cards.files.cards import Card, Face
from cardlex.cards.files.contexts import context_of
from cardlex.cards.files.forge.cards_txt import END, NO_COST, NO_TEXT
from cardlex.cards.files.forge.keywords import (
    ANY_COLOR,
    FIXED_KEYWORDS,
    PLAIN_KEYWORDS,
    PUMPED_RULES,
    oracle_text,
)
from cardlex.cards.files.type_lines import TypeLine
from cardlex.engine import Node
from cardlex.syntax.context import Context
from cardlex.syntax.grammar import load_grammar
from cardlex.syntax.mana import symbols
from cardlex.syntax.passages import read_passage, split_passages
from cardlex.syntax.reader import read_line
from cardlex.syntax.trees import as_json

_SYMBOL = re.compile(r"[0-9]+|[XWUBRG]|[2WUBRG]/[WUBRG]")  # the only ones that the format has
_ALSO_PUMPED = ("Deathtouch", "Flanking", "Shroud")  # by the pumps of Forge's own file
_LARGEST_TREE = 20  # nodes; no keyword stands for more


@dataclass
class ForgeCard:
    face: Face
    keywords: list[str] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)  # abilities that Forge will show, but not play
    gaps: list[str] = field(default_factory=list)  # all that the vocabulary cannot express, for the user

    def lines(self) -> list[str]:
        face = self.face
        # Forge has one line for text. What is no sentence, such as "Lifelink", would run into the next.
        is_sentence = re.compile(r'.*[.")—]').fullmatch
        return [
            face.name,
            mana.to_forge(face.mana_cost) or NO_COST,
            " ".join((*face.type_line.words, *face.type_line.subtypes)),
            " ".join(filter(is_sentence, self.prose)) or NO_TEXT,
            *(
                [f"{face.power or 0}/{face.toughness or 0}"]
                if face.power or "Creature" in face.type_line
                else []
            ),
            *self.keywords,
            *(text for text in self.prose if not is_sentence(text)),
        ]


def write_forge(cards: Iterable[ForgeCard]) -> str:
    return "".join("\n".join(card.lines()) + "\n\n" for card in cards) + f"{END}\n"


def as_forge_card(card: Card) -> ForgeCard:
    face = card.faces[0]
    written = ForgeCard(face)
    context = context_of(face, Context(subtypes=tuple(face.type_line.subtypes)))
    for lines in split_passages(face.text):
        passage = read_passage(load_grammar(), lines, context)
        if len(lines) > 1 or passage.readings[0].status == "failed":
            written.prose += lines
            continue
        for ability in passage.abilities:
            if keywords := _keywords(ability.node, face.type_line):
                # Forge's reference has the five colours first.
                at = 0 if len(keywords) == len(ANY_COLOR) else len(written.keywords)
                written.keywords[at:at] = keywords
            else:
                text = (
                    lines[0][ability.node.start : ability.node.end]
                    if len(passage.abilities) > 1
                    else lines[0]
                )
                written.prose.append(text[0].upper() + text[1:])
        if not passage.abilities and passage.readings[0].status == "parsed":
            written.prose += lines
    # Oracle leaves a basic land type's ability unsaid, and Forge does not.
    of_land = [
        f"tap: add {color}" for name, color in mana.BASIC_LAND_COLORS.items() if name in face.type_line
    ]
    written.keywords[:0] = [keyword for keyword in of_land if keyword not in written.keywords]
    written.gaps = [*(f'"{text}"' for text in written.prose), *_frame_gaps(card)]
    return written


def _frame_gaps(card: Card) -> Iterator[str]:
    face = card.faces[0]
    if not all(map(_SYMBOL.fullmatch, symbols(face.mana_cost))):
        yield f"the cost {face.mana_cost}"
    if face.power and not re.fullmatch(r"-?[0-9]+/-?[0-9]+", stats := f"{face.power}/{face.toughness}"):
        yield f"the power and toughness {stats}"
    left_out = {"loyalty": face.loyalty, "defense": face.defense, "color indicator": face.color_indicator}
    yield from (f"its {part} (left out)" for part, value in left_out.items() if value)
    yield from (f'the face "{other.name}" (left out)' for other in card.faces[1:])


def _keywords(ability: Node, type_line: TypeLine) -> list[str]:
    nodes = list(ability.walk())
    if len(nodes) > _LARGEST_TREE:
        return []
    tree = as_json(ability)
    for keywords, text in _candidates(nodes):
        if text and _tree_of(text, type_line.is_spell) == tree:
            return keywords
    return []


@lru_cache(maxsize=10_000)
def _tree_of(text: str, is_spell: bool) -> str | None:
    tree = read_line(load_grammar(), text, Context(is_spell=is_spell)).tree
    return as_json(tree.children("ability")[0]) if tree else None


@lru_cache(maxsize=10_000)
def _meaning(keyword: str) -> str | None:
    return oracle_text(keyword, TypeLine(("Creature",)))


def _candidates(nodes: list[Node]) -> Iterator[tuple[list[str], str | None]]:
    """Keyword lines that these nodes might be, each with its Oracle text."""
    atoms = [each for node in nodes for values in node.fields.values() for each in values]
    costs = [each for each in atoms if isinstance(each, str) and mana.from_braces(each)]
    numbers = {each for each in atoms if type(each) is int}
    singles = [
        *FIXED_KEYWORDS,
        *(f"{name}:{n}" for name in ("Devour", "spDamageCP", "spDamageP") for n in numbers),
    ]
    cost = mana.to_forge(costs[0]) if costs else ""
    if all(map(_SYMBOL.fullmatch, symbols(costs[0] if costs else ""))):
        singles += [
            f"{name}:{cost}" for name in ("Cycling", "Morph", "RegenerateMe", "SearchMerc", "SearchRebel")
        ]
        singles += _pumps(nodes, cost) if nodes[0].type == "activated" else []
    yield from (([keyword], _meaning(keyword)) for keyword in singles)

    yield list(ANY_COLOR), "{T}: Add one mana of any color."
    if len(costs) > 1 and all(re.fullmatch(r"\{[WUBRGC]\}", each) for each in costs):
        choice = " or ".join(costs) if len(costs) == 2 else f"{', '.join(costs[:-1])}, or {costs[-1]}"
        yield [f"tap: add {each[1].replace('C', '1')}" for each in costs], f"{{T}}: Add {choice}."
    # Wordings that cards in Forge's time had for the same keywords.
    as_though = "This creature can block as though it had flying."
    yield [as_though], as_though
    for number in numbers:
        yield [f"spDamageCP:{number}"], f"~ deals {number} damage to target creature or player."
        yield [f"spDamageP:{number}"], f"~ deals {number} damage to target player."


def _pumps(nodes: list[Node], cost: str) -> list[str]:
    types = {node.type for node in nodes}
    names = {str(node.get("name")) for node in nodes if node.type == "keyword"}
    gained = [
        keyword
        for keyword in (*PLAIN_KEYWORDS, *_ALSO_PUMPED)
        if keyword.lower() in names or (keyword.endswith("walk") and "landwalk" in names)
    ]
    gained += PUMPED_RULES if "cant" in types else ()
    if "protection" in names:
        gained += [f"Protection from {quality}" for quality in (*mana.COLORS, "artifacts")]
    tapping = f"{cost} T".strip()
    pumps = [
        f"{kind}:{each}"
        for kind in (f"KPump {cost}", f"TgtKPump {cost}", f"TgtKPump {tapping}")
        for each in gained
    ]
    for node in nodes:
        power, toughness = node.get("power"), node.get("toughness")
        if isinstance(power, int) and isinstance(toughness, int):
            # As on cards, a zero takes the sign of the other number.
            boost = "/".join(
                f"{n:+}" if n else "-0" if min(power, toughness) < 0 else "+0" for n in (power, toughness)
            )
            pumps += [f"PTPump {cost}:{boost}", *(f"PTKPump {cost}:{boost}/{each}" for each in gained)]
    return pumps
