"""What people bring from Scryfall, on cards invented to tell its answers from near misses."""

import re

import pytest

from cardlex.query.cardview.lookup import cards_named
from cardlex.query.search import Search, card_ids, matching_lines, open_for_search
from cardlex.query.search.completion import query_completions
from cardlex.query.search.refusals import reason
from invented import all_printings, card, card_set
from search_sample import creature, faces

NOWHERE = {"legalities": {}}


def sample():
    raider = creature("Orc Raider", None, "Orc Pirate", "{1}{R}", "2/2", edhrecRank=40)
    joke = card("Wild, Bloom", "Shout.", "Legend", **NOWHERE)
    legend = {"type_line": "Legendary Creature — Elf", "legalities": {"vintage": "Legal", "brawl": "Legal"}}
    old = [
        raider | {"rarity": "rare", "borderColor": "white", "artist": "One & Another"},
        card("Wild Bloom", "Scry 2, then draw a card.", "Sorcery", "{G}", isGameChanger=True),
        creature("Sewer Rat", "{B/P}: This creature gets +1/+0 until end of turn.", "Rat", "{B}"),
    ]
    new = [
        raider | {"watermark": "set (OLD)", "availability": ["mtgo"]},
        card(
            "Tam, Far Walker",
            "[+1]: Target creature gets -2/-2 until end of turn.\n[−3]: Create a 3/3 Elf creature token.",
            "Legendary Planeswalker — Tam",
            "{3}",
            loyalty="3",
            language="Japanese",
        ),
        card("Ila, Twin", "Partner\nLandfall — Whenever a land you control enters, add {C}{C}.", **legend),
        creature("Pack Mule", "This creature is also a Cleric and Rogue.", "Beast", "{2}"),
        creature("Day Mule", "During your turn, this creature is a Wizard.", "Beast", "{2}"),
        creature("Mist Mule", "This creature is every creature type.\n{G/U}: Frob.", "Beast", "{2}")
        | {"keywords": ["Surveil"]},
        *faces(
            "prepare",
            creature("Keen Pupil", "This creature enters prepared.", "Human", "{W}"),
            card("Wild Bloom", "Investigate.", "Sorcery", "{G}"),
            manaValue=1,
        ),
        card("Left Gear // Whole Engine", None, "Artifact", layout="meld", faceName="Left Gear", side="a"),
        card("Whole Engine", None, "Artifact", None, layout="meld", side="b"),
    ]
    printed = {
        "frameVersion": "2015",
        "borderColor": "black",
        "availability": ["paper"],
        "language": "English",
    }
    return all_printings(
        card_set("OLD", [printed | row | {"frameVersion": "1993"} for row in old], "1994-01-01", type="core"),
        card_set("NEW", [printed | row for row in new], "2020-01-01", type="expansion"),
        card_set("HAH", [joke | {"isFunny": True}], type="funny"),
        card_set("BOX", [joke, card("Test Idea", None, "Instant", **NOWHERE)], type="masters"),
        card_set("FAR", [card("Early Look", None, "Instant", **NOWHERE)], "2999-01-01", type="expansion"),
    )


@pytest.fixture(scope="module")
def folder(build_data_dir):
    return build_data_dir(sample())


@pytest.fixture(scope="module")
def database(folder):
    with open_for_search(folder) as connection:
        yield connection


# A query, and the first word of each card that it finds.
CASES = r"""
    t:orc => Orc
    t:rat => Sewer
    **rat => Sewer
    t:orce => Keen Wild
    t:"orc pir" => Orc
    t:legend => Ila, Tam, Wild,
    !"wild bloom" => Keen Wild
    !"Wild, Bloom" => Wild,
    !wildbloom => Keen Wild Wild,
    o:"+1:" => Tam,
    o:"-3: create" => Tam,
    o:/^-3:/ o:/^−3:/ o:/^\[\+1\]/ => Tam,
    o:/\spp/ => Sewer
    o:/\smm/ => Tam,
    o:/\spt/ => Tam,
    o:/\sm/ => Ila, Mist Sewer
    o:/\sc/ => Mist Sewer
    o:/^\ss:/ => Mist Sewer
    o:/\smh/ => Mist
    o:/\smp/ => Sewer
    o:/\smr/ => Ila,
    o:/a\scard/ => Wild
    o:/scry[\sc]2/ => Wild
    ++t:rat => Sewer
    t:rat or t:orc unique:art display:text prefer:newest include:extras sort:cmc => Orc Sewer
    cmc = 3 => Tam,
    pow >= 2 t: orc mv: <3 tou != 1 => Orc
    raider >=2/ => Orc
    kw:scry => Wild
    kw:investigate => Keen
    kw:surveil => Mist
    kw:landfall => Ila,
    kw:raid =>
    ability(kw:landfall does:add_mana) => Ila,
    ability(kw:partner kw:landfall) =>
    layout:prepare,meld => Keen Left Whole
    layout:saga =>
    border:white => Orc
    border:white e:new =>
    frame:1993 is:old -t:orc => Sewer Wild
    is:new t:orc => Orc
    wm:set => Orc
    game:mtgo is:digital => Orc
    game:mtgo r:rare =>
    st:masters => Test Wild,
    lang:ja lang:japanese in:ja => Tam,
    lang:any t:rat => Sewer
    artists>1 => Orc
    edhrec<100 edhrecrank=40 => Orc
    sets>=2 => Orc Wild,
    prints=2 papersets=1 paperprints=1 => Orc
    prints=1 is:unique is:prepare => Keen
    commander:r -id:c => Orc
    date>now => Early
    in:rare in:mtgo in:core => Orc
    -in:mtgo e:old => Sewer Wild
    in:rare -rarity:rare => Orc
    in:rare -e:new =>
    is:bear => Orc
    is:party => Mist Pack
    is:outlaw => Mist Orc Pack
    is:partner is:brawler => Ila,
    is:oathbreaker => Tam,
    is:meldpart => Left
    is:meldresult => Whole
    is:gamechanger => Wild
    is:funny => Test Wild,
    is:prepare mv=1 t:sorcery c:g id:gw m:w is:spell is:permanent => Keen
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines(), ids=str.strip)
def test_query_finds(database, names, case):
    query, _, expected = case.rpartition("=>")
    assert sorted(name.split()[0] for name in names(database, query)) == expected.split()


@pytest.mark.parametrize(
    ("query", "note"),
    [("wm:sett", "Did you mean set?"), ("lang:fr", "Translations"), ("in:mtog", "Did you mean mtgo?")],
)
def test_term_that_may_mislead_gets_a_note(database, query, note):
    [doubt] = Search(database, query).doubts
    assert note in doubt


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("kw:landf", "kw:landfall"),
        ("in:mt", "in:mtgo"),
        ("st : exp", "st : expansion"),
        ("lang:jap", "lang:japanese"),
        ("layout:prep", "layout:prepare"),
        ("wm:", "wm:set"),
        ("unique:p", "unique:prints"),
    ],
)
def test_value_is_completed(database, typed, offer):
    assert query_completions(database, typed) == [offer]


def test_term_that_changes_nothing_is_checked_and_noted(cli, folder):
    result = cli("search", "++t:rat display:text", "--data-dir", folder)
    assert re.findall(r"note: (\S+) changes nothing", result.stderr) == ["unique:prints", "display:text"]
    assert "Did you mean prints?" in cli("search", "unique:print", "--data-dir", folder).stderr


def test_no_predicate_is_also_listed_as_refused(database):
    assert [
        name for (name,) in database.sql("select name from predicates").fetchall() if reason("is", name)
    ] == []


def test_prepare_spell_is_shown_with_its_card_but_does_not_hide_its_namesake(cli, folder, database):
    shown = cli("card", "keen pupil", "--data-dir", folder).stdout
    assert "Wild Bloom  {G}" in shown
    assert "Investigate." in shown
    assert cards_named(database, "wild bloom") == card_ids(database, "is:gamechanger")


@pytest.mark.parametrize(
    ("query", "starts"),
    [
        ("t:elf does:add_mana", ["Landfal"]),
        ("t:elf (o:partner or ability(trigger:enters o:land))", ["Partner", "Landfal"]),
        ("t:elf -does:draw", []),
    ],
)
def test_lines_that_matched(database, query, starts):
    marked = matching_lines(database, query, card_ids(database, query))
    lines = database.sql("select line_id, text[:7] from lines order by line_id").fetchall()
    assert [start for line_id, start in lines if line_id in marked] == starts
