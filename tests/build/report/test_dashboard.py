"""The dashboard in a real browser, on the corpus of coverage_sample.py."""

import json
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from coverage_sample import GLORPER, KITE, NEW_CARDS, OLD_CARDS, SAMPLE
from invented import all_printings, card, card_set

ROUTES = [
    "",
    "gaps",
    "failures",
    "sets",
    "changes",
    "rules",
    "rule?name=line",
    "cards",
    "card?name=Tide Scholar",
]
MARKUP = "</script><img src=x onerror=alert(1)>&amp;"


@pytest.fixture(scope="module")
def data_dir(build_data_dir):
    """Two runs, so that there is a trend and there are changes."""
    before = [KITE | {"text": "Flying\n{T}: Add {W}."}, GLORPER | {"text": "Flying"}, *OLD_CARDS[2:]]
    before.append(card("Gone Gull", "Flying"))
    first = all_printings(card_set("OLD", before), card_set("NEW", NEW_CARDS[1:-1]), date="2025-01-01")
    return build_data_dir(SAMPLE, build_data_dir(first))


def names(page):
    return page.locator(".entries h2")


def test_the_headline_agrees_with_the_command(visit, cli, data_dir):
    page = visit(data_dir)
    rows = json.loads(cli("coverage", "--format", "json", "--data-dir", data_dir).stdout)
    assert len(rows) == 2
    for row in rows:
        figures = [
            ("line_percent", "lines_parsed", "lines"),
            ("distinct_percent", "distinct_parsed", "distinct_lines"),
            ("card_percent", "cards_covered", "cards"),
            ("line_understood_percent", "lines_understood", "lines"),
            ("distinct_understood_percent", "distinct_understood", "distinct_lines"),
            ("card_understood_percent", "cards_understood", "cards"),
        ]
        expect(page.locator(f"[data-scope={row['scope']}] .figure")).to_contain_text(
            [f"{row[percent]:.2f}% {row[part]} of {row[whole]}" for percent, part, whole in figures]
        )


def test_the_first_view_has_its_charts_and_loads_no_detail(visit, data_dir):
    page = visit(data_dir)
    expect(page.locator(".series.lines circle")).to_have_count(2)
    expect(page.get_by_role("row", name="Spell").locator("td")).to_have_text(
        ["", "2 of 3", "33.33%", "33.33%"]
    )
    expect(page.get_by_role("row", name="Modern").locator("td")).to_have_text(
        ["", "1 of 4", "75.00%", "75.00%"]
    )
    expect(page.locator(".plot a title")).to_contain_text(["2001: 50.00%", "2020: 60.00%"])
    expect(page.locator("script[src]")).to_have_count(0)


def test_a_gap_leads_to_its_cards_with_the_stop_marked(visit, data_dir):
    page = visit(data_dir, "gaps")
    page.get_by_role("link", name="glorp", exact=True).click()
    expect(names(page)).to_have_text(["Bog Glorper", "Muddled Rite", "Twice Glorper"])
    expect(page.locator("mark")).to_have_text(["glorp", "Glorp", "glorp", "Glorp"])
    expect(page.locator(".expected code").first).to_be_visible()
    page.get_by_role("button", name="Gap: glorp").click()
    expect(names(page)).to_have_count(4)
    expect(page.get_by_label("Cause")).to_have_value("")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("name=TWICE", ["Twice Glorper"]),
        ("text=fedora", ["Jester of Hats"]),
        ("set=new", ["Muddled Rite", "Jester of Hats"]),
        ("set=NEW&scope=tournament", ["Muddled Rite"]),
        ("format=modern", ["Bog Glorper"]),
        ("kind=activated", ["Twice Glorper"]),
        ("year=2001&sort=-card_name", ["Twice Glorper", "Bog Glorper"]),
        ("kind=activated&text=enters", []),  # both must hold of one line
        ("set=GONE", []),
    ],
)
def test_filters_come_from_the_address(visit, data_dir, query, expected):
    expect(names(visit(data_dir, f"failures?{query}"))).to_have_text(expected)


def test_filters_combine_and_survive_a_reload_and_going_back(visit, data_dir):
    page = visit(data_dir, "failures")
    page.get_by_label("Name", exact=True).fill("glorp")
    page.get_by_label("Text").fill("a card")
    page.get_by_label("Set").select_option("OLD")
    page.get_by_label("Kind").select_option("triggered")
    expect(page.get_by_role("status")).to_have_text("2 cards, 2 failed lines")
    page.get_by_label("Format").select_option("modern")
    assert page.url.endswith("#/failures?name=glorp&text=a+card&set=OLD&kind=triggered&format=modern")
    page.reload()
    expect(names(page)).to_have_text(["Bog Glorper"])
    page.get_by_role("link", name="Bog Glorper").click()
    expect(page.locator("#page h1")).to_have_text("Bog Glorper")
    page.go_back()
    expect(page.get_by_label("Text")).to_have_value("a card")


def test_sets_sort_both_ways(visit, data_dir):
    page = visit(data_dir, "sets")
    codes = page.locator("tbody td:first-child small")
    expect(codes).to_have_text(["NEW", "OLD"])
    page.get_by_role("button", name="Lines", exact=True).click()
    expect(codes).to_have_text(["OLD", "NEW"])
    page.keyboard.press("Enter")
    expect(codes).to_have_text(["NEW", "OLD"])
    assert page.url.endswith("sort=-line_percent")


def test_a_card_shows_its_parts_and_its_tree(visit, data_dir):
    page = visit(data_dir, "card?name=tide scholar")
    for part, words in [
        ("keyword", "Vigilance"),
        ("trigger", "this creature dies"),
        ("condition", "you control an Island"),
        ("effect", "tap target creature"),
    ]:
        expect(page.locator(f".parsed [data-part={part}]")).to_contain_text(words)
    expect(page.locator(".parsed .reminder")).to_have_text("(It turns.)")
    expect(page.locator(".parsed .target")).to_have_text(["target", "creature"])
    page.locator(".node", has_text="event:").hover()
    expect(page.locator(".focused")).to_have_text(["this creature", "dies"])


def test_mana_symbols_are_drawn_and_named(visit, data_dir):
    page = visit(data_dir, "card?name=Dune Kite")
    expect(page.locator(".parsed").get_by_role("img", name="green or blue").locator("svg")).to_have_count(2)
    tap = page.locator(".parsed").get_by_role("img", name="tap")
    assert tap.locator("use").evaluate("use => use.getBBox().width") > 5


@pytest.mark.slow
def test_phyrexian_symbols_differ_in_shape_too(visit, build_data_dir):
    wasp = card("Oil Wasp", "{G/P}{R/P}{G/U/P}: Draw a card.")
    page = visit(build_data_dir(all_printings(card_set("OIL", [wasp]))), "card?name=Oil Wasp")
    symbols = page.locator(".parsed").get_by_role("img", name="Phyrexian")
    expect(symbols).to_have_count(3)
    shapes = [
        "".join(use.get_attribute("href")[-1] for use in symbol.locator("use").all())
        for symbol in symbols.all()
    ]
    assert shapes == ["PG", "PR", "PGU"]


def test_changes_open_with_the_cards_that_newly_fail(visit, data_dir):
    page = visit(data_dir, "changes")
    expect(names(page)).to_have_text(["Bog Glorper", "Jester of Hats", "Dune Kite", "Gone Gull"])
    expect(page.locator(".statuses").first).to_have_text("✓ covered → ✗ failing")
    expect(page.locator(".stop")).to_have_text(["glorp", "Wear"])
    expect(page.locator("del")).to_have_text("{W}")
    expect(page.locator("ins").last).to_have_text("{G/U}")
    page.get_by_role("button", name="Newly failing 2").click()
    page.get_by_role("button", name="Tournament cards").click()
    expect(names(page)).to_have_text(["Bog Glorper"])
    page.get_by_role("button", name="Removed 1").click()
    expect(names(page)).to_have_text(["Gone Gull"])


def test_a_changed_tree_shows_the_rows_that_differ(visit, data_dir):
    before = {"node": "line", "effect": {"node": "draw", "count": 1}}
    after = {"node": "line", "effect": {"node": "may", "effect": {"node": "draw", "count": 2}}}
    page = visit(data_dir, "changes")
    page.evaluate("trees => document.body.append(treeDifference(...trees))", [before, after])
    expect(page.locator(".difference del")).to_have_text(["count: 1"])
    expect(page.locator(".difference ins")).to_have_text(["effect: may", "count: 2"])


def test_a_rule_leads_to_all_its_lines_and_a_card_shows_where_it_is_used(visit, cli, data_dir):
    query = """
        select rule, list(card_name order by card_name) as cards
        from (select unnest(rules) as rule, card_name from lines)
        where rule not in (select rule from nodes where rule is not null)
        group by rule having count(*) = 2 order by rule limit 1
    """
    [row] = json.loads(cli("sql", query, "--format", "json", "--data-dir", data_dir).stdout)
    page = visit(data_dir, f"rules?name={row['rule']}")
    page.get_by_role("link", name=row["rule"], exact=True).click()
    expect(names(page)).to_have_text(row["cards"])
    names(page).get_by_role("link").first.click()
    expect(page.get_by_role("link", name=f"uses {row['rule']}").first).to_be_visible()


def test_the_overview_opens_on_tournament_cards_and_its_links_keep_to_them(visit, data_dir):
    page = visit(data_dir)
    gaps = page.get_by_role("region", name="The first gaps")
    expect(gaps).not_to_contain_text("Jester")
    page.get_by_role("button", name="All cards").click()
    expect(gaps).to_contain_text("Jester")
    page.go_back()
    page.get_by_role("link", name="Failing cards").click()
    expect(names(page)).to_have_count(3)


@pytest.mark.parametrize("typed", ["target target", "target▸target", "TARGET ▸ target"])
def test_the_gap_filter_needs_no_stop_mark(visit, data_dir, typed):
    expect(visit(data_dir, f"gaps?text={typed}").locator("td.gap > a")).to_have_text(["target ▸ target"])


def test_a_query_in_the_name_box_points_to_serve(visit, data_dir):
    page = visit(data_dir, "cards?name=t:creature o:draw")
    expect(page.locator(".notice")).to_contain_text("cardlex serve")
    page.get_by_label("Name").fill("Dune: Kite")
    expect(page.locator(".notice")).to_have_count(0)


def test_a_phone_shows_blocks_and_the_whole_of_a_cause(visit, data_dir):
    expect(visit(data_dir, "gaps", width=340).get_by_role("columnheader", name="Blocks")).to_be_visible()
    for width in (340, 1280):
        cause = visit(data_dir, "failures", width=width).get_by_label("Cause")
        shown = cause.bounding_box()["width"]
        assert shown >= cause.evaluate("list => (list.style.width = 'max-content', list.offsetWidth)") - 1


def test_rules_are_listed_with_their_uses(visit, cli, data_dir):
    query = """
        select count(*) from grammar_rules
        where not is_tokeniser_list and rule not in (select unnest(rules) from lines)
    """
    unused = int(cli("sql", query, "--format", "csv", "--data-dir", data_dir).stdout.split()[1])
    page = visit(data_dir, "rules")
    expect(page.locator("tbody tr").first.locator("td").nth(2)).to_have_text("7")
    page.get_by_label("Used by").select_option("0")
    expect(page.get_by_role("status")).to_have_text(re.compile(f"^{unused} of "))
    expect(page.locator("tbody tr")).to_have_count(100)
    page.get_by_role("button", name="more of").click()
    expect(page.locator("tbody tr")).to_have_count(min(unused, 200))


def test_a_list_that_the_tokeniser_reads_is_not_called_unused(visit, data_dir):
    page = visit(data_dir, "rules?name=irregular_verb")
    expect(page.locator("tbody .badge")).to_have_text(["read by the tokeniser"])
    expect(page.get_by_role("status")).to_contain_text(", 0 unused")


def test_by_keyboard_from_the_top_to_a_tree(visit, data_dir):
    page = visit(data_dir)
    for key in ["Tab"] * 8 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type("aether sean\n")
    expect(page.locator("#page h1")).to_have_text("Æther Séance")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".node:focus")).to_contain_text("draw")
    expect(page.locator(".focused")).to_contain_text(["Draw two", "cards"])


def test_every_page_fits_a_phone(visit, data_dir):
    for route in ROUTES:
        page = visit(data_dir, route, width=340)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, route


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_colours_have_enough_contrast(visit, data_dir, scheme):
    page = visit(data_dir, color_scheme=scheme)

    def luminance(name):
        code = page.evaluate("name => getComputedStyle(document.body).getPropertyValue(name)", f"--{name}")
        red, green, blue = (((value / 255 + 0.055) / 1.055) ** 2.4 for value in bytes.fromhex(code[1:]))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    assert (luminance("page") > luminance("ink")) == (scheme == "light")
    for ground in ("page", "panel", "inset"):
        for text in ("ink", "muted", "accent", "good", "bad", "word", "gold", "teal"):
            darker, lighter = sorted(map(luminance, (ground, text)))
            assert lighter / darker >= 4.5, (text, ground)


def test_markup_stays_text(visit, build_data_dir):
    cards = [card(MARKUP, f"Flying (𝔸 {MARKUP})\nDraw (𝔸) zzz {MARKUP}", legalities={MARKUP: "Legal"})]
    source = all_printings(card_set("TST", cards, name=MARKUP))
    source["meta"]["version"] = MARKUP
    data_dir = build_data_dir(source, build_data_dir([card("Plain Ox")]))
    for route in ["", "gaps", "failures", "sets", "changes", "cards", f"card?name={quote(MARKUP)}"]:
        page = visit(data_dir, route)
        expect(page.locator("#page")).to_contain_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)
    expect(page.locator("mark")).to_have_text("zzz")  # offsets hold after a character of two UTF-16 units
    expect(visit(data_dir, f"failures?gap={quote(MARKUP)}&set={quote(MARKUP)}").locator("img")).to_have_count(
        0
    )


@pytest.mark.slow
def test_data_without_rules_text(visit, build_data_dir):
    data_dir = build_data_dir([card("Plain Ox")])
    for route in [*ROUTES, "card?name=Plain Ox", "no-such-page"]:
        expect(visit(data_dir, route).get_by_role("alert")).to_have_count(0)
    expect(visit(data_dir).locator("#headline")).to_contain_text("nothing to measure")


@pytest.mark.slow
def test_the_demo_says_that_it_is_invented_and_every_card_opens(visit, cli, demo_data_dir):
    page = visit(demo_data_dir)
    expect(page.locator(".notice")).to_contain_text("invented")
    query = "select card_name, count(*) as lines from lines group by all"
    for row in json.loads(cli("sql", query, "--format", "json", "--data-dir", demo_data_dir).stdout):
        page.evaluate("name => location.hash = `#/card?name=${encodeURIComponent(name)}`", row["card_name"])
        expect(page.locator("#page h1")).to_have_text(row["card_name"])
        assert page.locator(".line").count() == row["lines"]


def test_on_a_web_host_with_a_missing_file_and_one_of_another_build(visit, data_dir, demo_data_dir, tmp_path):
    site = shutil.copytree(data_dir / "report", tmp_path / "some" / "folder")
    (site / "data/sets.js").unlink()
    shutil.copy(demo_data_dir / "report/data/gaps.js", site / "data")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        base = f"http://127.0.0.1:{server.server_port}/some/folder/"
        try:
            expect(visit(base, "cards").locator(".names")).to_contain_text("Æther Séance")
            expect(visit(base, "sets").get_by_role("alert")).to_contain_text("sets.js could not be loaded")
            expect(visit(base, "gaps").get_by_role("alert")).to_contain_text("Reload the page")
        finally:
            server.shutdown()
