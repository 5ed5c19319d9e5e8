"""What the grammar must know of a custom card to read its text, as the annotate stage would tell it."""

from collections.abc import Iterable

from cardlex.cards.files.cards import Card, CardFile, Face
from cardlex.syntax import learning
from cardlex.syntax.context import NO_CONTEXT, Context, face_context
from cardlex.syntax.grammar import load_grammar


def invented_subtypes(cards: Iterable[Card]) -> list[str]:
    """Those on any type line that the lexicon lacks. The text of every card may use them."""
    used = {subtype for card in cards for face in card.faces for subtype in face.type_line.subtypes}
    return sorted(used.difference(load_grammar().words("known_subtype")))


def learnt_from(file: CardFile, known: Context = NO_CONTEXT) -> Context:
    """The subtypes and keywords that every card of the file may use: its own, and those already known."""
    known = known._replace(subtypes=tuple(sorted({*known.subtypes, *invented_subtypes(file.cards)})))
    faces = [
        learning.Face(
            card.name, card.name, face.name, face.text, face.type_line.types, face.type_line.supertypes
        )
        for card in (file.cards if file.keywords else ())
        for face in card.faces
    ]
    declared = {each.name.lower(): each for each in reversed(file.keywords)}  # the first of a name counts
    listings = [learning.Listing(each.name, faces, each.wording, each.reminder) for each in declared.values()]
    lessons = learning.learn(load_grammar(), listings, lambda stems: (), known)
    return known._replace(words=(*known.words, *(each.word for each in lessons)))


def context_of(face: Face, learnt: Context = NO_CONTEXT) -> Context:
    # The name stays in the context even where the text misspells it.
    text = f"{face.name}\n{face.text}"
    context = face_context(
        face.name, text, face.type_line.types, face.type_line.supertypes, (), face.mana_cost or None
    )
    return context._replace(subtypes=learnt.subtypes, words=learnt.words)
