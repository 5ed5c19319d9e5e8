"""What the grammar must know of a custom card to read its text, as the annotate stage would tell it."""

from collections.abc import Iterable, Sequence

from cardlex.cards.files.cards import Card, Face
from cardlex.syntax.context import Context, face_context
from cardlex.syntax.grammar import load_grammar


def invented_subtypes(cards: Iterable[Card]) -> list[str]:
    """Those on any type line that the lexicon lacks. The text of every card may use them."""
    used = {subtype for card in cards for face in card.faces for subtype in face.type_line.subtypes}
    return sorted(used.difference(load_grammar().words("known_subtype")))


def context_of(face: Face, subtypes: Sequence[str] = ()) -> Context:
    # The name stays in the context even where the text misspells it.
    text = f"{face.name}\n{face.text}"
    context = face_context(
        face.name, text, face.type_line.types, face.type_line.supertypes, (), face.mana_cost or None
    )
    return context._replace(subtypes=tuple(subtypes))
