"""A few invented cards with something for every search term."""

from invented import all_printings, card, card_set


def faces(layout, *rows, **fields):
    name = " // ".join(row["name"] for row in rows)
    shared = {
        "name": name,
        "layout": layout,
        "identifiers": card(name)["identifiers"],
        "colorIdentity": sorted({color for row in rows for color in row["colorIdentity"]}),
    }
    return [row | shared | {"faceName": row["name"], "side": side} | fields for row, side in zip(rows, "ab")]  # noqa: B905


def creature(name, text, subtypes, cost, stats="1/1", **fields):
    power, toughness = stats.split("/")
    return card(name, text, f"Creature — {subtypes}", cost, power=power, toughness=toughness, **fields)


def sample():
    elves = creature("Mossgate Elves", "{T}: Add {G}.", "Elf Druid", "{G}", artist="Zoë Invented")
    seer = creature(
        "Elves of the Weir", "When this creature enters, draw a card.", "Elf Wizard", "{1}{G}", "1/2"
    )
    old = [
        elves,
        seer | {"rarity": "rare", "legalities": {"vintage": "Restricted", "modern": "Banned"}},
        card("Ancestral Tide", "Draw two cards.", "Instant", "{U}", isReserved=True, rarity="rare"),
        card("Lîm-Vor's Spark", "Lîm-Vor's Spark deals 3 damage to any target.", "Instant", "{R}"),
        card("Weir Isle", "({T}: Add {U}.)", "Basic Land — Island", None, colorIdentity=["U"]),
        card("Glass Flats", "{T}: Add {C}.", "Land", None, number="12a"),
        card("Tin Charm", "{T}: Add one mana of any color.", "Artifact", "{0}", flavorText="Tin rings true."),
    ]
    new = [
        elves | {"rarity": "mythic", "artist": "Other Invented", "isReprint": True},
        card(
            "Steeple Golem",
            "Affinity for Islands\nFlying",
            "Artifact Creature — Golem",
            "{6}",
            power="2",
            toughness="4",
            legalities={"vintage": "Legal", "modern": "Legal", "commander": "Legal"},
        ),
        creature(
            "Fen Gorgon",
            "When this creature enters, you gain 2 life.\nWhen this creature dies, draw a card.",
            "Gorgon",
            "{2}{B}{B}",
            "4/3",
        ),
        creature("Goat Shaman", "First strike, islandwalk", "Goat Shaman", "{R}{G}", "2/2", watermark="hoof"),
        creature("Idle Goblin", None, "Goblin Rogue", "{R/W}{R/W}", "2/1", rarity="uncommon"),
        creature(
            "Murk Shape", "Murk Shape frobnicates, then you draw a card.", "Shapeshifter", "{2}{U}", "*/1+*"
        ),
        card("Unstitch", "Target creature gets -4/-4 until end of turn.", "Instant", "{1}{B/P}{B/P}"),
        card(
            "Coming of the Eel",
            "Target creature gains haste and flying until end of turn.",
            "Sorcery",
            "{W}{U}",
        ),
        card(
            "Sluice Mantle", 'Equipped creature has "{T}: Add {R}."\nEquip {1}', "Artifact — Equipment", "{2}"
        ),
        card(
            "Orsa, Weir Keeper",
            "[+1]: Scry 1.\n[−2]: You gain 3 life.",
            "Legendary Planeswalker — Orsa",
            "{2}{W}{W}",
            loyalty="3",
            leadershipSkills={"commander": True},
        ),
        *faces(
            "split",
            card("Ebb", "Return target creature to its owner's hand.", "Instant", "{1}{U}"),
            card("Blaze Up", "Blaze Up deals 1 damage to each creature.", "Sorcery", "{1}{R}"),
            manaValue=4,
            number="90",
        ),
        *faces(
            "transform",
            creature(
                "Marsh Clerk",
                "Sacrifice a creature: Transform this creature.",
                "Human",
                "{B}",
                artist="Front",
            ),
            creature(
                "Marsh Horror",
                "Menace (This creature can't be blocked except by two or more creatures.)",
                "Horror",
                None,
                "5/5",
                colors=["B"],
                colorIndicator=["B"],
                flavorText="It kept the ledger.",
            ),
            manaValue=1,
            number="91",
        ),
    ]
    later = [
        card(
            "=Odd [bold]Choice\x1b[31m",
            "Choose one —\n• Create a 1/1 red Goblin creature token.\n• You gain 1 life.",
            "Sorcery",
            "{X}{7}",
            manaValue=7,
            isFunny=True,
            legalities={},
            rulings=[{"date": "2021-06-01", "text": "It costs {X} more."}],
        )
    ]
    return all_printings(
        card_set("ARN", old, "1993-12-17", name="Old Sands"),
        card_set("TSP", new, "2006-10-06", name="Tide Spiral", block="Tide Spiral"),
        card_set("PLC", later, "2007-02-02", name="Plain Chaos", block="Tide Spiral"),
    )
