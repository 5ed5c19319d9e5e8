"""The SQL for each term. A new key is an entry in keys.py and one in a module's BUILDERS."""

from cardlex.query.search.terms import (
    abilities,
    comparing,
    implied,
    mana,
    membership,
    printings,
    sets,
    stats,
    words,
)
from cardlex.query.search.terms.base import Context, Rows
from cardlex.query.search.terms.membership import find_predicate

__all__ = ["BUILDERS", "Context", "Rows", "find_predicate"]

BUILDERS = (
    words.BUILDERS
    | mana.BUILDERS
    | stats.BUILDERS
    | sets.BUILDERS
    | printings.BUILDERS
    | membership.BUILDERS
    | abilities.BUILDERS
    | implied.BUILDERS
    | comparing.BUILDERS
)
