"""From a meaning to a sketch of the trees that could give it: meaning/lower, run backwards.

A sketch may be generous. The generator passes over what the grammar cannot say, and the writer reads each
wording back.
"""

from cardlex.meaning import model as m
from cardlex.meaning.vocabulary import Vocabulary
from cardlex.writing.sketch.abilities import ability
from cardlex.writing.sketch.recall import note_recalls
from cardlex.writing.sketch.references import STAND_INS
from cardlex.writing.sketch.telling import Telling
from cardlex.writing.style import OracleStyle

__all__ = ["STAND_INS", "ability", "telling_of"]


def telling_of(whole: m.Ability, vocabulary: Vocabulary, style: OracleStyle, own_noun: str | None) -> Telling:
    telling = Telling(vocabulary, style, whole)
    note_recalls(telling, whole, own_noun)
    return telling
