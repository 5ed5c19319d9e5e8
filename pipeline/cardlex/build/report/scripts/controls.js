// Filters, tables and long lists. Each keeps its state in the address.

function scopeSwitch() {
  return choices("scope", "Which cards to count", [
    ["", "All cards"],
    ["tournament", "Tournament cards"],
  ]);
}

/** A row of buttons, one of which is in force. */
function choices(name, label, options) {
  const current = options.some(([value]) => value === param(name)) ? param(name) : "";
  const buttons = options.map(([value, text]) => {
    const id = `${name}-${value}`;
    const onclick = () => choose({ [name]: value }, id);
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
  return h("div", {}, h("label", { for: name }, label), h("select", { id: name, name }, items));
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
  const oninput = (event) => {
    setParams({ [event.target.name]: event.target.value });
    update();
  };
  const onsubmit = (event) => event.preventDefault();
  const form = h(
    "form",
    { class: "filters", role: "search", autocomplete: "off", oninput, onsubmit },
    filters,
  );
  update();
  return [form, status, results];
}

/** Adds items to `holder` a batch at a time, and returns the button that asks for the next. */
function inBatches(holder, items, draw, size = 50) {
  let shown = 0;
  const addBatch = () => {
    const batch = items.slice(shown, shown + size).map(draw);
    holder.append(...batch);
    shown += batch.length;
    button.hidden = shown === items.length;
    button.textContent = `Show ${count(Math.min(size, items.length - shown))} more of ${count(items.length - shown)}`;
    return batch[0];
  };
  const onclick = () => addBatch().querySelector("a")?.focus();
  const button = h("button", { type: "button", class: "more", onclick });
  addBatch();
  return button;
}

function longList(items, draw) {
  const list = h("ul", { class: "entries" });
  return items.length > 0 && [list, inBatches(list, items, draw)];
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
  const cell = (row) => [percent(row[key]), h("small", {}, `${count(row[part])} of ${count(row[whole])}`)];
  return { key, title, class: "number", cell };
}
