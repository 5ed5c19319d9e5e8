"""A meaning while the passes work on it, with the words that each part came from."""

from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from cardlex.engine import Node, Value
from cardlex.meaning import model as m
from cardlex.meaning.vocabulary import UNDECLARED, Entry, Vocabulary
from cardlex.syntax.passages import Ability

REFERS_TO_NOTHING = "refers to nothing"

LISTS = frozenset({m.Both, m.Either})
_NAMED_ANEW = frozenset({m.This, m.Host})

_UNSET: Any = None

T = TypeVar("T")
Fields = dict[str, list[Value]]


class Problem(NamedTuple):
    ability: int
    line: int
    start: int
    end: int
    reason: str  # groups like lines, so it quotes no more of them than a stock word
    is_mistake: bool  # the text is at fault, rather than beyond the model

    def message(self, words: str) -> str:
        """For a person, with the words that are at fault."""
        if self.reason.endswith(REFERS_TO_NOTHING):
            return f'"{words}" {REFERS_TO_NOTHING}' if len(words.split()) <= 4 else self.reason
        return f'{self.reason}: "{words}"' if 0 < len(words) <= 60 else self.reason


class Scope(Struct, frozen=True, gc=False):
    """Where in a face something is said."""

    ability: int  # its place among the face's abilities
    line: int
    quote: Node | None = None  # the granted ability that it is in
    sentence: int = 0
    setting: str = "effect"  # effect, cost, event, condition, duration, relative or rule
    branch: tuple[
        tuple[Any, int], ...
    ] = ()  # the nodes that decide whether it happens, and which arm of each
    is_optional: bool = False
    is_looped: bool = False  # it is done for each of several

    def excludes(self, other: "Scope") -> bool:
        """The two are in different arms of one "if", choice or set of modes."""
        for node, arm in self.branch:
            for theirs, their_arm in other.branch:
                if node is theirs and arm != their_arm:
                    return True
        return False


class Mention(Struct, eq=False):
    """A clause or a phrase, which later words may point back to."""

    id: int
    node: Node
    scope: Scope
    parent: "Mention | None"
    role: str  # in its parent
    wanted: str = ""  # for a reference, how it points back
    term: Any = None
    parts: dict[str, "Mention"] = {}  # the first in each role
    filters: tuple[m.Filter, ...] = ()  # for a reference, what it says of the thing: "that creature"
    antecedent: "Mention | None" = None
    entity: "Mention" = _UNSET  # the mention that first spoke of the same thing, which may be this one
    sorts: frozenset[str] = frozenset()  # once they have been worked out
    is_clause: bool = False  # its term is a Do or a Happens
    verb: Entry = UNDECLARED  # of a clause

    def ancestors(self) -> list["Mention"]:
        found, mention = [], self.parent
        while mention:
            found.append(mention)
            mention = mention.parent
        return found

    def is_inside(self, other: "Mention") -> bool:
        mention = self.parent
        while mention and mention is not other:
            mention = mention.parent
        return mention is other

    def above_lists(self) -> "Mention | None":
        """Its parent, or what holds the "A and B" or "A or B" that it is in."""
        mention = self.parent
        while mention and type(mention.term) in LISTS:
            mention = mention.parent
        return mention

    def is_the_same(self, entity: "Mention") -> bool:
        """The card itself and its host need no reference to be spoken of again."""
        return self is entity or (type(entity.term) in _NAMED_ANEW and self.term == entity.term)

    def is_before(self, other: "Mention") -> bool:
        if self.scope.line != other.scope.line:
            return self.scope.line < other.scope.line
        return self.node.end <= other.node.start

    def is_after(self, other: "Mention") -> bool:
        return other.is_before(self)


class Draft:
    """The abilities of a face, or of those of its lines that stand by themselves."""

    def __init__(self, vocabulary: Vocabulary, is_spell: bool | None, has_x: bool | None) -> None:
        self.vocabulary, self.is_spell, self.has_x = vocabulary, is_spell, has_x
        self.verbs = vocabulary["verbs"]
        self.lines: list[str] = []
        self.has_failed_line = False
        self.abilities: list[tuple[Ability, m.Ability]] = []
        self.mentions: list[Mention] = []  # the one with id 1 first
        self.problems: list[Problem] = []
        # Terms are equal by value, so these two go by `id()`. Each keeps its term alive.
        self._origins: dict[int, tuple[Node, int, Any]] = {}
        self._mentions: dict[int, Mention] = {}

        # What lowering keeps as it goes.
        self.scope = Scope(0, 0)
        self.holder: Mention | None = None
        self.lowered: dict[object, Any] = {}  # verbs share a subject, and each X its definition
        self.definitions: list[tuple[int, Node]] = []  # each "where X is", with its line
        self.variables: list[Mention] = []  # each X that the text does not define
        self.paragraphs: list[tuple[m.Then, list[int]]] = []  # runs of sentences, with their numbers
        self.sentences = 0

        # What the later passes go through.
        self.clauses: list[Mention] = []
        self.moves: list[Mention] = []  # those that take something from zone to zone
        self.targets: list[Mention] = []
        self.durations: list[tuple[m.Until, Node, Scope]] = []
        self.limited: list[tuple[m.Ability, Node, Scope]] = []
        self.continuing: set[int] = set()  # the abilities that go on from those above
        self.deciders: dict[Node, Mention] = {}  # each "if you do" and "instead", by its node
        self.seeking: set[tuple[int, int]] = set()

    def begin(self, node: Node, role: str, wanted: str = "") -> Mention:
        """A new mention, which holds those that are begun before it is finished."""
        holder = self.holder
        mention = Mention(len(self.mentions) + 1, node, self.scope, holder, role, wanted)
        self.holder = mention.entity = mention
        self.mentions.append(mention)
        if holder and role not in holder.parts:
            holder.parts[role] = mention
        return mention

    def finish(self, mention: Mention, term: T) -> T:
        self.holder = mention.parent
        mention.term = term
        self._mentions[id(term)] = mention
        return term

    def reference(self, node: Node, role: str, wanted: str) -> m.Ref:
        """A reference, which the bind pass completes."""
        return self.finish(self.begin(node, role, wanted), m.Ref(0))

    def mention_of(self, term: object) -> Mention | None:
        return self._mentions.get(id(term))

    def said_by(self, node: Node, term: T) -> T:
        self._origins[id(term)] = (node, self.scope.line, term)
        return term

    def origin(self, term: object) -> Node | None:
        if mention := self._mentions.get(id(term)):
            return mention.node
        return self._origins[id(term)][0] if id(term) in self._origins else None

    def wording(self, term: object) -> str:
        if mention := self._mentions.get(id(term)):
            return self.lines[mention.scope.line][mention.node.start : mention.node.end]
        if id(term) not in self._origins:
            return ""
        node, line, _ = self._origins[id(term)]
        return self.lines[line][node.start : node.end]

    def words(self, mention: Mention) -> str:
        return self.lines[mention.scope.line][mention.node.start : mention.node.end]

    def done_by_keyword(self, keyword: m.Keyword) -> frozenset[str]:
        """The verbs by which other abilities may be linked to it."""
        entry = self.vocabulary["linking_keywords"].get(keyword.name.replace(" ", "_"))
        return entry.sorts["did"] if entry else frozenset()

    def release(self) -> None:
        """Breaks the cycles among mentions, so that a draft is freed even while the collector is off."""
        for mention in self.mentions:
            mention.parts.clear()
            mention.entity = _UNSET

    def problem_with(self, ability: int) -> Problem | None:
        return next((each for each in self.problems if each.ability == ability), None)

    def report(self, node: Node, reason: str, scope: Scope | None = None, is_mistake: bool = True) -> None:
        scope = scope or self.scope
        self.problems.append(Problem(scope.ability, scope.line, node.start, node.end, reason, is_mistake))

    def unlowered(self, node: Node, reason: str) -> Any:
        self.report(node, reason, is_mistake=False)
        return m.Unlowered()

    def word(self, section: str, word: object, node: Node) -> str:
        """A closed word, which must be declared."""
        if word not in self.vocabulary[section]:
            self.unlowered(node, f"'{word}' is not among the declared {section.replace('_', ' ')}")
        return str(word)
