"""The forms of English verbs and nouns: regular ones by rule, the others from the lexicon."""

import re
from collections.abc import Mapping

VERB_FORMS = ("base", "third", "past", "participle", "gerund")
NOUN_FORMS = ("one", "many")

_VOWEL_SOUND = re.compile(
    r"(?i:(?!uni(?!mp|nv|nt)|us[eu]|ut[io]|eu|one\b|once|ur[aei])[aeiou]|hour|hon[eo][rs]|heir)|8|1[18](?!\d)|[XRS](?![a-z])"
)


class Inflector:
    def __init__(self, verbs: Mapping[str, object], plurals: Mapping[str, object]) -> None:
        self._verbs = {verb: str(forms).split() for verb, forms in verbs.items()}
        self._plurals = plurals

    def __call__(self, phrase: str, form: str) -> list[str]:
        """A phrase's spellings in a form. A verb phrase inflects its first word, a noun phrase its last."""
        if form == "one":
            return [phrase]
        if form == "many":
            before, space, noun = phrase.rpartition(" ")
            return [
                before + space + each for each in str(self._plurals.get(noun) or _with_s(noun)).split("|")
            ]
        verb, space, after = phrase.partition(" ")
        forms = self._verbs.get(verb) or _regular(verb)
        return [each + space + after for each in forms[VERB_FORMS.index(form)].split("|")]


def article_before(word: str) -> str:
    """ "A" or "an", by the sound: an Elf, a Unicorn, an 8/8, an X/X."""
    return "an" if _VOWEL_SOUND.match(word) else "a"


def _with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


def _regular(verb: str) -> list[str]:
    stem = verb.removesuffix("e")
    past = verb[:-1] + "ied" if re.search(r"[^aeiou]y$", verb) else stem + "ed"
    return [verb, _with_s(verb), past, past, stem + "ing"]
