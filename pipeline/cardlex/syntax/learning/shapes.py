"""The word lists that a new keyword may belong in, and what each says of its sort and its argument."""

from typing import NamedTuple

ABILITY, ACTION, ABILITY_WORD, STATE = "keyword ability", "keyword action", "ability word", "state"


class Shape(NamedTuple):
    sort: str
    argument: str  # its parts are joined by " and "
    subject: str = ""  # of a verb: a player or a permanent


# Where a line can be read with either of two lists, the earlier one is taken.
SHAPES = {
    "plain_keyword": Shape(ABILITY, "none"),
    "number_keyword": Shape(ABILITY, "number"),
    "cost_keyword": Shape(ABILITY, "cost"),
    "number_and_cost_keyword": Shape(ABILITY, "number and cost"),
    "kind_keyword": Shape(ABILITY, "quality"),
    "kinds_keyword": Shape(ABILITY, "quality"),
    "thing_keyword": Shape(ABILITY, "quality"),
    "protection_keyword": Shape(ABILITY, "quality"),
    "keyword_after_kind": Shape(ABILITY, "quality"),
    "kind_and_number_keyword": Shape(ABILITY, "quality and number"),
    "kind_and_cost_keyword": Shape(ABILITY, "quality and cost"),
    "things_and_cost_keyword": Shape(ABILITY, "quality and cost"),
    "cost_and_size_keyword": Shape(ABILITY, "cost and size"),
    "card_keyword": Shape(ABILITY, "quality"),
    "ability_keyword": Shape(ABILITY, "ability"),
    "ability_word": Shape(ABILITY_WORD, "ability"),
    "plain_action": Shape(ACTION, "none", "player"),
    "number_action": Shape(ACTION, "number", "player"),
    "mana_action": Shape(ACTION, "cost", "player"),
    "object_action": Shape(ACTION, "object", "player"),
    "player_action": Shape(ACTION, "object", "player"),
    "kinds_and_number_action": Shape(ACTION, "quality and number", "player"),
    "kind_and_number_action": Shape(ACTION, "quality and number", "player"),
    "permanent_action": Shape(ACTION, "none", "permanent"),
    "permanent_number_action": Shape(ACTION, "number", "permanent"),
    "arrival_action": Shape(ACTION, "none", "permanent"),
    "permanent_object_action": Shape(ACTION, "object", "permanent"),
}
HEADINGS = ("ability_keyword", "ability_word")
# These let text speak of a keyword, and say nothing of its sort.
SIDE_LISTS = (
    *("other_keyword", "event_action", "passive_subject", "passive_action"),
    *("done_to", "state", "arrival_state", "designation"),
)


def shapes_of(word_lists: set[str]) -> list[Shape]:
    """Those of the word's main sort. A keyword ability may be a verb too, as in "Whenever you cycle"."""
    found = [shape for name, shape in SHAPES.items() if name in word_lists]
    return [each for each in found if each.sort == found[0].sort]


def sort_of(word_lists: set[str]) -> str:
    if shapes := shapes_of(word_lists):
        return shapes[0].sort
    return ACTION if "event_action" in word_lists else STATE  # one that only triggers name, or "prepared"
