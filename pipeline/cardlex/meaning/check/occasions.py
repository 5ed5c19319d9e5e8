"""Some words make sense only at some moments: in combat, in a draw step, or after a choice."""

import re

from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Mention

_COUNTS_WITHIN_A_TURN = re.compile(
    r"first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|once|twice|more|during|of each turn|next"
)
_SPEAKS_OF_COMBAT = re.compile(r"attack|block|combat|ninjutsu|sneak", re.IGNORECASE)
WITH_AN_OCCASION = frozenset({"draw", "enter", "become"})  # as instructions
_DEFENDING = m.Trait("reference_defending")


def check_occasion(draft: Draft, clause: Mention) -> None:
    reason = _of_instruction(draft, clause) if type(clause.term) is m.Do else _of_statement(draft, clause)
    if reason:
        draft.report(clause.node, reason, clause.scope)


def _of_instruction(draft: Draft, clause: Mention) -> str | None:
    term = clause.term
    if term.verb == "draw" and "additional" in term.traits:
        text = " ".join(draft.lines).lower()
        return "an additional card needs another draw" if text.count("draw") == 1 else None
    if term.verb == "enter" and _has_entered(draft, clause):
        return "it has entered by then"
    if term.verb == "become" and "still" in term.traits and not _changes_a_type(draft, clause):
        return '"still" needs a change of card type'
    return None


def _has_entered(draft: Draft, clause: Mention) -> bool:
    """An ability that resolves can say how a thing enters only if that is on its way."""
    subject = clause.parts.get("subject")
    if (
        not subject
        or clause.scope.quote
        or type(draft.abilities[clause.scope.ability][1]) in (m.Static, m.Keyword)
    ):
        return False
    if type(subject.entity.term) is not m.This and not getattr(subject.entity.term, "is_target", False):
        return False
    text = " ".join(draft.lines)
    is_coming = any(each is not clause and each.term.to_zones == ("battlefield",) for each in draft.moves)
    return not (is_coming or any(word in text for word in ("cast", "play ", "spell")))


def _changes_a_type(draft: Draft, still: Mention) -> bool:
    return any(
        each.role == "copy_of"
        or (
            type(each.term) is m.Kind
            and each.parent is not still
            and any(type(part) in (m.CardType, m.Role, m.Not) for part in each.term.filters)
        )
        for each in draft.mentions
    )


def _of_statement(draft: Draft, clause: Mention) -> str | None:
    term, scope = clause.term, clause.scope
    if scope.setting == "relative":
        is_to_come = term.verb in ("enter", "die") and not term.is_past and not term.mood
        if is_to_come and clause.parent and getattr(clause.parent.term, "is_target", False):
            return "a target is chosen by what it is or has done"
    elif scope.setting == "event":
        if term.verb in ("die", "attack", "block") and draft.words(clause).startswith("this spell "):
            return "a spell is not a permanent"
        if term.from_zones == term.to_zones != () and "from" in clause.parts:
            return "it is put where it already is"
        if (
            term.roles
            and m.Role("during", m.Word("each_turn")) in term.roles
            and not _COUNTS_WITHIN_A_TURN.search(draft.lines[scope.line])
        ):
            return '"each turn" needs a count, such as "first"'
    return None


def check_defender(draft: Draft, player: Mention) -> None:
    """There is a defending player only in combat, and a trigger has to say that it comes then."""
    if (
        _DEFENDING in player.term.filters
        and type(draft.abilities[player.scope.ability][1]) is m.Triggered
        and not _SPEAKS_OF_COMBAT.search(" ".join(draft.lines))
    ):
        draft.report(player.node, "there is no defending player outside combat", player.scope)
