"""What the parts of one ability's sketch share, and small tools for terms."""

from collections.abc import Callable, Container, Iterator
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from cardlex.engine.backwards.sketches import Sketch
from cardlex.meaning import model as m
from cardlex.meaning.vocabulary import Vocabulary
from cardlex.meaning.writing.style import OracleStyle

T = TypeVar("T")

# What a wording costs beside the weights.
LESS_USUAL = 3.0
UNUSUAL = 7.0
LAST_RESORT = 12.0


class Sketched(m.Term, frozen=True):
    """Words that the meaning leaves out, such as the "their" of "of their choice"."""

    sketch: Sketch


class Where(m.Term, frozen=True):
    """A sentence that ends "where X is ..."."""

    effect: m.Effect
    definitions: tuple[m.Role, ...]


class Otherwise(m.Term, frozen=True):
    """The other arm of an "if", as a sentence of its own."""

    effect: m.Effect


class Recall(NamedTuple):
    """How to mention something again."""

    is_pronoun: bool = False  # "it" would be clear
    noun: str = ""  # "creature" for "that creature" or "this creature"; none for the card's name
    is_quoted: bool = False
    is_repeated: bool = False  # it has been mentioned before
    has_a_rival: bool = False  # something like it has been described since


class Telling:
    def __init__(
        self, vocabulary: Vocabulary, style: OracleStyle, features: Container[object], ability: m.Ability
    ) -> None:
        """`features` are the labels, and the labels with a constant, that the grammar has."""
        self.vocabulary, self.style, self.features = vocabulary, style, features
        self.is_spell = type(ability) is m.Spell
        terms = list(walk(ability))
        self.described: dict[int, Any] = {
            term.id: term for term in terms if isinstance(term, m.Mentionable) and term.id
        }
        self.clauses = [term for term in terms if isinstance(term, m.Do | m.Happens)]
        # Whoever a rule or a relative clause is about: "your opponents", and not "each opponent".
        self.restrained = [
            each.subject
            for term in terms
            if type(term) in (m.Rule, m.That)
            for each in m.parts(term)
            if isinstance(each, m.Do | m.Happens)
        ]
        # The ids of what another ability describes.
        self.linked = {
            getattr(each, "id", 0)
            for term in terms
            if type(term) is m.Linked
            for each in walk(term)
            if type(each) is not m.Ref
        }
        # Terms are equal by value, so these go by `id()`.
        self.recalls: dict[int, Recall] = {}
        self.one_by_one: set[int] = set()  # the ids of what is "each creature", and then "it"
        self.sketched: dict[object, tuple[Any, Any]] = {}  # with the term, to keep it alive

    def meant(self, term: Any) -> Any:
        """What a reference stands for."""
        for _ in range(len(self.described) + 2):
            if type(term) is m.Linked:
                term = term.what
            elif type(term) is m.Ref:
                term = self.described[term.id]
        return term

    def entity(self, term: Any) -> object:
        """Equal for two mentions of one thing."""
        term = self.meant(term)
        if type(term) in (m.This, m.You, m.Host, m.Gap, m.Keyword):
            return term
        if type(term) is m.PlayerOf:
            return term.role, self.entity(term.of)
        return id(term) if not getattr(term, "id", 0) else term.id


def once(sketch: Callable[..., T]) -> Callable[..., T]:
    """A term is sketched once, so that the generator works on it once, however many wordings share it."""

    @wraps(sketch)
    def remembered(telling: Telling, term: Any, *more: str) -> T:
        key = (sketch, id(term), more)
        if key not in telling.sketched:
            telling.sketched[key] = (sketch(telling, term, *more), term)
        found: T = telling.sketched[key][0]
        return found

    return remembered


def walk(term: Any, into: Callable[[Any], bool] = lambda term: True) -> Iterator[Any]:
    yield term
    for part in m.parts(term) if into(term) else ():
        yield from walk(part, into)


def rewritten(term: Any, change: Callable[[Any], Any]) -> Any:
    """`change` gives a term's replacement, or None to look inside. What does not change is not copied."""
    if (changed := change(term)) is not None:
        return changed
    fields = {}
    for name in term.__struct_fields__:
        old = getattr(term, name)
        if isinstance(old, m.Term):
            if (new := rewritten(old, change)) is not old:
                fields[name] = new
        elif type(old) is tuple:
            items = tuple(rewritten(each, change) if isinstance(each, m.Term) else each for each in old)
            if any(one is not other for one, other in zip(items, old, strict=True)):
                fields[name] = items
    return replace(term, **fields) if fields else term


def role(term: Any, name: str) -> Any:
    """The first value of a role, in a clause or among a phrase's filters."""
    roles = getattr(term, "roles", None) or getattr(term, "filters", ())
    return next((each.value for each in roles if type(each) is m.Role and each.name == name), None)


def without(term: Any, *names: str) -> Any:
    """A clause or phrase without these roles and traits."""
    if hasattr(term, "filters"):
        kept = (
            each for each in term.filters if type(each) not in (m.Role, m.Trait) or each.name not in names
        )
        return replace(term, filters=tuple(kept))
    return replace(
        term,
        roles=tuple(each for each in term.roles if each.name not in names),
        traits=tuple(each for each in term.traits if each not in names),
    )
