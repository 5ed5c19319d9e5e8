// A line of rules text: where its parse stopped, or what each of its parts is.
// Offsets count code points, as Python does, so text is cut as an array of those.

const CAUSES = new Map([
  ["unknown_word", "unknown word"],
  ["unknown_construction", "unknown construction"],
  ["limit", "over a limit"],
]);
const EXPECTED_AT_FIRST = 10;

function causeBadge(failure) {
  return badge(CAUSES.get(failure) ?? failure, failure === "unknown_word" ? "word" : "");
}

function gapLink({ gap, failure }) {
  return link("failures", { gap, failure }, h("code", {}, gap));
}

function problemLink({ meaning_problem }) {
  return link("failures", { tier: "understood", problem: meaning_problem }, meaning_problem);
}

function problemExample({ card_name, text }) {
  return [cardLink(card_name), " ", withSymbols(text.replace(/^((?:\S+\s){20})\S.*$/s, "$1…"))];
}

/** Why a line that parses is not understood. */
function problemOf(line) {
  return h("p", { class: "why" }, badge("not understood", "gold"), problemLink(line));
}

function stoppedText(text, offset, word) {
  const characters = [...text];
  const after = offset + [...word].length;
  const piece = (from, to) => withSymbols(characters.slice(from, to).join(""));
  const stop = h("mark", { class: "stop", title: "The parse stopped here" }, piece(offset, after));
  return [piece(0, offset), stop, h("span", { class: "unread" }, piece(after))];
}

/** An example of a gap, cut down to the words around the stop. */
function gapExample({ card_name, text, stop_offset, stop_word }) {
  const characters = [...text];
  const before = characters
    .slice(0, stop_offset)
    .join("")
    .replace(/^.* ((?:\S+ ){7}\S*)$/s, "…\u00a0$1");
  const after = characters
    .slice(stop_offset)
    .join("")
    .replace(/^((?:\S+ ){4}\S+) .*$/s, "$1\u00a0…");
  return [cardLink(card_name), " ", stoppedText(before + after, [...before].length, stop_word)];
}

function failedLine(text, stop, kind) {
  return [
    h("p", { class: "rules-text" }, stoppedText(text, stop.stop_offset, stop.stop_word)),
    h(
      "p",
      { class: "why" },
      causeBadge(stop.failure),
      gapLink(stop),
      kind && h("span", {}, `likely ${kind}`),
      expectation(stop.expected),
    ),
  ];
}

function expectation(expected) {
  if (!expected.length) return null;
  const codes = (names) => names.map((name) => [h("code", {}, name), " "]);
  const rest = expected.slice(EXPECTED_AT_FIRST);
  const onclick = ({ target }) => {
    const more = h("span", { tabindex: -1 }, codes(rest));
    target.replaceWith(more);
    more.focus();
  };
  const button =
    rest.length > 0 && h("button", { type: "button", class: "plain", onclick }, `and ${rest.length} more`);
  return h("span", { class: "expected" }, "expected ", codes(expected.slice(0, EXPECTED_AT_FIRST)), button);
}

/** The text with some stretches marked. Each has a `start` and an `end`. */
function markedText(text, spans) {
  const characters = [...text];
  const isMarked = (at) => spans.some(({ start, end }) => start <= at && at < end);
  return runs(0, characters.length, isMarked).map(({ value, from, to }) =>
    h(value ? "mark" : "span", {}, withSymbols(characters.slice(from, to).join(""))),
  );
}

const PARTS = ["keyword", "cost", "trigger", "condition", "effect"];
const PART_OF_LABEL = new Map([
  ["cost", "cost"],
  ["event", "trigger"],
  ["condition", "condition"],
  ["unless", "condition"],
  ["restriction", "condition"],
  ["effect", "effect"],
]);

function partOf(node) {
  return node.type === "keyword" && node.label === "ability" ? "keyword" : PART_OF_LABEL.get(node.label);
}

/** The line with its parts marked. `nodes` has parents first, so the innermost part wins. */
function colouredText(text, nodes, focus) {
  const characters = [...text];
  const parts = characters.map(() => "");
  const targets = characters.map(() => false);
  for (const node of nodes) {
    if (partOf(node)) parts.fill(partOf(node), node.start, node.end);
    if (node.isTarget) targets.fill(true, node.start, node.end);
  }
  let depth = 0;
  characters.forEach((character, at) => {
    if (character === "(") depth += 1;
    if (depth) [parts[at], targets[at]] = ["reminder", false];
    if (character === ")" && depth) depth -= 1;
  });

  const isFocused = (at) => Boolean(focus) && focus.start <= at && at < focus.end;
  const words = (from, to) =>
    runs(from, to, (at) => `${targets[at] ? "target" : ""} ${isFocused(at) ? "focused" : ""}`).map((run) =>
      h(
        "span",
        { class: run.value.trim() || null },
        withSymbols(characters.slice(run.from, run.to).join("")),
      ),
    );
  return runs(0, characters.length, (at) => parts[at]).map(({ value: part, from, to }) => {
    const hasWords = /[\p{L}\p{N}]/u.test(characters.slice(from, to).join(""));
    if (!part || !hasWords) return words(from, to);
    if (part === "reminder") return h("span", { class: "reminder" }, words(from, to));
    // The label and the words beneath it are one box, so that no other label can run into it.
    const space = characters.indexOf(" ", from + part.length - 1);
    const end = space < 0 ? to : Math.min(space, to);
    const labelled = h("span", { class: "labelled", "data-label": part }, words(from, end));
    return h("span", { class: "part", "data-part": part }, labelled, words(end, to));
  });
}

/** The stretches of positions over which `valueAt` stays the same. */
function runs(from, to, valueAt) {
  const found = [];
  for (let at = from; at < to; at += 1) {
    const value = valueAt(at);
    if (found.at(-1)?.value === value) found.at(-1).to += 1;
    else found.push({ value, from: at, to: at + 1 });
  }
  return found;
}
