"""The last pass: finds what is good English, and even good templating, but cannot be Magic."""

from cardlex.meaning import model as m
from cardlex.meaning.check.abilities import check_abilities
from cardlex.meaning.check.clauses import check_clause
from cardlex.meaning.check.descriptions import check_counters, check_description, check_zone
from cardlex.meaning.check.occasions import check_defender, check_occasion
from cardlex.meaning.check.places import check_place
from cardlex.meaning.check.references import check_reference
from cardlex.meaning.check.repeats import check_repeats
from cardlex.meaning.check.whereabouts import check_whereabouts
from cardlex.meaning.draft import Draft


def check(draft: Draft) -> None:
    for mention in draft.mentions:
        kind = type(mention.term)
        if kind is m.Do or kind is m.Happens:
            check_clause(draft, mention)
            check_occasion(draft, mention)
            if kind is m.Do and mention.scope.setting == "effect":
                check_whereabouts(draft, mention)
            check_repeats(draft, mention.term.roles, mention.node, mention.scope)
        elif mention.parent and kind is not m.Variable:
            check_place(draft, mention)
        if mention.antecedent:
            check_reference(draft, mention)
        elif kind is m.Objects or kind is m.Kind or kind is m.Players:
            check_description(draft, mention)
            if kind is m.Players:
                check_defender(draft, mention)
        elif kind is m.Either:
            check_repeats(draft, mention.term.options, mention.node, mention.scope)
        elif kind is m.Counters:
            check_counters(draft, mention)
        elif kind is m.Zone:
            check_zone(draft, mention)
    check_abilities(draft)
