// Filters, tables and long lists. Each keeps its state in the address.

function scopeSwitch() {
  const options = [
    ["tournament", "Tournament cards"],
    ["all", "All cards"],
  ];
  return choices("scope", "Which cards to count", options, currentScope());
}

/** Whether the page is about lines that are not understood, rather than lines that do not parse. */
function isAboutMeaning() {
  return param("tier") === "understood";
}

function tierSwitch() {
  const options = [
    ["", "Not parsed"],
    ["understood", "Parsed, but not understood"],
  ];
  return choices("tier", "Which lines to show", options, isAboutMeaning() ? "understood" : "");
}

/** For a status line: the way to what the tournament scope leaves out. */
function moreAmongAll(others) {
  const text = `${count(others)} more among all cards`;
  return others > 0 && [" · ", h("a", { href: hrefWith({ scope: "all" }) }, text)];
}

/** A row of buttons, of which `current` is in force. */
function choices(name, label, options, current) {
  const buttons = options.map(([value, text]) => {
    const id = `${name}-${value}`;
    const onclick = () => value === current || choose({ [name]: value, page: "" }, id);
    return h("button", { id, type: "button", "aria-pressed": String(value === current), onclick }, text);
  });
  return h("div", { class: "choices", role: "group", "aria-label": label }, buttons);
}

function textFilter(name, label, attributes = {}) {
  const input = h("input", { name, type: "search", value: param(name), spellcheck: "false", ...attributes });
  return h("label", {}, label, input);
}

/** `options` are pairs of a value and its text. A value that only the address has is kept, and matches nothing. */
function listFilter(name, label, options, unset = "Any") {
  const typed = param(name);
  const chosen = options.find(([value]) => value.toLowerCase() === typed.toLowerCase())?.[0] ?? typed;
  const all = [["", unset], ...options];
  if (!all.some(([value]) => value === chosen)) all.push([chosen, chosen]);
  const items = all.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h(
    "div",
    { class: `${name}-list` },
    h("label", { for: name }, label),
    h("select", { id: name, name }, items),
  );
}

/**
 * Filters with their results below. `search` gets the filters' values and returns the `status` to announce and
 * the `content` to show.
 */
function filtered(filters, search) {
  const status = h("p", { class: "status", role: "status" });
  const results = h("div", {});
  const update = () => {
    const found = search(Object.fromEntries(new FormData(form)));
    setChildren(status, found.status);
    setChildren(results, found.content);
  };
  // What is typed into one field is one step in the history, until Enter or leaving the field finishes it.
  let unfinished = null;
  const oninput = ({ target }) => {
    setParams({ [target.name]: target.value }, target === unfinished);
    unfinished = target.matches("input") ? target : null;
    update();
  };
  const onchange = () => (unfinished = null);
  const onsubmit = (event) => event.preventDefault();
  const form = h(
    "form",
    { class: "filters", role: "search", autocomplete: "off", oninput, onchange, onsubmit },
    filters,
  );
  update();
  return [form, status, results];
}

/** Adds items to `holder` a batch at a time, and returns the button that asks for the next. */
function inBatches(holder, items, draw, size = 50) {
  let shown = 0;
  const addBatch = (wanted) => {
    const batch = items.slice(shown, shown + wanted).map(draw);
    holder.append(...batch);
    shown += batch.length;
    button.hidden = shown === items.length;
    button.textContent = `Show ${count(Math.min(size, items.length - shown))} more of ${count(items.length - shown)}`;
    return batch[0];
  };
  const onclick = () => {
    addBatch(size).querySelector("a")?.focus();
    keepPlace({ shown });
  };
  const button = h("button", { type: "button", class: "more", onclick });
  addBatch(Math.max(size, place().shown ?? 0));
  return button;
}

function longList(items, draw) {
  const list = h("ul", { class: "entries" });
  return items.length > 0 && [list, inBatches(list, items, draw)];
}

/** The page that the address asks for, from 1. */
function pageNumber() {
  return Math.max(Number.parseInt(param("page")) || 1, 1);
}

function pager(page, pages) {
  const step = (to, text) =>
    to >= 1 && to <= pages ? h("a", { href: hrefWith({ page: to }) }, text) : h("span", {}, text);
  const steps = [
    step(page - 1, "← Previous"),
    `Page ${count(page)} of ${count(pages)}`,
    step(page + 1, "Next →"),
  ];
  return pages > 1 && h("p", { class: "pager" }, steps);
}

function disclosure(title, content) {
  const ontoggle = ({ target }) =>
    target.isConnected && keepPlace({ opened: { ...place().opened, [title]: target.open } });
  return h("details", { open: place().opened?.[title], ontoggle }, h("summary", {}, title), content);
}

/**
 * A column has a `title`, a `cell(row)` and perhaps a `class`; and, to be sortable, the `key` of a row's field.
 * `order` is a key, with "-" before it for descending; without one the table cannot be sorted.
 */
function table(label, columns, rows, order, batchSize = 100) {
  const holder = h("div", {});
  const draw = () => {
    const isKnown = columns.some(({ key }) => key === param("sort").replace(/^-/, ""));
    const sort = order && (isKnown ? param("sort") : order);
    const head = h(
      "thead",
      {},
      h(
        "tr",
        {},
        columns.map((column) => headCell(column, sort, resort)),
      ),
    );
    const body = h("tbody", {});
    const drawRow = (row) =>
      h(
        "tr",
        {},
        columns.map((column) => h("td", { class: column.class }, column.cell(row))),
      );
    const more = inBatches(body, sort ? sorted(rows, sort) : rows, drawRow, batchSize);
    const region = { class: "scroller", role: "region", "aria-label": label, tabindex: 0 };
    setChildren(holder, h("div", region, h("table", {}, head, body)), more);
  };
  const resort = (sort) => {
    const { scrollLeft } = holder.firstChild;
    setParams({ sort });
    draw();
    holder.firstChild.scrollLeft = scrollLeft;
    holder.querySelector("[aria-sort] button").focus();
  };
  if (rows.length) draw();
  return holder;
}

function headCell(column, sort, resort) {
  const attributes = { scope: "col", class: column.class };
  if (!sort || !column.key) return h("th", attributes, column.title);
  const direction = { [column.key]: "ascending", [`-${column.key}`]: "descending" }[sort];
  const isDescendingNext = direction ? direction === "ascending" : column.largestFirst;
  const onclick = () => resort(isDescendingNext ? `-${column.key}` : column.key);
  return h(
    "th",
    { ...attributes, "aria-sort": direction },
    h("button", { type: "button", onclick }, column.title),
  );
}

function sorted(rows, sort) {
  const [key, sign] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
  return rows.toSorted(({ [key]: a }, { [key]: b }) => {
    if (a === null || b === null) return (a === null) - (b === null); // the unknown go last either way
    return sign * (typeof a === "string" ? a.localeCompare(b) : a - b);
  });
}

function countColumn(key, title, extraClass = "") {
  return { key, title, class: `number ${extraClass}`, largestFirst: true, cell: (row) => count(row[key]) };
}

/** A percentage above the fraction that it stands for. */
function shareColumn(key, title, part, whole) {
  const cell = (row) => [
    percent(row[key]),
    h("small", {}, isPresent(row[part]) && `${count(row[part])} of ${count(row[whole])}`),
  ];
  return { key, title, class: "number", cell };
}
