"""Goes through an ability in the order of its words, and notes where Oracle would use a pronoun."""

from typing import Any, NamedTuple

from cardlex.meaning import model as m
from cardlex.meaning.writing.sketch.telling import Recall, Telling, role

_AGAIN = (m.This, m.Host, m.Ref, m.Linked, m.PlayerOf)
_THINGS = (m.This, m.Host, m.Objects, m.Rest, m.Both, m.Either, m.Do)
_PLAYERS = (m.Players, m.PlayerOf)
_OF_SPELLS = ("cast", "change_cost", "additional_cost", "counter_spell", "copy", "kick", "bargain")
_DONE_TO_EACH = ("deal_damage", "put_counter", "assign_damage", "gain_ability", "pump", "become")
_NOUN_IN_ZONE = {"battlefield": "permanent", "stack": "spell"}
_INSIDE = "inside"  # the place of what is only part of a phrase, as "its" is


class _Heard(NamedTuple):
    entity: object
    clause: Any
    place: str  # subject, object, to or inside
    is_player: bool
    is_new: bool


def note_recalls(telling: Telling, ability: m.Ability, own_noun: str | None) -> None:
    """`own_noun` is what follows "this" on the card, as `Naming` has it."""
    _Listener(telling, own_noun, is_quoted=False).hear(ability, None, "")


class _Listener:
    def __init__(self, telling: Telling, own_noun: str | None, is_quoted: bool) -> None:
        self.telling, self.own_noun, self.is_quoted = telling, own_noun, is_quoted
        self.heard: list[_Heard] = []
        self.describing: list[Any] = []
        self.zones: dict[object, tuple[str, ...]] = {}
        self.events: list[Any] = []
        self.holder: Any = None  # what is given the next quoted ability

    def hear(self, term: Any, clause: Any, place: str) -> None:
        if isinstance(term, m.Activated | m.Triggered | m.Static) and clause is not None:
            _Listener(self.telling, _noun_of_holder(self.telling, self.holder), True).hear(term, None, "")
        elif isinstance(term, m.Do | m.Happens):
            self._hear_clause(term)
        elif type(term) is m.May and type(term.player) in _AGAIN:  # its verb says it again
            self.telling.recalls[id(term.player)] = self._recall(term.player, term, "subject")
            self.hear(term.effect, clause, place)
        elif type(term) is m.Did and term.subject is not None:
            self.hear(term.subject, term, "subject")
        else:
            self._hear_phrase(term, clause, place)

    def _hear_phrase(self, term: Any, clause: Any, place: str) -> None:
        if type(term) in _AGAIN:
            self.telling.recalls[id(term)] = self._recall(term, clause, place)
        elif isinstance(term, m.Triggered | m.Delayed | m.Replace):
            self.events += [term.event, *m.parts(term.event)]
        elif type(term) is m.Objects:
            self.holder = term
        self.describing.append(term)
        is_a_group = type(term) in (m.Both, m.Either)
        for part in m.parts(term) if type(term) not in (m.Linked, m.ThatMany, m.Did) else ():
            if type(term) is not m.Instead or part is not term.of or type(part) not in _AGAIN:
                own = term if type(term) is m.Keyword else None
                self.hear(part, clause or own, place if is_a_group else _INSIDE)
        self.describing.pop()
        kind = type(self.telling.meant(term))
        if kind in _PLAYERS or kind in _THINGS:
            self.heard.append(
                _Heard(self.telling.entity(term), clause, place, kind in _PLAYERS, type(term) is m.Objects)
            )

    def _hear_clause(self, clause: m.Do | m.Happens) -> None:
        if "symbol" in clause.traits:
            return
        for place in ("subject", "object", "amount", "to"):
            if isinstance(term := getattr(clause, place), m.Term):
                self.hear(term, clause, place if place != "amount" else _INSIDE)
        for each in clause.roles:
            if isinstance(each.value, m.Term) and each.name != "this_way":
                self.holder = clause.subject if each.name == "ability" else self.holder
                self.hear(each.value, clause, _INSIDE)
        moved = clause.subject if clause.object is None else clause.object
        if clause.to_zones and moved is not None and type(clause) is m.Do and clause.verb != "destroy":
            self.zones[self.telling.entity(moved)] = clause.to_zones
        elif clause.verb == "die":
            self.zones[self.telling.entity(moved)] = ("graveyard",)
        if (
            clause.id
            and type(clause) is m.Do
            and "yields" in self.telling.vocabulary["verbs"][clause.verb].facts
        ):
            self.heard.append(_Heard(clause.id, clause, "object", is_player=False, is_new=False))

    def _recall(self, term: Any, clause: Any, place: str) -> Recall:
        entity, meant = self.telling.entity(term), self.telling.meant(term)
        if any(each is meant for each in self.describing) and type(meant) in (m.Objects, m.Players):
            if type(meant.count) is m.Every and all(
                each.count == 1 for each in self.describing if type(each) is m.Counters
            ):
                self.telling.one_by_one.add(meant.id)
            return Recall(is_pronoun=True, is_repeated=True)  # "a creature with a counter on it"
        last = next((at for at in reversed(range(len(self.heard))) if self.heard[at].entity == entity), None)
        recall = Recall(noun=self._noun(term, clause, place), is_quoted=self.is_quoted)
        if last is None:
            return recall
        before, since = self.heard[last], self.heard[last + 1 :]
        if (
            type(getattr(meant, "count", None)) is m.Every
            and before.clause is clause
            and getattr(clause, "verb", "") in _DONE_TO_EACH
        ):
            self.telling.one_by_one.add(meant.id)
        if before.is_player:
            return Recall(self._is_clear_of_a_player(before, since, clause, place), is_repeated=True)
        return recall._replace(
            is_pronoun=self._is_clear_of_a_thing(
                before, since, clause, place, type(meant) in (m.This, m.Host)
            ),
            is_repeated=True,
            has_a_rival=any(each.is_new and each.place != _INSIDE for each in since),
        )

    def _is_clear_of_a_player(self, before: _Heard, since: list[_Heard], clause: Any, place: str) -> bool:
        if before.clause is clause or type(clause) is m.Did:
            return True
        if any(each.is_player for each in since):
            return False
        is_in_event = any(before.clause is each for each in self.events)
        if place == _INSIDE:
            return before.place == "subject" and (not is_in_event or type(clause) is m.Happens)
        return before.place == "subject" and not is_in_event and type(clause) is m.Happens

    def _is_clear_of_a_thing(
        self, before: _Heard, since: list[_Heard], clause: Any, place: str, is_own: bool
    ) -> bool:
        if before.clause is clause:
            return place == _INSIDE and (before.place != _INSIDE or not is_own)
        beside = [each for each in self.heard if each.clause is before.clause]
        rivals = [each for each in (*beside, *since) if not each.is_player and each.entity != before.entity]
        rivals = [each for each in rivals if each.place != _INSIDE]
        if is_own and place == "subject" and self.zones.get(before.entity) == ("exile",):
            return False
        if is_own:
            is_in_event = any(before.clause is each for each in self.events)
            return (
                not rivals
                and (before.place != _INSIDE or before.clause is None)
                and (is_in_event or before.place != "to")
            )
        return not rivals

    def _noun(self, term: Any, clause: Any, place: str) -> str:
        if type(term) is not m.This:
            zones = self.zones.get(self.telling.entity(term))
            is_as_it_was = zones == ("graveyard",) and (
                place != "object" or not getattr(clause, "to_zones", ())
            )
            return _NOUN_IN_ZONE.get(zones[0], "card") if zones and not is_as_it_was else ""
        if self.own_noun is None or not isinstance(clause, m.Do | m.Happens):
            return self.own_noun or ""
        zones = clause.from_zones or getattr(role(clause, "zone"), "names", ())
        is_moved = term is (clause.object if clause.object is not None else clause.subject)
        if is_moved and zones and {"battlefield", "stack"}.isdisjoint(zones) and clause.verb != "enter":
            return "spell" if clause.verb == "cast" and type(clause) is m.Happens else "card"
        return "spell" if place != _INSIDE and clause.verb in _OF_SPELLS else self.own_noun


def _noun_of_holder(telling: Telling, holder: Any) -> str:
    """What a granted ability calls the thing that has it."""
    filters = getattr(telling.meant(holder), "filters", ())
    if m.Noun("token") in filters:
        return "token"
    types = [each.name for each in filters if type(each) is m.CardType]
    nouns = [each.name for each in filters if each in (m.Noun("permanent"), m.Noun("spell"))]
    return types[0] if len(types) == 1 else nouns[0] if nouns and not types else "creature"
