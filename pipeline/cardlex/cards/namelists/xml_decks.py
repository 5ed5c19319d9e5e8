"""Magic Online's .dek and Cockatrice's .cod."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from cardlex.cards.namelists.entries import Entry, Section, read_quantity, section_named
from cardlex.cards.namelists.text import COMMANDER_DECK_SIZE


def xml_entries(deck: Element) -> list[Entry]:
    zones = {card: section_named(zone.get("name", "")) for zone in deck.iter("zone") for card in zone}
    entries = []
    for position, card in enumerate((each for each in deck.iter() if each.tag in ("card", "Cards")), 1):
        fields = {key.lower(): value for key, value in card.attrib.items()}
        if name := fields.get("name"):
            quantity = read_quantity(fields.get("quantity") or fields.get("number") or "1")
            is_aside = fields.get("sideboard", "").lower() == "true"
            section = Section.SIDEBOARD if is_aside else zones.get(card) or Section.MAIN
            entries.append(Entry(position, (name,), (quantity,), section))
    # Both programs keep a commander in the sideboard.
    aside = [entry.quantity for entry in entries if entry.section is Section.SIDEBOARD]
    main = sum(entry.quantity or 0 for entry in entries if entry.section is Section.MAIN)
    if aside in ([1], [1, 1]) and main + len(aside) == COMMANDER_DECK_SIZE:
        return [
            replace(entry, section=Section.COMMANDER) if entry.section is Section.SIDEBOARD else entry
            for entry in entries
        ]
    return entries
