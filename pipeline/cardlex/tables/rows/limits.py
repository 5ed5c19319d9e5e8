"""The columns of `abilities` that say when and how often one may be used."""

from typing import Any

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft
from cardlex.tables.rows.conditions import add_condition
from cardlex.tables.rows.names import listed, role, step_name
from cardlex.tables.rows.place import Place, integer
from cardlex.tables.rows.qualifiers import qualifiers

NOT_EFFECTS = ("limit_value", "limit_reduction")  # "X can't be 0"


def add_limits(place: Place, part: Any, own: list[Any]) -> None:
    """`own` has the terms of an ability or mode."""
    draft, row = place.draft, place.ability
    left: list[Any] = []
    for limit in part.limits:
        times, per = integer(role(limit, "times")), role(limit, "per")
        if times is not None:
            setattr(row, "per_turn_limit" if per is not None else "per_game_limit", times)
        row.timing = _timing(draft, limit) or row.timing
        for each in limit.roles:
            if each.name == "condition":
                add_condition(place, each.value, "only_if")
        left.append(
            m.Limit(limit.name, tuple(each for each in limit.roles if each.name != "condition"), limit.traits)
        )
    for term in own:
        kind = type(term)
        if kind is m.Role:
            if term.name == "once_during":
                row.per_turn_limit, row.timing = 1, _time(draft, term.value)
        elif kind is m.Do:
            if term.roles and role(term, "per") is not None:
                row.per_turn_limit = integer(role(term, "times"))
            elif term.verb in NOT_EFFECTS:
                left.append(term)
        elif (
            kind is m.Happens
            and term.roles
            and role(term, "nth_time") == 1
            and _is_each_turn(role(term, "during"))
        ):
            row.per_turn_limit = 1
    if (picked_by := getattr(part, "value", None)) is not None:
        left.append(m.Role("mode", picked_by))
    if type(part) is m.Keyword:
        left += _beyond_its_row(part)
    if tickets := getattr(part, "tickets", None):
        left.append(m.Role("tickets", tickets))
    if left:
        row.qualifiers = qualifiers(draft, (*row.qualifiers, *left))


def _beyond_its_row(keyword: m.Keyword) -> list[m.Role]:
    """`keywords` has only the words of a quality, and only an amount that is fixed."""
    found = list(keyword.roles)
    for each in keyword.qualities:
        found.append(
            m.Role("quality", m.And(each.filters) if isinstance(each, m.Objects | m.Players) else each)
        )
    if isinstance(keyword.amount, m.Term):
        found.append(m.Role("amount", keyword.amount))
    return found


def _is_each_turn(time: Any) -> bool:
    return time == m.Word("each_turn") or (type(time) is m.Step and time.name == "turn")


def _timing(draft: Draft, limit: m.Limit) -> str | None:
    if (timing := role(limit, "timing")) is not None:
        return str(timing.name)
    for name in ("during", "per", "before", "after"):
        if (time := _time(draft, role(limit, name))) is not None:
            return time if name in ("during", "per") else f"{name}_{time}"
    return None


def _time(draft: Draft, time: Any) -> str | None:
    """None for any turn at all."""
    if type(time) is m.Happens:
        return str(time.verb)
    names = [step_name(draft, each) for each in listed(time) if type(each) is m.Step]
    return "_or_".join(each for each in names if each != "turn") or None
