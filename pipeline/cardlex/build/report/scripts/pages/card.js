// One card: its lines, coloured by what each part is, with their trees.

/** Each is given the card's name, and returns panels to stand above its lines. `cardlex serve` adds to them. */
const CARD_SECTIONS = [];

async function cardPage() {
  const named = await loadNames();
  const typed = param("name");
  const entry =
    named.find(({ name }) => name === typed) ??
    findNames(named, typed).find(({ key }) => [key, ...key.split("/")].includes(foldName(typed)));
  const sections = await Promise.all(CARD_SECTIONS.map((section) => section(entry?.name ?? typed)));
  if (!entry) {
    return [
      pageHead("No such card"),
      emptyNote(`No card is called “${typed}”. `, link("cards", { name: typed }, "Search for it")),
    ];
  }
  const shard = await loadShard(entry.shard);
  const faces = shard.faces.filter((face) => face.cardName === entry.name);
  faces.sort(
    (a, b) => b.isTournament - a.isTournament || a.cardId.localeCompare(b.cardId) || a.faceNo - b.faceNo,
  );
  const uses = param("rule") ? await ruleUses(param("rule")) : [];
  const marked = new Set(uses.filter((use) => use.shard === entry.shard).map((use) => use.place));
  const linesOf = (face) =>
    shard.lines.filter((line) => line.face === face).map((line) => cardLine(line, marked.has(line.place)));
  const namesakes = new Set(faces.map((face) => face.cardId)).size;
  const note = [statusBadge(entry.status), namesakes > 1 && ` ${namesakes} cards have this name.`];
  const panels = faces.map((face) => facePanel(face, linesOf(face)));
  return [
    pageHead(entry.name, note),
    sections,
    h("div", { class: "page-head" }, h("h2", { class: "large" }, "How it is read"), legend()),
    h("div", { class: "stack" }, panels),
  ];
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
  return panel(title, facts, lines.length ? lines : emptyNote("No rules text."));
}

/** `usesRule` is whether its parse went through the rule that the address names. */
function cardLine(line, usesRule) {
  if (line.stop) {
    return h(
      "div",
      { class: "line" },
      h("div", {}, badge("✗ failed", "bad"), failedLine(line.text, line.stop, line.kind)),
    );
  }
  const built = line.nodes.find((node) => node.rule === param("rule"));
  const text = h("p", { class: "rules-text parsed" }, colouredText(line.text, line.nodes, built));
  if (!line.root) return h("div", { class: "line" }, h("div", {}, badge("reminder text"), text));
  const point = (node) => setChildren(text, colouredText(line.text, line.nodes, node ?? built));
  const badges = [
    badge(`✓ ${line.isKindInferred ? "likely " : ""}${line.kind ?? "parsed"}`, "good"),
    !line.problem && badge("✓ understood", "good"),
    usesRule && link("rule", { name: param("rule") }, badge(`uses ${param("rule")}`, "word")),
  ];
  const said = h(
    "div",
    { class: "said" },
    h("p", { class: "badges" }, badges),
    text,
    line.problem && problemOf({ meaning_problem: line.problem }),
  );
  return h("div", { class: "line" }, said, treeView(line.root, point));
}

/** The tree as an outline. Pointing at a node, or reaching it with the arrow keys, marks its words. */
function treeView(root, point) {
  const rows = [];
  const toRule = { class: "rule", title: "The rule that built this node", tabindex: -1 };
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
      {
        class: node.rule === param("rule") ? "node chosen" : "node",
        "data-part": partOf(node),
        tabindex: rows.length ? -1 : 0,
        ...events,
      },
      h(
        "span",
        {},
        label,
        h("strong", {}, node.type),
        values.length > 0 && h("span", { class: "values" }, " (", values, ")"),
      ),
      node.rule && h("a", { ...toRule, href: href("rule", { name: node.rule }) }, node.rule),
    );
    rows.push(row);
    return h("li", {}, row, node.children.length > 0 && h("ul", {}, node.children.map(branch)));
  };
  const onkeydown = (event) => {
    if (event.key === "Enter") event.target.querySelector(".rule")?.click();
    const next = rows[rows.indexOf(event.target) + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  const tops = root.values.length ? [root] : root.children;
  return h("ul", { class: "tree", "aria-label": "Tree", onkeydown }, tops.map(branch));
}
