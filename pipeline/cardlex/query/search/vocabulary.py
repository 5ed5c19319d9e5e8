"""The words that a key can take in this database, for checking and completing queries."""

import re
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from cardlex.common.resources import GRAMMAR_DIR
from cardlex.query.search.values import COLOR_NAMES, RARITIES, squeezed

_FROM_DATABASE = {
    "type": "select distinct lower(unnest(supertypes || types || subtypes)) from faces",
    "subtype": "select distinct lower(unnest(subtypes)) from faces",
    "keyword": "select keyword from keywords union select family from keywords",
    "format": "select distinct format from legalities",
    "set": "select lower(code) from sets",
    "list": "select name from card_lists",
    "kind": "select distinct unnest(tags) from abilities",
    "trigger": "select distinct event from triggers",
    "does": "select distinct action from effects",
    "cost": "select distinct action from costs",
    "rule": "select rule from grammar_rules",
    "is": "select name from predicates",
}
# The best-known words about the parse. A failed line can hide one only if it matches the pattern.
CLUES = {
    "kind": {
        **dict.fromkeys(("keyword", "spell", "static", "replacement"), ""),
        "activated": ":",
        "triggered": r"\b(when|whenever|at)\b|—",
        "mana": r"\badds?\b",
        "loyalty": r"[0-9X]\]?:",
        "chapter": "^[IV, ]+ —",
        "modal": "choose|•",
    },
    "trigger": {
        **{f"{verb}s": verb for verb in ("enter", "attack", "block", "leave")},
        **{event: event.replace("_", " ") for event in ("cast", "upkeep", "combat", "end_step")},
        "dies": r"\bdies?\b|graveyard",
        "deals_damage": "deal",
    },
    "does": {
        **{verb: verb for verb in ("destroy", "discard", "draw", "exile", "fight", "mill", "regenerate")},
        **{verb: rf"\b{verb}s?\b" for verb in ("sacrifice", "tap")},
        "scry": "scry|scries",
        "add_mana": r"\badds?\b",
        "counter_spell": r"\bcounters? (target|that|it|all|each|the|up|~)",
        "create_token": "create",
        "deal_damage": "deal",
        "gain_control": "gain.*control",
        "gain_life": "gain.*life",
        "lose_life": "lose.*life",
    },
    "cost": {
        **{verb: verb for verb in ("sacrifice", "discard", "exile")},
        "pay_mana": r"\{",
        "pay_life": "pay.*life",
        "pay_energy": r"\{E\}",
        "tap": r"\{T\}|\btap\b",
        "untap": r"\{Q\}|untap",
        "remove_counter": "remove",
        "change_loyalty": r"[0-9X]\]?:",
    },
}
# Always valid, though a small database may have no card with them.
FIXED = {
    "format": "alchemy brawl commander duel future gladiator historic legacy modern oathbreaker oldschool "
    "pauper paupercommander penny pioneer predh premodern standard standardbrawl timeless vintage",
    **{key: " ".join(words) for key, words in CLUES.items()},
    "color": " ".join(COLOR_NAMES),
    "rarity": " ".join(RARITIES),
    "mana_value": "even odd",
    "direction": "asc desc",
    "has": "indicator watermark",
}
_SAME_AS = {
    "grants": "keyword",
    "banned": "format",
    "restricted": "format",
    "not": "is",
    **dict.fromkeys(("identity", "personality", "produces"), "color"),
    **dict.fromkeys(("first_set", "ever_in_set", "block"), "set"),
}


class Predicate(NamedTuple):
    name: str
    grain: str
    clue: str | None


class Vocabulary:
    def __init__(self, connection: DuckDBPyConnection) -> None:
        self.connection = connection
        self._words: dict[str, list[str]] = {}
        self._predicates: dict[str, Predicate] = {}

    def words(self, key: str) -> list[str]:
        key = _SAME_AS.get(key, key)
        if key not in self._words:
            rows = self.connection.execute(_FROM_DATABASE[key]).fetchall() if key in _FROM_DATABASE else []
            self._words[key] = sorted({*FIXED.get(key, "").split(), *(word for (word,) in rows if word)})
        return self._words[key]

    def find(self, key: str, word: str) -> str | None:
        """The database's spelling of a word, if it has one."""
        if word.lower() in FIXED.get(_SAME_AS.get(key, key), "").split():
            return word.lower()
        return next((each for each in self.words(key) if squeezed(each) == squeezed(word)), None)

    def predicates(self) -> dict[str, Predicate]:
        if not self._predicates:
            rows = self.connection.execute("select name, grain, clue from predicates").fetchall()
            self._predicates = {row[0]: Predicate(*row) for row in rows}
        return self._predicates


def grammar_has(key: str, word: str) -> bool:
    """Whether the grammar could give this keyword or action, though no card in the database has it."""
    if key in ("keyword", "grants"):
        words = _listed("keywords")
    else:
        verbs = "".join(path.read_text(encoding="utf-8") for path in GRAMMAR_DIR.glob("verbs/*.rules"))
        words = _listed("actions") + re.findall(r"-> (\w+)", verbs)
    return squeezed(word) in map(squeezed, words)


def _listed(name: str) -> list[str]:
    text = (GRAMMAR_DIR / "lexicon" / f"{name}.words").read_text(encoding="utf-8")
    return re.split(r",|=>|\n", re.sub(r"(?m)^[#\[].*", "", text))
