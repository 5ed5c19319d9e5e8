"""The facts about a node by which its wording is weighted. They are the same for a real tree and a sketch."""

from cardlex.engine.backwards.sketches import HEAD, Option, Sketch
from cardlex.engine.backwards.weights import Situation

_AGREED_WITH = ("subject", "controller", "not_controller", "owner", "not_owner", "divider")
_NAMING = ("name", "type", "subtype", "color", "noun", "state", "mana", "who", "symbol", "reference")
_PRONOUNS = ("self", "you", "it", "they", "both", "either")
_PHRASES = (*_PRONOUNS[:4], "object", "player", "kind", "zone", "counters", "property", "keyword")
_ABILITIES = ("static", "spell", "activated", "triggered", "mode", "result")
_MEMBERS = ("effect", "option", "item")
_LISTS = ("sequence", "choice", "both", "either")
# Whether a tree has these is itself a matter of wording.
_UNTOLD = frozenset(
    {HEAD, "_", "plural", "joined", "quoted", "instead", "then", "where", "for_each", "effect", "option"}
    | {"item", "chooser", "exactly", "ability_word", "flavor_word", "restriction"}
)
_TOLD_BELOW = ("after a ", "amount=", "count=", "to=", "tapped", "object:they", "duration")
_NUMBERS = ("amount", "count", "power", "toughness", "value", "min", "max", "energy", "number")
_OPEN = ("subtype", "mana", "kind", "non", "partner", "vote", "color")  # any one word is as good as another
_NAMED_BY_A_CLOSED_WORD = ("zone", "step", "property")


def place(above: Sketch, facts: Situation, label: str) -> Situation:
    """What is known before the node that stands under a label has been chosen."""
    found = {f"in {label}", f"in {above.type}.{label}", f"below {above.type}"}
    if above.type in _ABILITIES:
        found.add(f"^{above.type}")
    else:
        found.update(fact for fact in facts if fact[0] == "^")
        found.update(f"then {fact}" for fact in facts if fact.startswith("in "))
        if "duration" in facts:
            found.add("^duration")
        found.update(f"under {fact}" for fact in facts if fact.startswith(_TOLD_BELOW))
        found.update(fact for fact in facts if fact.startswith(("beside ", "under after a")))
        if above.type in _LISTS:
            found.update(f"beside {fact}" for fact in facts if fact.startswith("holds "))
        if "optional" in facts:
            found.add("below may")
    return frozenset(found)


def situation(sketch: Sketch, where: Situation, above: Sketch | None) -> Situation:
    if sketch.facts is None:
        sketch.facts = _own_facts(sketch)
    if above and sketch.type not in _PHRASES and sketch.first("subject") is None:
        # A verb in a list, or in a relative clause, has its subject above it.
        subject = above.first("subject")
        return where | sketch.facts | _agreement(subject if isinstance(subject, Sketch) else above)
    return where | sketch.facts


def _own_facts(sketch: Sketch) -> Situation:
    facts = {f"is {sketch.type}", f"is {number_of(sketch)}"}
    if sketch.type in _LISTS:
        members = [each.type for label in _MEMBERS for each in sketch.all(label) if isinstance(each, Sketch)]
        facts.update(f"holds {each}" for each in members)
        facts.update(f"ends with {each}" for each in members[-1:] if sketch.type == "sequence")
        facts.add(f"has {min(len(members), 3)} members")
    for label, value in sketch.likeliest().items():
        if label in _UNTOLD or (label, value) == ("min", 0) or (label == "action" and type(value) is str):
            continue
        facts.add(label)
        if label in _NUMBERS:
            facts.add(f"{label}={_size(value)}")
        elif isinstance(value, Sketch):
            facts.update((f"{label}:{value.type}", f"{label}:{number_of(value)}"))
            if value.type in _NAMED_BY_A_CLOSED_WORD:
                facts.add(f"{label}={value.first('name')}")
            facts.update(f"{label}.{inner}" for inner in value.likeliest() if inner in _TELLING)
        elif value is not True and label not in _OPEN and not str(value)[:1].isupper():
            facts.add(f"{label}={value}")
    subject = next((each for label in _AGREED_WITH if isinstance(each := sketch.first(label), Sketch)), None)
    return frozenset(facts | (_agreement(subject) if subject else set()))


_TELLING = (
    "target",
    "type",
    "subtype",
    "position",
    "owner",
    "other",
    "controller",
    "ordinal",
    "that",
    "as_long_as",
    "power",
    "copy_of",
    "in_addition",
)


def _size(amount: Option) -> str:
    if isinstance(amount, Sketch):
        return amount.type
    return str(amount) if amount in (0, 1) else "more" if type(amount) is int else "X"


def _agreement(subject: Sketch) -> set[str]:
    number = number_of(subject)
    is_plural = number in ("you", "they", "both", "all", "many", "some")
    return {f"after {number}", "after a plural" if is_plural else "after a singular"}


def sort_of(sketch: Sketch, label: str) -> str:
    """Its type, but "that creature" is of one sort with "that player", and "it" with "them"."""
    if sketch.type in ("it", "they") and label != "_":
        return "pronoun"
    points_back = sketch.first("reference") not in (
        None,
        "enchanted",
        "equipped",
        "previous",
        "rest",
        "defending",
    )
    return "that" if points_back and sketch.type in ("object", "player") else sketch.type


def number_of(phrase: Sketch) -> str:
    if phrase.type in _PRONOUNS:
        return phrase.type
    fields = phrase.likeliest()
    if "all" in fields:
        return "all"
    if "role" in fields and isinstance(owned := fields.get("of"), Sketch):  # "their owners"
        return "many" if owned.type == "they" or "plural" in owned.likeliest() else "the"
    count = next((fields[label] for label in ("count", "amount", "max") if label in fields), None)
    if count is None:
        return "many" if "plural" in fields or "min" in fields or len(phrase.all("name")) > 1 else "the"
    return "one" if count == 1 else "many" if type(count) is int else "some"


def name_of(value: Option, label: str = "") -> str:
    """The word by which a member of a list is ranked."""
    if not isinstance(value, Sketch):
        return f"{label} {value}".lstrip()
    word = next((found for label in _NAMING if (found := value.first(label)) is not None), None)
    if value.type in ("kind", "keyword", "mana") and word is not None:
        return name_of(word)
    if value.type == "pay" and value.first("mana") is None:
        return "pay something else"
    if value.type == "object":
        return "other" if value.first("other") else name_of(word) if word else "object"
    if label == "effect" and isinstance(subject := value.first("subject"), Sketch) and subject.type != "you":
        return f"{value.type} by another"
    return f"{value.type} symbol" if word is True else value.type


def label_of(label: str, value: Option) -> str:
    """The word by which a field is ranked among those with other labels: "commander creature card"."""
    return f"{label} {value}" if label == "noun" else label
