"""Learnt words in a meaning.

The passes and the rows treat one as if grammar/meaning/ declared it. The JSON must keep to the schema, whose
words are closed, so there it stands as a name beside one of the words of grammar/meaning/learnt.txt.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from cardlex.meaning.vocabulary import Vocabulary, read_entry
from cardlex.syntax.english import VERB_FORMS
from cardlex.syntax.learnt import Entry, LearntWord

_LEARNT = "learnt"  # a section that no file has: "verbs:tidy" for each declaration that was added
_OBJECT_OF = {
    "object_action": "thing|zone",
    "permanent_object_action": "thing",
    "player_action": "player",
    "mana_action": "mana",
    "kind_and_number_action": "any",
    "kinds_and_number_action": "any",
}


def declarations(word: LearntWord) -> Iterator[tuple[str, str]]:
    """The lines that would declare the word in grammar/meaning/, each with its section."""
    verbs: dict[str, list[Entry]] = {}
    for entry in word.entries:
        if entry.word_list.endswith("_action"):
            verbs.setdefault(entry.value, []).append(entry)
    for verb, entries in verbs.items():
        yield "verbs", f"{verb}  {_facts(entries, word)} -- An action that goes with {word.name}."
    for value in sorted({each.value for each in word.entries if each.word_list.endswith("state")}):
        yield "states", f"{value}  -- A state that goes with {word.name}."
    for fact in word.facts.split():
        if fact.startswith("did:"):
            yield (
                "linking_keywords",
                f"{word.name.replace(' ', '_')}  {fact} -- Other abilities point back to it.",
            )
        elif fact == "of_players" and " " not in word.name:
            yield "keywords_of_players", f"{word.name}  -- A player can have it."
    for entry in word.entries:
        if entry.word_list == "designation":
            yield "stuff", f"{entry.value}  -- A designation that goes with {word.name}."
        elif entry.word_list == "done_to" and verbs:
            yield "references", f"{entry.value}  did:{'|'.join(verbs)} -- What was {entry.words}."


def _facts(entries: list[Entry], word: LearntWord) -> str:
    lists = {each.word_list for each in entries}
    is_an_ability = any("keyword" in each.word_list for each in word.entries)
    by_players = {each for each in lists if not each.startswith(("permanent_", "arrival_", "event_"))}
    if is_an_ability:  # "Whenever you cycle", "the creature it haunts"
        facts = ["subject:player|thing"]
    elif lists == {"event_action"}:
        facts = ["subject:player|permanent"]
    elif not by_players:
        facts = ["subject:permanent"]
    else:  # a trigger may say of a thing what an instruction tells a player to do to it
        facts = ["subject:player|permanent"] * (
            lists - by_players - {"event_action"} != set() or "object_action" in lists
        )
    if objects := sorted({sort for each in lists & {*_OBJECT_OF} for sort in _OBJECT_OF[each].split("|")}):
        facts.append(f"object:{'|'.join(objects)}")
    if any("number" in each for each in lists):
        facts.append("amount")
    if forms := next((each.forms for each in entries if each.forms), None):
        facts.append(f"done:{forms.split()[VERB_FORMS.index('participle')].partition('|')[0]}")
    if by_players and not is_an_ability:
        facts += ["cost", *word.facts.split()]
    elif not is_an_ability and "arrival_action" not in lists:
        facts.append("once")
    return " ".join(facts)


def with_learnt(vocabulary: Vocabulary, words: Sequence[LearntWord]) -> Vocabulary:
    if not words:
        return vocabulary
    extended = {**vocabulary, _LEARNT: {}}
    for section, line in (each for word in words for each in declarations(word)):
        if (entry := read_entry(line)).name not in extended[section]:
            extended[section] = {**extended[section], entry.name: entry}
            extended[_LEARNT][f"{section}:{entry.name}"] = entry
    return extended


def in_declared_words(data: dict[str, Any], vocabulary: Vocabulary) -> dict[str, Any]:
    """Rewrites a meaning's JSON in place."""
    if not (learnt := vocabulary.get(_LEARNT)):
        return data
    terms = [data]
    for term in terms:
        for value in term.values():
            terms += (each for each in (value if type(value) is list else [value]) if type(each) is dict)
        if f"verbs:{term.get('verb')}" in learnt:
            term["roles"] = [*term.get("roles", ()), _role("keyword", term["verb"])]
            term["verb"] = "keyword_action"
        elif term["node"] == "state" and f"states:{term['name']}" in learnt:
            term.update(_role("designation", term["name"]))
        elif term["node"] == "stuff" and f"stuff:{term['name']}" in learnt:
            term["filters"] = [*term.get("filters", ()), {"node": "named", "name": term["name"]}]
            term["name"] = "designation"
    return data


def _role(name: str, value: str) -> dict[str, Any]:
    return {"node": "role", "name": name, "value": {"node": "named", "name": value}}
