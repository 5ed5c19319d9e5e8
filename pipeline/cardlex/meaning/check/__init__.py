"""The last pass: finds what is good English, and even good templating, but cannot be Magic."""

from collections.abc import Callable

from cardlex.meaning import model as m
from cardlex.meaning.check.abilities import check_abilities
from cardlex.meaning.check.clauses import check_clause
from cardlex.meaning.check.descriptions import check_counters, check_description, check_zone
from cardlex.meaning.check.occasions import WITH_AN_OCCASION, check_defender, check_occasion
from cardlex.meaning.check.places import check_place
from cardlex.meaning.check.references import check_reference
from cardlex.meaning.check.repeats import check_repeats
from cardlex.meaning.check.whereabouts import WITH_WHEREABOUTS, check_whereabouts
from cardlex.meaning.draft import LISTS, Draft, Mention

_UNPLACED = LISTS | {m.Variable}  # each member of a list is checked in the list's place


def _check_players(draft: Draft, players: Mention) -> None:
    check_description(draft, players)
    check_defender(draft, players)


def _check_options(draft: Draft, either: Mention) -> None:
    check_repeats(draft, either.term.options, either.node, either.scope)


_OF_CLASS: dict[type, Callable[[Draft, Mention], None]] = {
    m.Objects: check_description,
    m.Kind: check_description,
    m.Players: _check_players,
    m.Either: _check_options,
    m.Counters: check_counters,
    m.Zone: check_zone,
}


def check(draft: Draft) -> None:
    for mention in draft.mentions:
        term = mention.term
        kind = type(term)
        if mention.is_clause:
            check_clause(draft, mention)
            if kind is m.Happens or term.verb in WITH_AN_OCCASION:
                check_occasion(draft, mention)
            if term.verb in WITH_WHEREABOUTS and kind is m.Do and mention.scope.setting == "effect":
                check_whereabouts(draft, mention)
            if len(term.roles) > 1:
                check_repeats(draft, term.roles, mention.node, mention.scope)
        elif mention.antecedent:
            check_place(draft, mention)
            check_reference(draft, mention)
        elif not mention.wanted:
            if kind not in _UNPLACED:
                check_place(draft, mention)
            if kind in _OF_CLASS:
                _OF_CLASS[kind](draft, mention)
    check_abilities(draft)
