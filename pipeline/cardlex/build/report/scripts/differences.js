// What differs between two texts, or between two trees.

const ROWS_AROUND_A_DIFFERENCE = 2;

/** Both lists as one, each item in a pair with its tag: "del" if it went, "ins" if it came, or else "span". */
function aligned(old, now, keyOf) {
  const [oldKeys, newKeys] = [old.map(keyOf), now.map(keyOf)];
  const isSame = (i, j) => i < old.length && j < now.length && oldKeys[i] === newKeys[j];
  // shared[i][j] is the length of the longest common subsequence of old[i:] and now[j:].
  const shared = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
  for (let i = old.length - 1; i >= 0; i -= 1) {
    for (let j = now.length - 1; j >= 0; j -= 1) {
      shared[i][j] = isSame(i, j) ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  const items = [];
  for (let i = 0, j = 0; i < old.length || j < now.length;) {
    if (isSame(i, j)) {
      items.push(["span", now[j++]]);
      i += 1;
    } else if (j === now.length || (i < old.length && shared[i + 1][j] >= shared[i][j + 1])) {
      items.push(["del", old[i++]]);
    } else {
      items.push(["ins", now[j++]]);
    }
  }
  return items;
}

/** The new text, with the words that went struck out and those that came underlined. */
function wordDifference(before, after) {
  const split = (text) => text.match(/\n|[^\S\n]*(?:\{[^{}]*\}|[\p{L}\p{N}']+|\S)/gu) ?? [];
  const words = aligned(split(before), split(after), (word) => word.trim());
  if (words.every(([tag]) => tag === "span"))
    return [withSymbols(after), h("small", {}, "Only the spacing differs.")];
  return runs(0, words.length, (at) => words[at][0]).map(({ value: tag, from, to }) => {
    const stretch = words.slice(from, to).map(([, word]) => word);
    return h(tag, {}, withSymbols(stretch.join("")));
  });
}

/** A row for each node and for each plain value of a tree. */
function outline(value, label = "", depth = 0) {
  if (Array.isArray(value)) return value.flatMap((each) => outline(each, label, depth));
  const lead = label && `${label}: `;
  if (value === null || typeof value !== "object") return [{ depth, text: lead + value }];
  const { node = "", ...fields } = value;
  const below = Object.entries(fields).flatMap(([name, field]) => outline(field, name, depth + 1));
  return [{ depth, text: lead + node }, ...below];
}

/** The rows of the outline that differ, with a few around them. */
function treeDifference(before, after) {
  const rowsBy = (keyOf) => aligned(outline(before), outline(after), keyOf);
  // Depth is ignored where possible, or wrapping a branch in a new node would mark all of the branch.
  let rows = rowsBy((row) => row.text);
  if (rows.every(([tag]) => tag === "span")) rows = rowsBy((row) => `${row.depth} ${row.text}`);
  const isShown = (at) =>
    rows
      .slice(Math.max(at - ROWS_AROUND_A_DIFFERENCE, 0), at + ROWS_AROUND_A_DIFFERENCE + 1)
      .some(([tag]) => tag !== "span");
  const draw = ([tag, { depth, text }]) => h(tag, { style: `--depth: ${depth}` }, text);
  const stretches = runs(0, rows.length, isShown).map(({ value, from, to }) =>
    value ? rows.slice(from, to).map(draw) : draw(["span", { depth: 0, text: "…" }]),
  );
  return h("div", { class: "tree difference" }, stretches);
}
