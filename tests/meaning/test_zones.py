"""Where each instruction takes things from and to, where the text leaves it unsaid."""

import pytest

from meanings import select

SPELLS = {
    "Exile the top two cards of your library. Cast one of them. Put the other one into your hand.": (
        "library>exile exile>stack exile>hand"
    ),
    "Reveal the top card of your library. You may put it onto the battlefield. "
    "If you don't put it onto the battlefield, exile it.": "library>battlefield library>exile",
    "Exile target Crab.\nMorbid — Shuffle it into your library instead if a Fish died this turn.": (
        "battlefield>exile battlefield>library"
    ),
    "Exile cards from the top of your library until you exile a Crab card. You may cast that card.": (
        "library>exile exile>stack"
    ),
    "When you next gain life this turn, exile the top card of your library. You may play that card.": (
        "library>exile exile>None"
    ),
    "Counter target Crab spell. If that spell is countered this way, exile it instead of putting it into its "
    "owner's graveyard. You may cast it.": "stack>graveyard stack>exile exile>stack",
    "Reveal cards from the top of your library until you reveal a Crab card. You may cast that card. "
    "Exile all revealed cards not cast this way.": "library>stack library>exile",
    "This turn, you may cast spells that have a kicker ability from your graveyard.": "graveyard>stack",
    "Exile target Crab, then return it to the battlefield.": "battlefield>exile exile>battlefield",
    "Look at the top two cards of your library. Exile one and put the other into your hand.": (
        "library>exile library>hand"
    ),
    "Mill three cards, then put a Crab card from among them into your hand.": (
        "library>graveyard graveyard>hand"
    ),
    "Destroy target Crab. Reveal cards from the top of your library until a Fish card is revealed. "
    "Exile that card.": "battlefield>graveyard library>exile",
    "Reveal the top four cards of your library and separate them into two piles. Exile one pile.": (
        "library>exile"
    ),
    "Exile the top two cards of your library. You may play lands and cast spells from among them.": (
        "library>exile exile>None exile>stack"
    ),
    "Target player reveals their hand. You choose a Crab card from it. Exile that card.": "hand>exile",
}
PERMANENTS = {
    "If a Fish would enter, exile it instead.": "None>exile",
    "If this creature would enter, you may mill a card instead. If you do, put this creature onto the "
    "battlefield. If you don't, exile it.": "library>graveyard None>battlefield None>exile",
    "When this creature dies, exile it.": "graveyard>exile",
    "When this creature dies or is put into exile, return it to your hand.": "graveyard_or_exile>hand",
    "If this creature would die, exile it instead.": "battlefield>exile",
    "If this creature would be put into a graveyard from anywhere, exile it instead.": "anywhere>exile",
    "When enchanted creature dies, return this card to your hand.": "graveyard>hand",
    "At the beginning of your upkeep, if this card is exiled, put it into your hand.": "exile>hand",
    "When this creature dies, exile it if it was tapped. Otherwise, return it to your hand.": (
        "graveyard>exile graveyard>hand"
    ),
    "If a spell causes you to discard this card, exile it instead of putting it into your graveyard.": (
        "hand>exile"
    ),
}


@pytest.mark.parametrize("text", [*SPELLS, *PERMANENTS])
def test_routes(text):
    routes = select(text, "effects", "from_zone to_zone", "Instant" if text in SPELLS else "Creature")
    assert " ".join(f"{start}>{end}" for start, end in routes if start or end) == (SPELLS | PERMANENTS)[text]


def test_one_event_does_not_follow_from_its_alternative():
    routes = select(
        "When this creature dies or enters, scry 1.", "triggers", "origin destination", "Creature"
    )
    assert routes == [("battlefield", "graveyard"), (None, "battlefield")]


@pytest.mark.parametrize(
    ("text", "words", "zone"),
    [
        ("Destroy target Crab if it's tapped.", "it", "battlefield"),
        (
            "You gain 2 life for each card you've discarded this turn.",
            "card you've discarded this turn",
            None,
        ),
        ("Exile target Crab unless you remove a tide counter from it.", "it", "battlefield"),
        ("As you cast spells from your hand this turn, they gain convoke.", "they", "stack"),
        ("Target Crab becomes a copy of target Fish, except it has this ability.", "this ability", None),
        (
            "Exile target spell instead of putting it into your graveyard. "
            "If the exiled card doesn't have suspend, that card gains suspend.",
            "that card",
            "exile",
        ),
        ("Counter target spell. If that spell is countered this way, scry 1.", "that spell", "stack"),
        ("Exile target Crab. You may cast that card for as long as it remains exiled.", "it", "exile"),
        (
            "Destroy all Crabs. Crabs destroyed this way can't be regenerated.",
            "Crabs destroyed this way",
            "battlefield",
        ),
        (
            "Reveal the top card of your library. If it's a land card, exile that card. "
            "If it's a Crab card, scry 1.",
            "it",
            "library",
        ),
    ],
)
def test_a_thing_is_mentioned_where_it_is_at_that_moment(text, words, zone):
    assert {found for said, found in select(text, "objects", "text zone") if said == words} == {zone}


def test_from_among_belongs_to_the_card_and_not_to_its_description():
    text = (
        "Mill four cards. "
        "Put a card that shares a color with a Crab you control from among them into your hand."
    )
    assert select(text, "effects", "from_zone")[1] == ("graveyard",)
    assert select(text, "objects", "subtypes zone")[1] == (["Crab"], "battlefield")


def test_what_has_left_the_battlefield_and_what_a_card_has_are_in_no_zone():
    left = "Whenever a Crab leaves the battlefield, you gain life equal to that creature's power."
    assert ("that creature", None) in select(left, "objects", "text zone", "Enchantment")
    had = "Exile target card with a cycling ability from a graveyard."
    assert select(had, "objects", "noun zone") == [("card", "graveyard"), ("ability", None)]


def test_a_later_ability_has_not_yet_moved_the_exiled_card():
    text = (
        "When this creature enters, exile target Fish.\n"
        "{T}: You gain life equal to the exiled card's power.\n"
        "When this creature dies, return the exiled card to its owner's hand."
    )
    rows = select(text, "objects", "text zone", "Creature")
    assert [zone for said, zone in rows if said == "the exiled card"] == ["exile", "exile"]


def test_a_card_that_cannot_be_cast_is_named_as_a_spell():
    text = "You can't cast this creature during your upkeep."
    assert select(text, "objects", "noun zone", "Creature")[-1] == ("self", "stack")
