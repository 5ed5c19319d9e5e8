// What a card's page gains from the database. The dashboard draws the rest: its lines and their trees.

const LEGALITIES = new Map([
  ["Legal", "good"],
  ["Restricted", "gold"],
  ["Banned", "bad"],
]);

/** Each is given one card of cards.py's `card_page`, and returns what stands beside it, or nothing. */
const CARD_FACTS = [legalities, functions, references, implied, printedIn, rulings, elsewhere];

async function cardFacts(name) {
  const { cards } = await ask("card", { name });
  return cards.map((card) => {
    const facts = h(
      "section",
      { class: "panel" },
      CARD_FACTS.map((fact) => fact(card)),
    );
    return [h("div", { class: "card-facts" }, drawnCard(card), facts, cardImage(card)), relatedCards(card)];
  });
}

function legalities(card) {
  const group = ([status, tone]) => {
    const formats = (card.legalities ?? []).filter((each) => each.status === status);
    const badges = formats.map(({ format }) => badge(formatName(format), tone));
    return formats.length > 0 && [h("h3", {}, `${status} in`), h("p", { class: "badges" }, badges)];
  };
  return card.legalities
    ? [...LEGALITIES].map(group)
    : h("p", { class: "muted" }, "It is legal in no format.");
}

function functions(card) {
  const search = (name) =>
    h("a", { class: "badge word", href: href("search", { q: `function:${name}` }) }, name);
  return (
    card.functions && [h("h3", {}, "What it is for"), h("p", { class: "badges" }, card.functions.map(search))]
  );
}

function implied(card) {
  const step = ({ text }) => h("li", {}, withSymbols(text));
  const groups = [...Map.groupBy(card.implied, (each) => each.via)].map(([via, own]) => [
    h("small", {}, capitalised(via)),
    h("ul", {}, own.map(step)),
  ]);
  return groups.length > 0 && h("div", { class: "implied" }, h("h3", {}, "What its keywords imply"), groups);
}

const RELATED = new Map([
  ["same", "The same card"],
  ["better", "Strictly better"],
  ["like", "Most alike"],
]);

/** It fills in once the server has answered, so that the rest of the page need not wait. */
function relatedCards({ card_id, name }) {
  const holder = h("section", { class: "panel related" }, h("p", { class: "muted" }, "Comparing…"));
  const item = (other) =>
    h("li", {}, cardLink(other.name), other.why && h("small", {}, withSymbols(other.why)));
  const column = (term, cards) =>
    h(
      "div",
      {},
      h("h3", {}, link("search", { q: cardTerm(term, name) }, RELATED.get(term))),
      cards.length ? h("ul", {}, cards.map(item)) : h("p", { class: "muted" }, "None."),
    );
  ask("related", { card: card_id })
    .then((found) => [...RELATED.keys()].map((term) => column(term, found[term])), problemNote)
    .then((content) => setChildren(holder, content));
  return holder;
}

/** A name is found without its punctuation, so any quotation marks in it can go. */
function cardTerm(term, name) {
  return `${term}:"${name.replaceAll('"', "")}"`;
}

/** What each "it" or "that card" stands for, under the opening words of its line. */
function references({ mentions }) {
  if (!mentions) return null;
  const mention = ({ words, stands_for }) =>
    h("li", {}, h("b", {}, withSymbols(words)), " → ", withSymbols(stands_for));
  const lines = [...Map.groupBy(mentions, (each) => each.line_id).values()].map((own) => [
    h("small", {}, withSymbols(own[0].line.replace(/^((?:\S+ ){7})\S.*$/s, "$1…"))),
    h("ul", {}, own.map(mention)),
  ]);
  return h("div", { class: "references" }, h("h3", {}, "What its words refer to"), lines);
}

function printedIn({ sets }) {
  const set = ({ code, name, year }) =>
    h(
      "li",
      {},
      link("search", { q: `e:"${code}"` }, name ?? code),
      year && h("span", { class: "muted" }, ` ${year}`),
    );
  return sets && disclosure(`Printed in ${counted(sets.length, "set")}`, h("ul", {}, sets.map(set)));
}

function rulings(card) {
  const ruling = ({ date, text }) => h("li", {}, withSymbols(text), h("small", {}, date));
  return (
    card.rulings &&
    disclosure(
      counted(card.rulings.length, "ruling"),
      h("ul", { class: "rulings" }, card.rulings.map(ruling)),
    )
  );
}

function elsewhere(card) {
  if (card.is_custom) return null;
  const search = new URLSearchParams({ q: `!"${card.name.replaceAll('"', "")}"` });
  const onchange = ({ target }) => {
    localStorage.setItem("images", target.checked ? "on" : "off");
    show().then(() => document.querySelector(".images input")?.focus());
  };
  const images = h("input", { type: "checkbox", checked: areImagesOn(), onchange });
  return h(
    "p",
    { class: "elsewhere" },
    h("a", { href: `https://scryfall.com/search?${search}`, rel: "noreferrer" }, "Open on Scryfall"),
    card.scryfall_id && h("label", { class: "images" }, images, "Load images from Scryfall"),
  );
}

function areImagesOn() {
  return localStorage.getItem("images") === "on";
}

/** The only thing that a page asks of another host, and only once the reader has turned it on. */
function cardImage({ name, is_custom, scryfall_id: id }) {
  if (!id || is_custom || !areImagesOn()) return null;
  const src = `https://cards.scryfall.io/normal/front/${[id[0], id[1], id].map(encodeURIComponent).join("/")}.jpg`;
  const onerror = ({ target }) =>
    target.replaceWith(h("p", { class: "muted" }, "Scryfall's image did not load."));
  return h("img", { src, alt: `${name}, as printed`, width: 488, height: 680, onerror });
}
