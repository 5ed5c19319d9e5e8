// What the last run changed.

// In the order in which they are listed. A card that newly fails is also lost, reworded or added.
const CHANGES = new Map([
  ["newly_failing", { sign: "✗", tone: "bad" }],
  ["lost", { sign: "▼", tone: "bad", meaning: "no longer parses" }],
  ["meaning_changed", { sign: "≢", tone: "gold", meaning: "same text, another meaning" }],
  ["tree_changed", { sign: "≠", tone: "word", meaning: "same text, another tree" }],
  ["learnt", { sign: "✦", tone: "gold", meaning: "taught a new keyword" }],
  ["gained", { sign: "▲", tone: "good", meaning: "now parses" }],
  ["reworded", { sign: "≈" }],
  ["added", { sign: "+" }],
  ["removed", { sign: "−" }],
]);

function isChange(row, change) {
  return change === "newly_failing" ? row.is_newly_failing : row.change === change;
}

function changeCounts() {
  const total = (rows) => rows.reduce((sum, row) => sum + row.cards, 0);
  return [...CHANGES.keys()].map((change) => [
    change,
    total(summary.changes.filter((row) => isCounted(row) && isChange(row, change))),
  ]);
}

function changeBadge(change, cards) {
  const { sign, tone } = CHANGES.get(change);
  return badge([sign, cards && count(cards), change.replace("_", " ")].filter(Boolean).join(" "), tone);
}

async function changesPage() {
  const before = summary.runs.at(-2);
  if (!before)
    return [pageHead("Changes"), emptyNote("This is the first run, so there is nothing to compare it with.")];
  const step = (noun, from, to) => (from === to ? `${noun} ${to} unchanged` : `${noun} ${from} → ${to}`);
  const note = [
    `From run ${before.run_id} to run ${lastRun.run_id}: `,
    step("data", before.data_version ?? "unversioned", lastRun.data_version ?? "unversioned"),
    ", ",
    step("grammar", before.grammar_hash.slice(0, 8), lastRun.grammar_hash.slice(0, 8)),
    ".",
  ];
  const order = [...CHANGES.keys()];
  const changes = (await loadDetail("changes")).toSorted(
    (a, b) => b.is_newly_failing - a.is_newly_failing || order.indexOf(a.change) - order.indexOf(b.change),
  );
  if (!changes.length) return [pageHead("Changes", note), emptyNote("No card changed.")];

  const change = CHANGES.has(param("change")) ? param("change") : "";
  const options = [
    ["", `All ${count(changes.filter(isCounted).length)}`],
    ...changeCounts().map(([each, cards]) => [each, `${capitalised(each)} ${count(cards)}`]),
  ];
  const search = ({ name }) => {
    const hasName = containing(name, foldName);
    const matching = changes.filter((row) => (!change || isChange(row, change)) && hasName(row.card_name));
    const found = matching.filter(isCounted);
    const status = [counted(found.length, "change"), moreAmongAll(matching.length - found.length)];
    return { status, content: longList(found, changedCard) };
  };
  return [
    pageHead("Changes", note, scopeSwitch()),
    choices("change", "Which change to show", options, change),
    filtered([textFilter("name", "Name")], search),
  ];
}

function changedCard(row) {
  const { card_name, change, status_before, status_after } = row;
  const name = h("h2", {}, change === "removed" ? card_name : cardLink(card_name));
  const statuses = [...new Set([status_before, status_after])].filter(Boolean);
  const marks = statuses.map((status, at) => [at > 0 && " → ", statusBadge(status)]);
  const facts = [
    h("small", {}, changeBadge(change), " ", CHANGES.get(change).meaning),
    h("small", { class: "statuses" }, marks),
    !row.is_tournament && h("small", {}, "not tournament"),
  ];
  const lines = (row.lines ?? []).map(changedLine);
  return h("li", {}, h("div", { class: "facts" }, name, facts), h("div", {}, changedText(row), lines));
}

/** The whole text, where that is what changed. An added card's failed lines follow, so are not repeated. */
function changedText({ change, text_before, text_after, lines }) {
  const paragraph = (content) => h("p", { class: "rules-text" }, content);
  if (change === "reworded") return paragraph(wordDifference(text_before, text_after));
  if (change === "removed") return paragraph(withSymbols(text_before));
  const others = text_after.split("\n").filter((text) => !lines?.some((line) => line.text === text));
  return others.length > 0 && paragraph(withSymbols(others.join("\n")));
}

function changedLine(line) {
  const { text, stop, before, after } = line;
  if (stop) return failedLine(text, stop);
  const paragraph = h("p", { class: "rules-text" }, withSymbols(text));
  if (line.meaning_problem) return [paragraph, problemOf(line)];
  if (line.was_understood === false)
    return [paragraph, h("p", { class: "why" }, badge("now understood", "good"))];
  return [paragraph, before && after && treeDifference(before, after)];
}
