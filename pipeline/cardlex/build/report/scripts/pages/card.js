// One card: its lines, coloured by what each part is, with their trees.

async function cardPage() {
  const { named, shapes } = await loadNames();
  const typed = param("name");
  const entry =
    named.find(({ name }) => name === typed) ??
    findNames(named, typed).find(({ key }) => [key, ...key.split(" // ")].includes(fold(typed)));
  if (!entry) {
    return [
      pageHead("No such card"),
      emptyNote(`No card is called “${typed}”. `, link("cards", { name: typed }, "Search for it")),
    ];
  }
  const shard = await loadDetail(`cards/${entry.shard}`);
  const faces = shard.faces.map(readFace).filter((face) => face.cardName === entry.name);
  faces.sort(
    (a, b) => b.isTournament - a.isTournament || a.cardId.localeCompare(b.cardId) || a.faceNo - b.faceNo,
  );
  const linesOf = (face) =>
    shard.lines
      .filter(([faceId]) => faceId === face.faceId)
      .map((row) => readLine(row, shapes))
      .sort((a, b) => a.lineNo - b.lineNo);
  const namesakes = new Set(faces.map((face) => face.cardId)).size;
  return [
    pageHead(
      entry.name,
      [badge(...STATUSES.get(entry.status)), namesakes > 1 && ` ${namesakes} cards have this name.`],
      legend(),
    ),
    h(
      "div",
      { class: "stack" },
      faces.map((face) => facePanel(face, linesOf(face))),
    ),
  ];
}

// These two follow the order of sql/dashboard/details/cards.sql.
function readFace([
  cardName,
  cardId,
  faceId,
  faceNo,
  name,
  cost,
  typeLine,
  size,
  set,
  year,
  isTournament,
  isCustom,
]) {
  return { cardName, cardId, faceId, faceNo, name, cost, typeLine, size, set, year, isTournament, isCustom };
}

function readLine([, lineNo, text, status, kind, isKindInferred, tree, rows, stop], shapes) {
  const nodes = (rows ?? [])
    .toSorted(([a], [b]) => a - b)
    .map(([id, parent, shape, start, end]) => {
      const [label, type, rule] = shapes[shape];
      return { id, parent, label, type, rule, start, end };
    });
  return {
    lineNo,
    text,
    status,
    kind,
    isKindInferred,
    stop,
    nodes,
    root: tree && joinTree(tree, nodes[0], nodes),
  };
}

/** Gives each node its children and plain values from the line's tree, which has no spans of its own. */
function joinTree({ node: _, ...fields }, node, nodes) {
  Object.assign(node, { values: [], children: [], isTarget: fields.target === true });
  for (const [label, field] of Object.entries(fields)) {
    const waiting = nodes.filter((each) => each.parent === node.id && each.label === label);
    const values = [field].flat();
    const plain = values.filter((value) => !value?.node);
    if (plain.length) node.values.push([label, plain]);
    node.children.push(
      ...values.filter((value) => value?.node).map((value, at) => joinTree(value, waiting[at], nodes)),
    );
  }
  return node;
}

function legend() {
  const keys = PARTS.map((part) => h("span", { class: "part", "data-part": part }, part));
  return h("p", { class: "legend" }, keys, h("span", { class: "target" }, "target"));
}

function facePanel(face, lines) {
  const standing = face.isCustom
    ? "custom, outside coverage"
    : face.isTournament
      ? "tournament card"
      : "not a tournament card";
  const facts = [face.typeLine, face.size, [face.set, face.year].join(" ").trim(), standing]
    .filter(Boolean)
    .join(" · ");
  const title = [face.name, " ", h("span", { class: "mana-cost" }, withSymbols(face.cost ?? ""))];
  return panel(title, facts, lines.length ? lines.map(cardLine) : emptyNote("No rules text."));
}

function cardLine(line) {
  if (line.stop) {
    return h(
      "div",
      { class: "line" },
      h("div", {}, badge("✗ failed", "bad"), failedLine(line.text, line.stop, line.kind)),
    );
  }
  const text = h("p", { class: "rules-text parsed" }, colouredText(line.text, line.nodes));
  if (!line.root) return h("div", { class: "line" }, h("div", {}, badge("reminder text"), text));
  const point = (node) => setChildren(text, colouredText(line.text, line.nodes, node));
  const kind = badge(`✓ ${line.isKindInferred ? "likely " : ""}${line.kind ?? "parsed"}`, "good");
  return h("div", { class: "line" }, h("div", { class: "said" }, kind, text), treeView(line.root, point));
}

/** The tree as an outline. Pointing at a node, or reaching it with the arrow keys, marks its words. */
function treeView(root, point) {
  const rows = [];
  const branch = (node) => {
    const label = node.label && h("span", { class: "label" }, `${node.label}: `);
    const values = node.values.map(([field, plain], at) => [
      at > 0 && ", ",
      plain[0] === true ? field : [`${field}: `, h("b", {}, withSymbols(plain.join(" ")))],
    ]);
    const enter = () => point(node);
    const leave = () => point(null);
    const events = { onmouseenter: enter, onfocus: enter, onmouseleave: leave, onblur: leave };
    const row = h(
      "div",
      { class: "node", "data-part": partOf(node), tabindex: rows.length ? -1 : 0, ...events },
      h(
        "span",
        {},
        label,
        h("strong", {}, node.type),
        values.length > 0 && h("span", { class: "values" }, " (", values, ")"),
      ),
      h("span", { class: "rule", title: "The rule that built this node" }, node.rule),
    );
    rows.push(row);
    return h("li", {}, row, node.children.length > 0 && h("ul", {}, node.children.map(branch)));
  };
  const onkeydown = (event) => {
    const next = rows[rows.indexOf(event.target) + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  const tops = root.values.length ? [root] : root.children;
  return h("ul", { class: "tree", "aria-label": "Tree", onkeydown }, tops.map(branch));
}
