"""The server's pages in a real browser. `visit` fails a test whose page asks anything of another host."""

from urllib.parse import quote

from playwright.sync_api import expect
from selenium.webdriver import Keys


def names(page):
    return page.locator(".card h2")


def test_a_search_draws_cards_and_marks_the_ability_that_matched(visit, address):
    page = visit(address, "search")
    page.keyboard.type("ability(trigger:enters does:draw)\n")
    expect(names(page)).to_have_text(["Tide Scholar"])
    expect(page.locator(".card mark")).to_have_text(["When this creature enters, draw a card."])
    expect(page.locator(".card header").get_by_role("img", name="blue")).to_be_visible()
    page.get_by_text("may hide a match on 1 more").click()
    expect(page.get_by_role("link", name="Bog Glorper")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Query")).to_have_value("ability(trigger:enters does:draw)")


def test_paging_sorting_and_going_back(visit, address):
    page = visit(address, "search?q=t:wall")
    expect(page.get_by_role("status")).to_have_text("60 cards")
    page.get_by_role("link", name="Next").click()
    expect(names(page)).to_have_text([f"Wall {no}" for no in range(48, 60)])
    page.get_by_label("Order").select_option("-mv")
    expect(names(page).first).to_have_text("Wall 59")
    page.go_back()
    expect(names(page).first).to_have_text("Wall 48")


def test_the_csv_has_every_match_in_the_order_shown(visit, address):
    page = visit(address, "search?q=t:wall .mv&order=-mv")
    expect(page.locator(".card dd").first).to_have_text("59")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = download.value.path().read_text().splitlines()
    assert (rows[:2], len(rows)) == (["mv,name", "59,Wall 59"], 61)


def test_a_bad_query_shows_the_caret_and_the_suggestion(visit, address):
    alert = visit(address, "search?q=t:wall does:drow").get_by_role("alert")
    expect(alert).to_contain_text("Did you mean draw?")
    assert alert.locator("pre").text_content() == "t:wall does:drow\n            ^^^^"


def test_terms_are_completed_by_keyboard_and_by_pointer(visit, address):
    page = visit(address, "search")
    page.keyboard.type("t:merfolk trig")
    expect(page.get_by_role("option")).to_have_text(["trigger:"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    page.get_by_role("option", name="trigger:enters").click()
    page.keyboard.press("Enter")
    expect(names(page)).to_have_text(["Tide Scholar"])


def test_every_example_is_a_query(visit, client, address):
    queries = visit(address, "search").locator(".examples code").all_text_contents()
    assert queries
    for query in queries:
        assert client.get(f"{address}api/search", params={"q": query}).ok, query


def test_the_name_box_hands_a_query_to_the_search(visit, address):
    page = visit(address, "cards")
    page.keyboard.type("t:merfolk o:draw\n")
    expect(names(page)).to_have_text(["Tide Scholar"])


def test_a_card_has_its_legality_its_parse_and_a_link_to_scryfall(visit, address):
    page = visit(address, "card?name=tide scholar")
    expect(page.locator(".card-facts :is(h3, span.badge)")).to_have_text(
        ["Legal in", "Legacy", "Restricted in", "Vintage", "Banned in", "Modern", "What it is for"]
    )
    expect(page.locator(".tree")).to_have_count(3)
    expect(page.get_by_role("link", name="Open on Scryfall")).to_have_attribute(
        "href", "https://scryfall.com/search?q=%21%22Tide+Scholar%22"
    )
    expect(page.locator("img")).to_have_count(0)


def test_a_card_shows_what_each_reference_points_to(visit, address):
    expect(visit(address, "card?name=Brief Loan").locator(".references li")).to_have_text(
        ["Its → target creature", "that creature → target creature"]
    )


def test_a_card_shows_its_functions_what_it_implies_and_the_cards_to_compare_it_with(visit, address):
    page = visit(address, "card?name=Dear Loan")
    expect(page.locator(".card-facts a.badge")).to_have_text(["cantrip", "draw"])
    expect(page.locator(".implied")).to_contain_text("Discard this card: Draw a card")
    expect(page.locator(".related li").first).to_contain_text("Cheap Loancosts", timeout=15_000)
    page.get_by_role("link", name="Strictly better").click()
    expect(names(page)).to_have_text(["Cheap Loan"])
    expect(page.locator(".card dd")).to_contain_text("is an instant")


def test_a_pasted_decklist_gets_its_report_with_plots(visit, address):
    page = visit(address, "deck", width=340)
    page.get_by_label("Decklist").fill("4 Dear Loan\n1 Tide Scholar\n1 Bog Glorper\n2 Tide <b>Scolar")
    expect(page.get_by_role("status")).to_have_text("6 cards · 0 lands · probably Vintage", timeout=15_000)
    expect(page.get_by_role("img", name="Mana value 4: 0 creatures, 4 other spells")).to_be_visible()
    for words in (
        "5 symbols1 source",
        "no card is called 'Tide <b>Scolar'",
        "→ Cheap Loan",
        "glorp and draw",
    ):
        expect(page.locator(".deck")).to_contain_text(words)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.get_by_label("Format").select_option("legacy")
    expect(page.locator(".deck")).to_contain_text("Dear Loan: not legal")
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("probably Vintage")


def test_an_image_is_asked_for_only_while_images_are_on(browser, address):
    asked = []

    def answer_in_place_of_the_host(route):
        asked.append(route.request.url)
        route.fulfill(content_type="image/svg+xml", body='<svg xmlns="http://www.w3.org/2000/svg"/>')

    with browser.new_page() as page:
        page.route(lambda url: not url.startswith(address), answer_in_place_of_the_host)
        page.goto(f"{address}#/card?name=Tide Scholar")
        switch = page.get_by_label("Load images from Scryfall")
        expect(switch).not_to_be_checked()
        assert asked == []
        switch.click()
        expect(page.locator("img")).to_have_js_property("complete", True)
        switch.click()
        expect(page.locator("img")).to_have_count(0)
    assert asked == ["https://cards.scryfall.io/normal/front/a/b/ab12.jpg"]


def test_pasted_cards_are_drawn_checked_and_repaired(visit, address):
    page = visit(address, "check")
    text = "Reef Owl {U}\nCreature — Bird\nFlying\nWhen Reef Owl comes into play, draw a card.\n1/3\n\nStray"
    page.get_by_label("Card text").fill(text)
    expect(page.get_by_role("status")).to_have_text("1 card, 2 findings", timeout=15_000)
    expect(page.locator(".type-line")).to_have_text("Creature — Bird1/3")
    expect(page.locator(".findings .badge")).to_have_text(["malformed", "retired wording"])
    expect(page.locator(".findings mark").last).to_have_text("comes into play")
    page.get_by_role("button", name="Repair it").click()
    expect(page.locator(".findings .badge")).to_have_text(["malformed", "✓ fine"])
    page.reload()
    expect(page.get_by_label("Card text")).to_have_value(text.replace("comes into play", "enters"))


def test_markup_stays_text_and_every_page_fits_a_phone(visit, client, address):
    [markup] = [row["name"] for row in client.get(f"{address}api/search?q=t:spider").json()]
    for route in [
        "search?q=t:spider",
        f"search?q=does:{quote(markup)}",
        f"card?name={quote(markup)}",
        "check",
    ]:
        page = visit(address, route, width=340)
        if route == "check":
            page.get_by_label("Card text").fill(f"Odd Ox {{1}}\nSorcery\nDraw {markup}")
        expect(page.locator("#page")).to_contain_text("<img src=x", timeout=15_000)
        expect(page.locator("img")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, route


def test_a_search_in_firefox(firefox, address):
    firefox.get(f"{address}search?q=t:wall")
    field = firefox.find_element("id", "q")
    field.clear()
    field.send_keys("kw:flying", Keys.ENTER)
    assert firefox.find_element("css selector", ".card mark").text == "Flying"
    firefox.back()
    assert firefox.find_element("xpath", "//*[@role='status'][.='60 cards']").is_displayed()
