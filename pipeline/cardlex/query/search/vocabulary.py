"""The words that a key can take in this database, for checking and completing queries."""

import re
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from cardlex.common.resources import GRAMMAR_DIR
from cardlex.query.search.values import COLOR_NAMES, LANGUAGES, RARITIES, one_of, squeezed

# MTGJSON says which set's symbol a watermark is: "set (LEA)".
WATERMARK = "lower(split_part(watermark, ' (', 1))"
EVER_IN = ("rarity", "game", "set_type", "language")  # what `in:` takes besides a set

_FROM_DATABASE = {
    "type": "select distinct lower(unnest(supertypes || types || subtypes)) from faces",
    "subtype": "select distinct lower(unnest(subtypes)) from faces",
    # Not those of joke cards, one of which is a "Legend": t:legend is to find what is legendary.
    "whole_type": "select distinct lower(unnest(supertypes || types || subtypes)) from faces "
    "where card_id in (select card_id from cards where is_tournament or is_custom)",
    "keyword_ability": "select keyword from keywords union select family from keywords",
    "ability_word": "select distinct ability_word from abilities",
    "source_keyword": "select distinct lower(unnest(source_keywords)) from cards",
    "layout": "select distinct layout from cards",
    "set_type": "select distinct type from sets",
    "border": "select distinct border_color from printings",
    "frame": "select distinct frame_version from printings",
    "watermark": f"select distinct {WATERMARK} from printings",
    "game": "select distinct unnest(availability) from printings",
    "language": "select distinct lower(language) from printings",
    "format": "select distinct format from legalities",
    "set": "select lower(code) from sets",
    "list": "select name from card_lists",
    "kind": "select distinct unnest(tags) from abilities",
    "trigger": "select distinct event from triggers",
    "does": "select distinct action from effects",
    "can": "select distinct action from all_effects",
    "makes": "select distinct unnest(words) from tokens_made",
    "cost": "select distinct action from costs",
    "rule": "select rule from grammar_rules",
    "is": "select name from predicates",
    "function": "select function from functions",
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
# Comprehensive Rules 701, and Alchemy's. Each is named as its action is, unless a colon gives the action.
_KEYWORD_ACTIONS = """
    abandon activate adapt airbend amass assemble attach behold blight bolster cast clash cloak
    collect_evidence conjure connive convert counter:counter_spell create:create_token destroy detain discard
    discover double earthbend endure exchange exert exile explore face_a_villainous_choice:villainous_choice
    fateseal fight forage goad harness heist incubate investigate learn manifest manifest_dread meld mill
    monstrosity open_an_attraction:open planeswalk play populate proliferate regenerate reveal
    roll_to_visit_your_attractions:roll_to_visit sacrifice scry search seek set_in_motion shuffle support
    surveil suspect tap the_ring_tempts_you:ring_tempts time_travel transform triple untap
    venture_into_the_dungeon:venture vote waterbend
"""
KEYWORD_ACTIONS = {each.split(":")[0]: each.split(":")[-1] for each in _KEYWORD_ACTIONS.split()}
_PERMANENT_TYPES = ("artifact", "battle", "creature", "enchantment", "land", "planeswalker")
# Always valid, though a small database may have no card with them.
FIXED = {
    "format": "alchemy brawl commander duel future gladiator historic legacy modern oathbreaker oldschool "
    "pauper paupercommander penny pioneer predh premodern standard standardbrawl timeless vintage",
    **{key: " ".join(words) for key, words in CLUES.items()},
    "can": " ".join(CLUES["does"]),
    "makes": "white blue black red green colorless copy token",
    "color": " ".join(COLOR_NAMES),
    "rarity": " ".join(RARITIES),
    "target": " ".join(
        [*_PERMANENT_TYPES, "instant sorcery permanent player opponent spell card ability"]
        + [
            f"{kind}_{realm}"
            for kind in (*_PERMANENT_TYPES, "instant", "sorcery")
            for realm in ("spell", "card")
        ]
    ),
    "mana_value": "even odd",
    "direction": "asc desc",
    "has": "indicator watermark",
    "date": "now today",
    "keyword_action": " ".join(KEYWORD_ACTIONS),
    "layout": "adventure aftermath augment case class flip host leveler meld modal_dfc mutate normal planar "
    "prepare prototype reversible_card saga scheme split transform vanguard",
    "set_type": "alchemy archenemy arsenal box commander core draft_innovation duel_deck eternal expansion "
    "from_the_vault funny masterpiece masters memorabilia minigame planechase premium_deck promo spellbook "
    "starter token treasure_chest vanguard",
    "border": "black borderless gold silver white yellow",
    "frame": "1993 1997 2003 2015 future",
    "game": "arena mtgo paper",
    "language": " ".join([*LANGUAGES, "any"]),
}
# Keys that take the words of several others.
_JOINED = {
    "keyword": ("keyword_ability", "keyword_action", "ability_word", "source_keyword"),
    "ever_in_set": ("set", *EVER_IN),
}
_SAME_AS = {
    "grants": "keyword_ability",
    "banned": "format",
    "restricted": "format",
    "not": "is",
    **dict.fromkeys(("identity", "personality", "produces"), "color"),
    **dict.fromkeys(("first_set", "block"), "set"),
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
        if key in _JOINED:  # one spelling of each word, the first
            words = (word for each in reversed(_JOINED[key]) for word in self.words(each))
            return sorted({squeezed(word): word for word in words}.values())
        if key not in self._words:
            rows = self.connection.execute(_FROM_DATABASE[key]).fetchall() if key in _FROM_DATABASE else []
            fixed = [*FIXED.get(key, "").split(), *(LANGUAGES.values() if key == "language" else ())]
            self._words[key] = sorted({*fixed, *(word for (word,) in rows if word)})
        return self._words[key]

    def find(self, key: str, word: str) -> str | None:
        """The database's spelling of a word, if it has one."""
        if word.lower() in FIXED.get(_SAME_AS.get(key, key), "").split():
            return word.lower()
        return next((each for each in self.words(key) if squeezed(each) == squeezed(word)), None)

    def checked(self, key: str, word: str) -> str:
        """The database's spelling of a word, or an error with the nearest."""
        return self.find(key, word) or one_of(word, self.words(key), key.replace("_", " "))

    def is_type(self, word: str) -> bool:
        """Whether the word is the whole of a supertype, card type or subtype."""
        return word.lower() in map(str.lower, _listed("types")) or word.lower() in self.words("whole_type")

    def predicates(self) -> dict[str, Predicate]:
        if not self._predicates:
            rows = self.connection.execute("select name, grain, clue from predicates").fetchall()
            self._predicates = {row[0]: Predicate(*row) for row in rows}
        return self._predicates


def grammar_has(key: str, word: str) -> bool:
    """Whether the grammar could give this keyword or action, though no card in the database has it."""
    if key in ("keyword_ability", "grants"):
        words = _listed("keywords")
    elif key == "ability_word":
        words = _listed("ability_words")
    else:
        verbs = "".join(path.read_text(encoding="utf-8") for path in GRAMMAR_DIR.glob("verbs/*.rules"))
        words = _listed("actions") + re.findall(r"-> (\w+)", verbs)
    return squeezed(word) in map(squeezed, words)


def _listed(name: str) -> list[str]:
    text = (GRAMMAR_DIR / "lexicon" / f"{name}.words").read_text(encoding="utf-8")
    return [word.strip() for word in re.split(r",|=>|\n", re.sub(r"(?m)^[#\[].*", "", text))]
