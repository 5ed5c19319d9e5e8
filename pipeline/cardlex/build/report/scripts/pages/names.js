// Finding a card by its name.

// A key and its value, as in t:creature or mv<=2, or a word that starts with one of MTQ's sigils.
const LIKE_A_QUERY = /\b[a-z]+(:\S|[<>=]|\()|(^|\s)[-!]?[*@%#$`~]/i;

async function loadNames() {
  const detail = await loadDetail("names");
  detail.named ??= (detail.cards ?? []).map(([name, status, shard]) => ({ name, status, shard }));
  return detail.named;
}

/** The cards whose name has every word typed: the exact name or face first, then names that start so. */
function findNames(cards, typed) {
  const wanted = foldName(typed);
  const words = typed.split(/\s+/).map(foldName);
  const rank = ({ key }) =>
    key === wanted ? 0 : key.split("/").includes(wanted) ? 1 : key.startsWith(wanted) ? 2 : 3;
  for (const card of cards) card.key ??= foldName(card.name);
  return cards
    .filter(({ key }) => words.every((word) => key.includes(word)))
    .sort((a, b) => rank(a) - rank(b));
}

async function findCardPage() {
  const named = await loadNames();
  const search = ({ name }) => {
    const found = findNames(named, name);
    const list = h("ul", { class: "names" });
    const item = (card) => h("li", {}, cardLink(card.name), statusBadge(card.status));
    return {
      status: `${count(found.length)} of ${counted(named.length, "name")}`,
      content: [LIKE_A_QUERY.test(name) && queryNote(name), list, inBatches(list, found, item, 60)],
    };
  };
  const [form, ...results] = filtered([textFilter("name", "Name", { autofocus: true })], search);
  form.addEventListener("submit", () => document.querySelector(".query-note a, .names a")?.click());
  return [
    pageHead("Find a card", "See any card's lines, part by part, with their trees. Enter opens the first."),
    form,
    results,
  ];
}

function queryNote(query) {
  const way = PAGES.has("search")
    ? link("search", { q: query }, "Run it as a search.")
    : [
        "To search in the browser, run ",
        h("code", {}, "cardlex serve"),
        " and open the address that it prints.",
      ];
  return h(
    "p",
    { class: "notice query-note" },
    "That looks like a query, and this box finds only names. ",
    way,
  );
}
