// Building elements and wording figures. The files of this folder are joined into one script, whose names the
// scripts of `cardlex serve` share. Each only declares things, and `start` in router.js sets the page going.

/** An element. Strings among the children become text, which is why no card text can turn into markup. */
function h(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (isPresent(child)) element.append(child);
  return element;
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}

function setChildren(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

function panel(title, note, ...content) {
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, title),
    note && h("p", { class: "muted" }, note),
    content,
  );
}

function pageHead(title, note, control) {
  const words = h("div", {}, h("h1", { tabindex: -1 }, title), note && h("p", { class: "muted" }, note));
  return h("div", { class: "page-head" }, words, control);
}

function badge(text, tone = "") {
  return h("span", { class: `badge ${tone}` }, text);
}

const STATUSES = new Map([
  ["covered", ["✓ covered", "good"]],
  ["failing", ["✗ failing", "bad"]],
  ["custom", ["custom"]],
  ["blank", ["no rules text"]],
]);

function statusBadge(status) {
  return badge(...STATUSES.get(status));
}

function problemNote(error) {
  return h("p", { class: "notice", role: "alert" }, error.message);
}

function emptyNote(...content) {
  return h("p", { class: "empty" }, content);
}

const NUMBERS = new Intl.NumberFormat("en-US");

function count(number) {
  return NUMBERS.format(number);
}

function counted(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** The views have already cut the figure to two decimals, so this never rounds up. */
function percent(value) {
  return value === null ? "–" : `${value.toFixed(2)}%`;
}

function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");
}

const FORMAT_NAMES = new Map([
  ["duel", "Duel Commander"],
  ["future", "Future Standard"],
  ["oldschool", "Old School"],
  ["paupercommander", "Pauper Commander"],
  ["penny", "Penny Dreadful"],
  ["predh", "PreDH"],
  ["standardbrawl", "Standard Brawl"],
]);

function formatName(format) {
  return FORMAT_NAMES.get(format) ?? capitalised(format);
}

/** Text as it is searched: without case, accents or curly quotes. */
function fold(text) {
  const plain = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.replaceAll("æ", "ae").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[−—–]/g, "-");
}

/** A name as the commands compare it: see `fold_name` in sql/macros/. Faces stay apart by one slash. */
function foldName(name) {
  return fold(name)
    .replace(/[\s,.:;!?'"®-]+/g, "")
    .replaceAll("//", "/");
}

/** A test for whether a text contains what was typed, once both are folded. */
function containing(typed, folding = fold) {
  const wanted = folding(typed.trim());
  return (text) => !wanted || folding(text).includes(wanted);
}
