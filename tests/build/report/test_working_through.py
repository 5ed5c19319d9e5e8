"""Long lists, Back, and names and labels that are awkward, in a real browser."""

import pytest
from playwright.sync_api import expect

from invented import all_printings, card, card_set

MODERN = {"vintage": "Legal", "modern": "Legal"}
CROWDED = (
    "At the beginning of your upkeep, look at the top card of your library. You may reveal that card. "
    "If an instant card is revealed this way, draw a card.\n{1}: If you control a Wall, scry 1."
)


@pytest.fixture(scope="module")
def data_dir(build_data_dir):
    failing = [card(f"Glorper {no:03}", "Glorp a card.", legalities=MODERN) for no in range(120)]
    halves = [
        card("Ebb // Flood", "Draw a card.", "Instant", layout="split", side=side, faceName=name)
        for side, name in [("a", "Ebb"), ("b", "Flood")]
    ]
    covered = [card("Orla's Tale, Retold", CROWDED), *halves]
    return build_data_dir(all_printings(card_set("BAD", failing), card_set("FIN", covered)))


def test_back_undoes_one_finished_choice_at_a_time(visit, data_dir):
    page = visit(data_dir, "failures")
    page.get_by_label("Set").select_option("BAD")
    page.get_by_label("Format").select_option("modern")
    page.get_by_label("Name", exact=True).press_sequentially("per 11\n7")
    expect(page.get_by_role("status")).to_have_text("1 card, 1 failed line")
    for label, value in [("Name", "per 11"), ("Name", ""), ("Format", ""), ("Set", "")]:
        page.go_back()
        expect(page.get_by_label(label, exact=True)).to_have_value(value)
    assert page.url.endswith("#/failures")


def test_back_undoes_a_sort(visit, data_dir):
    page = visit(data_dir, "sets")
    page.get_by_role("button", name="Failing cards").click()
    page.go_back()
    expect(page.locator("[aria-sort]")).to_have_text("Released")


def test_back_returns_to_the_row_that_was_opened(visit, data_dir):
    page = visit(data_dir, "failures")
    page.get_by_role("button", name="Show 50 more").click()
    row = page.get_by_role("link", name="Glorper 080")
    row.scroll_into_view_if_needed()
    was_at = row.bounding_box()["y"]
    row.click()
    expect(page.locator("#page h1")).to_have_text("Glorper 080")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(row).to_be_focused()
    expect(page.locator(".entries > li")).to_have_count(100)
    assert row.bounding_box()["y"] == pytest.approx(was_at, abs=1)


def test_the_set_list_offers_only_sets_with_a_failing_card(visit, data_dir):
    expect(visit(data_dir, "failures").locator("#set option")).to_have_text(["Any", "Set BAD (BAD)"])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("orlas tale", "Orla's Tale, Retold"),
        ("Orla’s Tale Retold", "Orla's Tale, Retold"),
        ("Ebb/Flood", "Ebb // Flood"),
        ("ebb / flood", "Ebb // Flood"),
    ],
)
def test_names_are_found_as_the_command_finds_them(visit, data_dir, typed, name):
    expect(visit(data_dir, f"cards?name={typed}").locator(".names a")).to_have_text([name])


def test_each_label_has_room_of_its_own_at_any_width(visit, data_dir):
    page = visit(data_dir, "card?name=orlas tale retold")
    expect(page.locator(".labelled[data-label=condition]")).to_have_count(2)
    overlaps = """() => {
        const pen = document.createElement("canvas").getContext("2d");
        const boxes = [...document.querySelectorAll(".labelled")].map((each) => {
            const { left, top } = each.getBoundingClientRect();
            pen.font = getComputedStyle(each, "::before").font;
            return { left, top, right: left + pen.measureText(each.dataset.label).width };
        });
        const meet = (a, b) =>
            a !== b && Math.abs(a.top - b.top) < 12 && a.left < b.right && b.left < a.right;
        return boxes.filter((a) => boxes.some((b) => meet(a, b))).length;
    }"""
    for width in range(320, 1300, 140):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(overlaps) == 0, width


def test_firefox_opens_the_dashboard_from_disk_and_goes_back(firefox, data_dir):
    firefox.get(f"{(data_dir / 'report/index.html').as_uri()}#/failures")
    firefox.find_element("css selector", "#format [value=modern]").click()
    firefox.find_element("css selector", ".more").click()
    firefox.find_element("link text", "Glorper 080").click()
    firefox.find_element("xpath", "//h1[.='Glorper 080']")
    firefox.back()
    row = firefox.find_element("xpath", "//h2/a[.='Glorper 080']")
    assert (
        0 < firefox.execute_script("return arguments[0].getBoundingClientRect().top / innerHeight", row) < 1
    )
    firefox.back()
    assert firefox.find_element("css selector", "#format [value=''][selected]").is_selected()
    assert firefox.current_url.endswith("#/failures")
