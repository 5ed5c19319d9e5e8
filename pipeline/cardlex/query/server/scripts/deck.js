// The report on a pasted decklist: what `cardlex deck` prints, with plots. See query/deck/report.py for its parts.

const BETTER_CARDS_SHOWN = 3;

async function deckPage() {
  const answer = async (text) => {
    const deck = await ask("deck", { format: param("format") }, text);
    const parts = [deckProblems, deckMana, deckFunctions, deckPairs, betterCards, notUnderstood];
    return { status: deckSizes(deck), content: parts.map((part) => part(deck)) };
  };
  const formats = [...new Set(summary.formats.map((row) => row.format))].sort();
  const options = formats.map((format) => [format, formatName(format)]);
  const formatList = listFilter("format", "Format", options, "Guess it");
  formatList.addEventListener("change", ({ target }) => choose({ format: target.value }, "format"));
  const box = await pastingBox({
    label: "Decklist",
    hint: "A card on each line, or what a deck builder exports. Headings mark the commander and the sideboard.",
    placeholder: "4 Lightning Bolt\n20 Mountain\n\nSideboard\n2 Shatter",
    whenEmpty: () => emptyNote("Paste a decklist, and its report appears here."),
    answer,
  });
  box.classList.add("deck");
  return [pageHead("Deck", "See what a deck's cards are for, and what would be better.", formatList), box];
}

function deckSizes({ sizes, format, is_format_guessed }) {
  return [
    counted(sizes.cards, "card"),
    counted(sizes.lands, "land"),
    sizes.sideboard && `${count(sizes.sideboard)} in the sideboard`,
    `${is_format_guessed ? "probably " : ""}${formatName(format)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function listPanel(title, note, items) {
  const entries = items.map((item) => h("li", {}, item));
  return entries.length > 0 && panel(title, note, h("ul", { class: "deck-list" }, entries));
}

function linkedNames(names, before = () => "") {
  return names.map((name, at) => [at > 0 && " · ", before(at), cardLink(name)]);
}

/** A card that is in both the deck and the sideboard has two rows. */
function eachCardOnce(cards) {
  return [...new Map(cards.map((card) => [card.name, card])).values()];
}

function deckProblems({ unknown, size_problems, cards, notes, format }) {
  const illegal = eachCardOnce(cards).filter((card) => card.problem);
  return listPanel("To look at", null, [
    ...unknown.map((sentence) => [badge("unknown", "bad"), " ", sentence]),
    ...illegal.map(({ name, problem }) => [badge("illegal", "bad"), " ", cardLink(name), `: ${problem}`]),
    ...size_problems.map((sentence) => [badge(formatName(format), "gold"), " ", sentence]),
    ...notes,
  ]);
}

function deckMana({ curve, colors, sizes }) {
  if (sizes.mean_mana_value === null) return null;
  const mean = `The mean mana value is ${sizes.mean_mana_value.toFixed(2)}.`;
  const symbols = colors.length > 0 && panel("Symbols and sources", null, sourcesChart(colors));
  return h("div", { class: "pair" }, panel("Mana curve", mean, curveChart(curve)), symbols);
}

/** A bar of two parts, where `most` is the whole length. */
function twoPartBar(size, first, second, most) {
  const part = (value, kind) => h("span", { class: kind, style: `${size}: ${(100 * value) / most}%` });
  return [part(first, "first"), part(second, "second")];
}

function twoPartKey(first, second) {
  return h("p", { class: "key" }, h("i", { class: "first" }), first, h("i", { class: "second" }), second);
}

function curveChart(curve) {
  const most = Math.max(...curve.map((row) => row.creatures + row.others));
  const column = ({ mana_value, creatures, others }, at) => {
    const step = `${mana_value}${at === curve.length - 1 ? "+" : ""}`;
    const label = `Mana value ${step}: ${counted(creatures, "creature")}, ${counted(others, "other spell")}`;
    const total = h("b", {}, creatures + others > 0 && count(creatures + others));
    const bar = h("div", {}, twoPartBar("height", creatures, others, most), total);
    return h("div", { role: "img", "aria-label": label, title: label }, bar, step);
  };
  return [h("div", { class: "curve" }, curve.map(column)), twoPartKey("creatures", "other spells")];
}

function sourcesChart(colors) {
  const most = Math.max(...colors.flatMap((row) => [row.symbols, row.lands + row.other_sources]));
  const color = ({ color, symbols, lands, other_sources }) => [
    h("span", { class: "color" }, withSymbols(`{${color}}`)),
    h("div", {}, h("span", { class: "asked", style: `width: ${(100 * symbols) / most}%` })),
    h("span", {}, counted(symbols, "symbol")),
    h("div", {}, twoPartBar("width", lands, other_sources, most)),
    h("span", {}, counted(lands + other_sources, "source")),
  ];
  return [h("div", { class: "sources" }, colors.map(color)), twoPartKey("lands", "other sources")];
}

function deckFunctions({ functions }) {
  const line = ({ function: name, quantity, cards }) => {
    const bar = h("span", { class: "first", style: `width: ${(100 * quantity) / functions[0].quantity}%` });
    const copies = (at) => cards[at].quantity > 1 && `${count(cards[at].quantity)} `;
    const names = cards.map((card) => card.name);
    return [
      h("div", { class: "function" }, h("b", {}, name), h("div", {}, bar), count(quantity)),
      linkedNames(names, copies),
    ];
  };
  return listPanel("What the cards are for", "The sideboard is not counted.", functions.map(line));
}

function deckPairs({ pairs }) {
  const line = ({ name, partners }) => [
    h("b", {}, cardLink(name)),
    " with ",
    linkedNames(partners.map((each) => each.name)),
    disclosure(
      `Why, for ${name}`,
      partners.map(({ why }) => h("small", {}, withSymbols(why))),
    ),
  ];
  return listPanel("Pairs that work together", null, pairs.map(line));
}

function betterCards({ better, format }) {
  const line = ([name, rows]) => [
    h("b", {}, cardLink(name)),
    rows
      .slice(0, BETTER_CARDS_SHOWN)
      .map((row) =>
        h("p", {}, "→ ", cardLink(row.better), h("span", { class: "muted" }, ": ", withSymbols(row.why))),
      ),
    rows.length > BETTER_CARDS_SHOWN &&
      link("search", { q: `${cardTerm("better", name)} f:${format}` }, "More"),
  ];
  const note = `They are in the deck's colours, and legal in ${formatName(format)}.`;
  return listPanel("Strictly better cards", note, [...Map.groupBy(better, (row) => row.name)].map(line));
}

function notUnderstood({ cards }) {
  const line = ({ name, lines_not_understood: lines }) => [
    cardLink(name),
    lines.map((text) => h("small", {}, withSymbols(text))),
  ];
  const unread = eachCardOnce(cards).filter((card) => card.lines_not_understood.length > 0);
  return listPanel("Not understood", "The report may lack what these lines do.", unread.map(line));
}
