// Every card with a line that does not parse, or with one that is not understood, under filters that all apply at once.

async function failuresPage() {
  const detail = await loadDetail(isAboutMeaning() ? "meaning_problems" : "failures");
  const cards = detail.cards ?? [];
  const namesOf = (rows, key, wording) =>
    [...new Set(rows.map((row) => row[key]))].filter(Boolean).map((name) => [name, wording(name)]);
  const failingSets = new Set(cards.filter(isCounted).flatMap((card) => card.sets));
  const filters = [
    textFilter("name", "Name"),
    textFilter("text", "Text"),
    listFilter(
      "set",
      "Set",
      (detail.sets ?? [])
        .filter(([code]) => failingSets.has(code))
        .map(([code, name]) => [code, `${name} (${code})`]),
    ),
    listFilter("format", "Format", namesOf(summary.formats, "format", formatName)),
    listFilter("kind", "Kind", namesOf(summary.kinds, "kind", capitalised)),
    !isAboutMeaning() && listFilter("failure", "Cause", [...CAUSES]),
    listFilter(
      "sort",
      "Order",
      [
        ["card_name", "Name"],
        ["-year", "Newest"],
      ],
      "Most played",
    ),
  ];
  const note = isAboutMeaning()
    ? "Each line that parses but is not understood, with the reason."
    : "Each failed line, with ▸ where the parse stopped and what the grammar could have read there.";
  const [chip, narrowing] = isAboutMeaning()
    ? [removableFilter("problem", "Problem"), { problem: param("problem") }]
    : [removableFilter("gap", "Gap", { failure: "" }), { gap: param("gap") }];
  return [
    pageHead("Failing cards", note, scopeSwitch()),
    h("div", { class: "badges" }, tierSwitch(), chip, removableFilter("year", "First printed")),
    filtered(filters, (wanted) => searchFailures(cards, { ...wanted, ...narrowing, year: param("year") })),
  ];
}

/** A filter that a link brought along, and that has no field of its own. `others` came with it, and go with it. */
function removableFilter(name, label, others = {}) {
  const attributes = {
    type: "button",
    class: "chip",
    title: "Remove this filter",
    onclick: () => choose({ [name]: "", ...others }),
  };
  return param(name) !== "" && h("button", attributes, `${label}: `, h("code", {}, param(name)), " ✕");
}

function searchFailures(cards, { name, text, set, format, kind, failure, gap, problem, year, sort }) {
  const [hasName, hasText] = [containing(name, foldName), containing(text)];
  const isWantedCard = (card) =>
    (!set || card.sets.includes(set)) &&
    (!format || card.formats.includes(format)) &&
    (!year || String(card.year) === year) &&
    hasName(card.card_name);
  const isWantedLine = (line) =>
    (!kind || line.kind === kind) &&
    (!failure || line.failure === failure) &&
    (!gap || line.gap === gap) &&
    (!problem || line.meaning_problem === problem) &&
    hasText(line.text);
  const matching = cards
    .filter(isWantedCard)
    .map((card) => ({ ...card, lines: card.lines.filter(isWantedLine), failedLines: card.lines.length }))
    .filter((card) => card.lines.length);
  const found = matching.filter(isCounted);

  const lines = found.reduce((sum, card) => sum + card.lines.length, 0);
  const status = [
    `${counted(found.length, "card")}, ${isAboutMeaning() ? `${counted(lines, "line")} not understood` : counted(lines, "failed line")}`,
    moreAmongAll(matching.length - found.length),
  ];
  const nothing = cards.length
    ? ["No failing card matches. ", link("failures", { tier: param("tier") }, "Clear the filters")]
    : isAboutMeaning()
      ? "Every line that parses is understood."
      : "Every line parses.";
  return { status, content: longList(sort ? sorted(found, sort) : found, failingCard) || emptyNote(nothing) };
}

function failingCard(card) {
  const hidden = card.failedLines - card.lines.length;
  const facts = [
    card.first_set_code,
    card.year,
    !card.is_tournament && "not tournament",
    hidden && counted(hidden, "other such line"),
  ];
  return h(
    "li",
    {},
    h("div", {}, h("h2", {}, cardLink(card.card_name)), h("small", {}, facts.filter(Boolean).join(" · "))),
    h(
      "div",
      {},
      card.lines.map((line) =>
        line.meaning_problem
          ? [h("p", { class: "rules-text" }, withSymbols(line.text)), problemOf(line)]
          : failedLine(line.text, line, line.kind),
      ),
    ),
  );
}
