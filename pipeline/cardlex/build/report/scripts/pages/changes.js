// What the last run changed.

const CHANGES = new Map([
  ["lost", { sign: "▼", tone: "bad", meaning: "no longer parses" }],
  ["tree_changed", { sign: "≠", tone: "word", meaning: "same text, another tree" }],
  ["gained", { sign: "▲", tone: "good", meaning: "now parses" }],
  ["reworded", { sign: "≈" }],
  ["added", { sign: "+" }],
  ["removed", { sign: "−" }],
]);

function changeCounts() {
  return [...CHANGES.keys()].map((change) => [
    change,
    summary.changes.find((row) => row.change === change)?.cards ?? 0,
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
    (a, b) => order.indexOf(a.change) - order.indexOf(b.change),
  );
  if (!changes.length) return [pageHead("Changes", note), emptyNote("No card changed.")];

  const options = changeCounts().map(([change, cards]) => [change, `${capitalised(change)} ${count(cards)}`]);
  const search = ({ name }) => {
    const hasName = containing(name);
    const change = CHANGES.has(param("change")) && param("change");
    const found = changes.filter((row) => (!change || row.change === change) && hasName(row.card_name));
    return { status: counted(found.length, "change"), content: longList(found, changedCard) };
  };
  return [
    pageHead("Changes", note),
    choices("change", "Which change to show", [["", `All ${count(changes.length)}`], ...options]),
    filtered([textFilter("name", "Name")], search),
  ];
}

function changedCard({ card_name, change, before, after }) {
  const text = change === "reworded" ? wordDifference(before, after) : withSymbols(after ?? before);
  const name = h("h2", {}, change === "removed" ? card_name : cardLink(card_name));
  const what = h("small", {}, changeBadge(change), " ", CHANGES.get(change).meaning);
  return h("li", {}, h("div", {}, name, what), h("p", { class: "rules-text" }, text));
}

/** The new text, with the words that went struck out and those that came underlined. */
function wordDifference(before, after) {
  const [old, now] = [before, after].map(
    (text) => text.match(/\n|[^\S\n]*(?:\{[^{}]*\}|[\p{L}\p{N}']+|\S)/gu) ?? [],
  );
  const isSame = (i, j) => i < old.length && j < now.length && old[i].trim() === now[j].trim();
  // shared[i][j] is the length of the longest common subsequence of old[i:] and now[j:].
  const shared = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i -= 1) {
    for (let j = now.length - 1; j >= 0; j -= 1) {
      shared[i][j] = isSame(i, j) ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  const words = [];
  for (let i = 0, j = 0; i < old.length || j < now.length;) {
    if (isSame(i, j)) {
      words.push(["span", now[j++]]);
      i += 1;
    } else if (j === now.length || (i < old.length && shared[i + 1][j] >= shared[i][j + 1])) {
      words.push(["del", old[i++]]);
    } else {
      words.push(["ins", now[j++]]);
    }
  }
  if (words.every(([tag]) => tag === "span"))
    return [withSymbols(after), h("small", {}, "Only the spacing differs.")];
  return runs(0, words.length, (at) => words[at][0]).map(({ value: tag, from, to }) =>
    h(
      tag,
      {},
      withSymbols(
        words
          .slice(from, to)
          .map(([, word]) => word)
          .join(""),
      ),
    ),
  );
}
