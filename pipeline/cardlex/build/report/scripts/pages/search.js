// Finding a card by its name.

const STATUSES = new Map([
  ["covered", ["✓ covered", "good"]],
  ["failing", ["✗ failing", "bad"]],
  ["custom", ["custom"]],
  ["blank", ["no rules text"]],
]);

async function loadNames() {
  const detail = await loadDetail("names");
  detail.named ??= (detail.cards ?? []).map(([name, status, shard]) => ({ name, status, shard }));
  return detail;
}

/** The cards whose name has every word typed: the exact name or face first, then names that start so. */
function findNames(cards, typed) {
  const wanted = fold(typed.trim());
  const words = wanted.split(/\s+/);
  const rank = ({ key }) =>
    key === wanted ? 0 : key.split(" // ").includes(wanted) ? 1 : key.startsWith(wanted) ? 2 : 3;
  for (const card of cards) card.key ??= fold(card.name);
  return cards
    .filter(({ key }) => words.every((word) => key.includes(word)))
    .sort((a, b) => rank(a) - rank(b));
}

async function cardSearchPage() {
  const { named } = await loadNames();
  const search = ({ name }) => {
    const found = findNames(named, name);
    const list = h("ul", { class: "names" });
    const item = (card) => h("li", {}, cardLink(card.name), badge(...STATUSES.get(card.status)));
    return {
      status: `${count(found.length)} of ${counted(named.length, "name")}`,
      content: [list, inBatches(list, found, item, 60)],
    };
  };
  const [form, ...results] = filtered([textFilter("name", "Name", { autofocus: true })], search);
  form.addEventListener("submit", () => document.querySelector(".names a")?.click());
  return [
    pageHead("Find a card", "See any card's lines, part by part, with their trees. Enter opens the first."),
    form,
    results,
  ];
}
