"""Goes through an ability in the order of its words, and notes where Oracle would use a pronoun."""

from typing import Any

from cardlex.meaning import model as m
from cardlex.writing.sketch.telling import Recall, Telling, role

_AGAIN = (m.This, m.Host, m.Ref, m.Linked, m.PlayerOf)
_THINGS = (m.This, m.Host, m.Objects, m.Rest, m.Both, m.Either, m.Do)
_PLAYERS = (m.Players, m.PlayerOf)
_OF_SPELLS = ("cast", "change_cost", "additional_cost", "counter_spell", "copy", "kick", "bargain")
_NOUN_IN_ZONE = {"battlefield": "permanent", "stack": "spell"}


def note_recalls(telling: Telling, ability: m.Ability, own_noun: str | None) -> None:
    """`own_noun` is what follows "this" on the card, as `Naming` has it."""
    _Listener(telling, own_noun, is_quoted=False).hear(ability, None, "")


class _Listener:
    def __init__(self, telling: Telling, own_noun: str | None, is_quoted: bool) -> None:
        self.telling, self.own_noun, self.is_quoted = telling, own_noun, is_quoted
        self.heard: list[
            tuple[object, Any, str]
        ] = []  # each thing or player, its clause, and its place there
        self.things: set[object] = set()
        self.zones: dict[object, tuple[str, ...]] = {}
        self.events: list[Any] = []
        self.holder: Any = None

    def hear(self, term: Any, clause: Any, place: str) -> None:
        if isinstance(term, m.Activated | m.Triggered | m.Static) and clause is not None and place != "start":
            inner = _Listener(self.telling, _noun_of_holder(self.telling, self.holder), is_quoted=True)
            return inner.hear(term, None, "")
        if type(term) in _AGAIN:
            self.telling.recalls[id(term)] = self._recall(term, clause, place)
        if isinstance(term, m.Do | m.Happens):
            return self._hear_clause(term)
        if isinstance(term, m.Triggered | m.Delayed | m.Replace):
            self.events += [term.event, *m.parts(term.event)]
        if type(term) is m.Objects:
            self.holder = term
        if type(term) is not m.Linked:
            for part in m.parts(term):
                if type(term) is not m.May or part is not term.player or type(part) is m.Players:
                    self.hear(part, clause or (term if type(term) is m.Keyword else None), "inside")
                elif type(part) in _AGAIN:
                    self.telling.recalls[id(part)] = self._recall(part, term, "subject")
        kind = type(self.telling.meant(term))
        if kind in _PLAYERS or (kind in _THINGS and (place != "inside" or type(term) is not m.Objects)):
            entity = self.telling.entity(term)
            self.heard.append((entity, clause, place))
            if kind in _THINGS:
                self.things.add(entity)
        return None

    def _hear_clause(self, clause: m.Do | m.Happens) -> None:
        if "symbol" in clause.traits:
            return
        for place in ("subject", "object", "amount", "to"):
            if isinstance(term := getattr(clause, place), m.Term):
                self.hear(term, clause, place if place != "amount" else "inside")
        for each in clause.roles:
            if isinstance(each.value, m.Term):
                self.holder = clause.subject if each.name == "ability" else self.holder
                self.hear(each.value, clause, "by" if each.name == "by" else "inside")
        moved = clause.subject if clause.object is None else clause.object
        if clause.to_zones and moved is not None and not getattr(clause, "mood", None):
            self.zones[self.telling.entity(moved)] = clause.to_zones
        if clause.id and type(clause) is m.Do:
            self.heard.append((clause.id, clause, "object"))

    def _recall(self, term: Any, clause: Any, place: str) -> Recall:
        entity, meant = self.telling.entity(term), self.telling.meant(term)
        if type(meant) in _PLAYERS:
            return Recall(self._is_clear_of_a_player(entity, clause, place))
        is_pronoun = self._is_clear_of_a_thing(entity, clause, place, type(meant) is m.This)
        if type(term) is m.This:
            return Recall(is_pronoun, self._noun_of_this(clause), self.is_quoted)
        zones = self.zones.get(entity)
        return Recall(is_pronoun, _NOUN_IN_ZONE.get(zones[0], "card") if zones else "")

    def _is_clear_of_a_player(self, entity: object, clause: Any, place: str) -> bool:
        players = [each for each in self.heard if each[0] not in self.things]
        if not players or players[-1][0] != entity:
            return any(each == entity and theirs is clause for each, theirs, _ in players)
        _, theirs, their_place = players[-1]
        if theirs is clause:
            return True
        is_in_event = any(theirs is each for each in self.events)
        return their_place == "subject" and (not is_in_event or place == "inside")

    def _is_clear_of_a_thing(self, entity: object, clause: Any, place: str, is_this: bool) -> bool:
        things = [each for each in self.heard if each[0] in self.things or each[0] == entity]
        last = next((at for at in reversed(range(len(things))) if things[at][0] == entity), None)
        if last is None:
            return False
        theirs = things[last][1]
        if theirs is clause:
            return place == "inside"
        rivals = [each for at, each in enumerate(things) if at > last or each[1] is theirs]
        if is_this:
            return all(each[0] == entity for each in rivals)
        return all(each == entity or other is clause for each, other, _ in rivals)

    def _noun_of_this(self, clause: Any) -> str:
        if self.own_noun is None or not isinstance(clause, m.Do | m.Happens):
            return self.own_noun or ""
        zones = clause.from_zones or getattr(role(clause, "zone"), "names", ())
        is_moved = type(clause.object if clause.object is not None else clause.subject) is m.This
        if is_moved and zones and {"battlefield", "stack"}.isdisjoint(zones) and clause.verb != "enter":
            return "spell" if clause.verb == "cast" and type(clause) is m.Happens else "card"
        return "spell" if is_moved and clause.verb in _OF_SPELLS else self.own_noun


def _noun_of_holder(telling: Telling, holder: Any) -> str:
    """What a granted ability calls the thing that has it."""
    filters = getattr(telling.meant(holder), "filters", ())
    if m.Noun("token") in filters:
        return "token"
    types = [each.name for each in filters if type(each) is m.CardType]
    if "creature" in types or len(types) != 1:
        return next(
            (each.name for each in filters if each in (m.Noun("permanent"), m.Noun("spell"))), "creature"
        )
    return types[0]
