"""From a meaning to a sketch of the trees that could give it: meaning/lower, run backwards.

A sketch may be generous. The generator passes over what the grammar cannot say, and the writer reads each
wording back.
"""

from cardlex.meaning.writing.sketch.abilities import ability
from cardlex.meaning.writing.sketch.recall import note_recalls
from cardlex.meaning.writing.sketch.references import STAND_INS

__all__ = ["STAND_INS", "ability", "note_recalls"]
