// The search page. The server reads the query; nothing here knows its language.

const EXAMPLES = [
  ["t:creature ability(trigger:enters does:draw) mv<=2", "Cheap creatures that draw a card as they enter"],
  ["is:sweeper c:w", "White cards that clear the board"],
  ["ability(cost:sacrifice does:add_mana) t:artifact", "Artifacts that sacrifice something for mana"],
  ["kw:flying pow>=4 order:mv", "Big fliers, the cheapest first"],
  ["trigger:dies does:create_token", "A death, and a token"],
  ["function:ramp can:draw f:commander", "Ramp that can also draw, if only by cycling"],
  ['o:"draw a card" t:instant', "Instants with these words in their text"],
];
const ORDERS = [
  ["mv", "Mana value, low first"],
  ["-mv", "Mana value, high first"],
  ["edhrec", "Most played"],
  ["-released", "Newest"],
  ["released", "Oldest"],
  ["color", "Colour"],
  ["-power", "Power"],
  ["-toughness", "Toughness"],
  ["-rarity", "Rarity"],
  ["-name", "Name, Z to A"],
];

async function searchPage() {
  const query = param("q");
  const note = "Find cards by what is printed on them, or by what their abilities do.";
  const head = pageHead("Search", !query && note);
  if (!query.trim()) return [head, queryForm(query, true), examples()];
  try {
    const found = await ask("results", { q: query, order: param("order"), page: pageNumber() });
    return [head, queryForm(query), results(query, found)];
  } catch (error) {
    return [head, queryForm(query), quoted(error.message, "alert"), examples()];
  }
}

function queryForm(query, autofocus = false) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  const input = h("input", {
    id: "q",
    type: "search",
    value: query,
    "aria-label": "Query",
    autofocus,
    ...plain,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (input.value !== query) choose({ q: input.value, page: "" }).then(caretToEnd);
    else show().then(caretToEnd); // the data may be new, or the server back
  };
  const caretToEnd = () => {
    if (matchMedia("(pointer: coarse)").matches) return; // a phone's keyboard would cover the results
    const shown = document.getElementById("q");
    shown?.focus({ preventScroll: true });
    shown?.setSelectionRange(shown.value.length, shown.value.length);
  };
  return h(
    "form",
    { class: "query", role: "search", autocomplete: "off", onsubmit },
    h("div", {}, input, completionList(input)),
    h("button", { class: "primary" }, "Search"),
  );
}

/** A message of the query engine: a sentence, and perhaps the query with a caret under the place. */
function quoted(message, role) {
  const [sentence, ...place] = message.split("\n");
  const lines = place.map((line) => line.slice("  ".length)).join("\n");
  return h("div", { class: "notice", role }, h("p", {}, sentence), lines && h("pre", {}, lines));
}

function examples() {
  const example = ([query, meaning]) =>
    h("li", {}, link("search", { q: query }, h("code", {}, query)), h("small", {}, meaning));
  const note =
    "Queries are written as on Scryfall. Further terms ask what an ability costs, waits for and does.";
  return panel("Examples", note, h("ul", { class: "examples" }, EXAMPLES.map(example)));
}

function results(query, found) {
  const order = listFilter("order", "Order", ORDERS, "Usual");
  order.addEventListener("change", ({ target }) => choose({ order: target.value, page: "" }, "order"));
  const csv = new URLSearchParams({ q: query, order: param("order"), format: "csv" });
  const tools = found.total > 0 && [
    !found.has_own_order && order,
    h("a", { href: `api/search?${csv}`, download: "cards.csv" }, "Download CSV"),
  ];
  const result = (card) => {
    const columns = card.columns?.map(([name, value]) => [
      h("dt", {}, name),
      h("dd", {}, withSymbols(value)),
    ]);
    const nameOf = (face) => link("card", { name: card.name }, face.name);
    return drawnCard(card, nameOf, columns && h("dl", {}, columns));
  };
  return [
    found.doubts.map((doubt) => quoted(doubt, "note")),
    h(
      "div",
      { class: "tools" },
      h("p", { class: "status", role: "status" }, counted(found.total, "card")),
      tools,
    ),
    found.total ? h("div", { class: "cards" }, found.cards.map(result)) : emptyNote("No card matches."),
    pager(found.page, found.pages),
    unreadCards(found.may_match, (cards) => `Lines that failed to parse may hide a match on ${cards} more`),
    unreadCards(found.may_not_match, (cards) => `Lines that failed to parse may rule out ${cards} of these`),
  ];
}

function unreadCards(names, title) {
  const links = names.map((name, at) => [at > 0 && " · ", cardLink(name)]);
  return (
    names.length > 0 &&
    h("div", { class: "caveat" }, disclosure(title(count(names.length)), h("p", {}, links)))
  );
}
