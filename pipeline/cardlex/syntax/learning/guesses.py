"""Every entry that a listed word might have in the lexicon. The lines that use it show which hold."""

import re
from collections.abc import Iterator

from cardlex.syntax.english import VERB_FORMS
from cardlex.syntax.grammar import OracleGrammar
from cardlex.syntax.learning.shapes import ABILITY, ACTION, HEADINGS, SHAPES
from cardlex.syntax.learnt import Entry

_PREPOSITION = "for|from|with|onto|into|over|of|on|to|against|by|at|upon|through"
_DOUBLES = re.compile(r"(?:qu|[^aeiou])[aeiou][bdglmnprtv]$")
_DESIGNATION = re.compile(
    r"\byou (?:have|get|gain|take) ((?:an?|the) (?:[a-z'-]+ ){0,2}?[a-z-]+)(?= for | until |[.,])"
)
_YIELDS_ONE = re.compile(
    r"(?i)\b(?:create|onto the battlefield|target \w+ you control|counters? on an?|choose a creature)\b"
)
_STATE = re.compile(r"\b(?:becomes?|is|it's|are) ([a-z-]+)\b")


def verb_forms(grammar: OracleGrammar, verb: str) -> list[str]:
    """Its five forms, each with | between the spellings that English allows a word that looks like it."""
    forms = [grammar.language.inflect(verb, form) for form in VERB_FORMS]
    if verb in grammar.definitions.word_lists["irregular_verb"].entries:
        return list(map("|".join, forms))
    base, third, past, participle, gerund = map(list, forms)
    if _DOUBLES.search(verb):
        at = 0 if len(re.findall("[aeiouy]+", verb)) == 1 else 1  # "plotted", but "mentored"
        for spellings, ending in ((past, "ed"), (participle, "ed"), (gerund, "ing")):
            spellings.insert(at, verb + verb[-1] + ending)
    elif verb.endswith(("ee", "ie", "oe", "ye")):
        gerund = [verb[:-2] + "ying" if verb.endswith("ie") else verb + "ing"]
    for ending, strong in grammar.definitions.word_lists["strong_verb"].entries.items():
        if verb.endswith(ending):
            for spellings, form in zip((past, participle), str(strong).split(), strict=True):
                spellings.insert(0, verb.removesuffix(ending) + form)
    return ["|".join(dict.fromkeys(each)) for each in (base, third, past, participle, gerund)]


def root(name: str) -> str:
    """What the text has for every guess at this name, unless the verb is a strong one."""
    return re.sub(r"(?<=\w{3})(?:(.)\1?(?:ed|ing|er)|[ey])$", r"\1", re.split(r"[\s!']", name)[0])


def guesses(grammar: OracleGrammar, name: str, text: str, reminder: str) -> list[Entry]:
    """`text` is that of the lines which may use it."""
    first, _, rest = name.partition(" ")
    found = []
    said = re.findall(rf"(?i)(?<![\w-])({re.escape(name)})(?![\w-])(?: ({_PREPOSITION})\b)?", text)
    # The first word has a capital only where it starts a sentence; the others keep theirs.
    phrases = sorted({first + words[len(first) :] for words, _ in said} or {name})
    extended = sorted({f"{first}{words[len(first) :]} {after}" for words, after in said if after.islower()})
    for word_list, shape in SHAPES.items():
        if shape.sort == ABILITY and word_list not in HEADINGS:
            takes_a_quality = "quality" in shape.argument
            found += [Entry(word_list, words, name) for words in phrases + extended * takes_a_quality]
    for words in phrases + extended:
        found += _verbs(grammar, words, name, only_with_object=words in extended)
    for verb in _hidden_verbs(first, text) if not rest else ():
        found += _verbs(grammar, verb, verb)
    if first.endswith("ed") and not rest:
        found += _states(name)
    # "if the gift was promised", "if tribute wasn't paid"
    for subject, participle in re.findall(rf"\b((?:the )?{re.escape(name)}) was(?:n't)? ([a-z]+)", text):
        if participle == "paid" or participle.removesuffix("ed") in reminder:
            verb = value_of(f"{name} {participle}")
            found += [Entry("passive_subject", subject, subject), Entry("passive_action", participle, verb)]
    found.append(Entry("designation", name, value_of(name)))  # "you have max speed"
    found += _from_reminder(grammar, reminder)
    return list(dict.fromkeys(found))


def value_of(words: str) -> str:
    """As the meaning's closed words are spelled."""
    return "_".join(re.findall(r"\w+", words.lower().replace("'", "")))


def _verbs(grammar: OracleGrammar, words: str, name: str, only_with_object: bool = False) -> Iterator[Entry]:
    verb, _, rest = words.partition(" ")
    forms, value = verb_forms(grammar, verb), value_of(name)
    for word_list, shape in SHAPES.items():
        if shape.sort == ACTION and (shape.argument == "object" or not only_with_object):
            yield Entry(word_list, words, value, " ".join(forms))
    if only_with_object:
        return
    yield Entry("event_action", words, value, " ".join(forms))
    for participle in forms[VERB_FORMS.index("participle")].split("|"):
        if rest:  # "evidence was collected"
            yield from (Entry("passive_subject", rest, rest), Entry("passive_action", participle, value))
        elif participle != verb:
            yield from _states(participle)
            yield Entry("done_to", participle, value_of(participle))


def _states(word: str) -> Iterator[Entry]:
    for each in (word, f"un{word}"):
        yield from (Entry(word_list, each, value_of(each)) for word_list in ("state", "arrival_state"))


def _hidden_verbs(word: str, text: str) -> Iterator[str]:
    """ "Cycle" in "cycling", "kick" in "kicker" and "prepare" in "prepared", if the text has such a verb."""
    if stem := re.fullmatch(r"(\w{3,})(?:ing|er|ed)", word):
        verbs = [stem[1] + "e", stem[1], *([stem[1][:-1]] if stem[1][-1] == stem[1][-2] else [])]
        said = [each for each in verbs if re.search(rf"(?i)\b{each}s?\b", text)]
        yield from said[:1] or [stem[1]] * (not word.endswith("ed"))


def _from_reminder(grammar: OracleGrammar, reminder: str) -> Iterator[Entry]:
    """What a keyword makes a thing or gives a player: "monstrous", "the city's blessing"."""
    known = grammar.parser.vocabulary
    for state in _STATE.findall(reminder):
        if state not in known:
            yield from _states(state)
    for phrase in _DESIGNATION.findall(reminder):
        yield Entry("designation", phrase, value_of(phrase.partition(" ")[2]))


def ability_facts(name: str, reminder: str, text: str) -> str:
    """Whether players have it, and what it does that its cards' other abilities point back to."""
    done = {"exile": "(?:the|cards?) exiled", "sacrifice": "the sacrificed", "choose": "the chosen"}
    verbs = [verb for verb, later in done.items() if verb in reminder.lower() and re.search(later, text)]
    of_players = re.search(rf"\b[Yy]ou (?:and [^.]*)?(?:have|gain) {re.escape(name)}", text)
    return " ".join([f"did:{'|'.join(verbs)}"] * bool(verbs) + ["of_players"] * bool(of_players))


def action_facts(reminder: str) -> str:
    """What a later "it" or "that card" needs to know of the verb, as far as its reminder shows it."""
    if re.match(r"(?:To [^,]*, )?[Ee]xile (?:it|them|that)\b", reminder):
        return "moves:>exile"
    if re.match(r"(?:To [^,]*, )?[Pp]ut (?:it|them|that card|those cards) onto the battlefield", reminder):
        return "moves:>battlefield"
    if re.match(r"(?:To [^,]*, )?[Ee]xile cards from the top", reminder):
        return "yields:card yields_in:exile"
    return "yields:permanent" if _YIELDS_ONE.search(reminder) else ""
