// How often each rule of the grammar is used, and the lines that use one.

const RULE_LINES_PER_PAGE = 30;

async function rulesPage() {
  const uses = currentScope() === "all" ? "lines" : "tournament_lines";
  const rules = (await loadDetail("rules")).map((rule) => ({ ...rule, uses: rule[uses] }));
  const most = Math.log1p(Math.max(1, ...rules.map((rule) => rule.uses)));
  const isUnused = (rule) => !rule.uses && !rule.is_tokeniser_list;
  const bar = ({ uses }) =>
    uses > 0 && h("span", { class: "bar use", style: `width: ${(100 * Math.log1p(uses)) / most}%` });
  const example = (rule) => {
    if (rule.is_tokeniser_list) return badge("read by the tokeniser");
    return isUnused(rule) ? badge("unused", "gold") : cardLink(rule.example_card, { rule: rule.rule });
  };
  const columns = [
    {
      key: "rule",
      title: "Rule",
      cell: (rule) => [
        link("rule", { name: rule.rule }, h("code", {}, rule.rule)),
        h("small", {}, `${rule.file}:${rule.line_no}`),
      ],
    },
    countColumn("alternatives", "Alternatives", "wide-only"),
    countColumn("uses", "Lines"),
    { title: "On a log scale", class: "track wide-only", cell: bar },
    { title: "Example", cell: example },
  ];
  const search = ({ name, most }) => {
    const hasName = containing(name);
    const isRare = (rule) => rule.uses <= Number(most) && !rule.is_tokeniser_list;
    const found = rules.filter((rule) => hasName(`${rule.rule} ${rule.file}`) && (!most || isRare(rule)));
    const unused = found.filter(isUnused).length;
    const status = `${count(found.length)} of ${counted(rules.length, "rule")}, ${count(unused)} unused`;
    return { status, content: table("Rules", columns, found, "-uses") };
  };
  const rarities = [
    ["0", "no line"],
    ["1", "at most 1 line"],
    ["5", "at most 5 lines"],
  ];
  return [
    pageHead(
      "Rules",
      "How many parsed lines go through each rule or word list of the grammar.",
      scopeSwitch(),
    ),
    filtered([textFilter("name", "Rule or file"), listFilter("most", "Used by", rarities)], search),
  ];
}

async function findRule(name) {
  return (await loadDetail("rules")).find(({ rule }) => rule === name);
}

/** Where the lines that use a rule are: each one's `place` among all lines, and its `shard`. */
async function ruleUses(name) {
  if (!(await findRule(name))?.lines) return [];
  const [bitmaps, { runs }] = await Promise.all([`rules/${name[0].toLowerCase()}`, "names"].map(loadDetail));
  const bits = atob(bitmaps[name]);
  return runs.flatMap(({ start, shard, is_tournament: isTournament }, at) => {
    const end = runs[at + 1]?.start ?? bits.length * 8;
    return Array.from({ length: end - start }, (_, offset) => start + offset)
      .filter((place) => bits.charCodeAt(place >> 3) & (0x80 >> (place & 7)))
      .map((place) => ({ isTournament, shard, place }));
  });
}

async function rulePage() {
  const rule = await findRule(param("name"));
  if (!rule) return [pageHead("No such rule"), emptyNote(link("rules", {}, "See all the rules"))];
  const head = pageHead(rule.rule, `Defined at grammar/${rule.file}:${rule.line_no}.`, scopeSwitch());
  if (rule.is_tokeniser_list)
    return [
      head,
      emptyNote("The tokeniser reads this list before any rule runs, so no line counts as using it."),
    ];
  const all = await ruleUses(rule.rule);
  const uses = all.filter((use) => use.isTournament || currentScope() === "all");
  const pages = Math.ceil(uses.length / RULE_LINES_PER_PAGE);
  const page = Math.min(pageNumber(), pages);
  const entry = async ({ shard, place }) => {
    const line = (await loadShard(shard)).lines.find((each) => each.place === place);
    const built = line.nodes.find((node) => node.rule === rule.rule);
    const name = h("h2", {}, cardLink(line.face.cardName, { rule: rule.rule }));
    return h("li", {}, name, h("p", { class: "rules-text" }, markedText(line.text, built ? [built] : [])));
  };
  const entries = await Promise.all(
    uses.slice((page - 1) * RULE_LINES_PER_PAGE, page * RULE_LINES_PER_PAGE).map(entry),
  );
  return [
    head,
    h(
      "p",
      { class: "status", role: "status" },
      `Used by ${counted(uses.length, "line")}`,
      moreAmongAll(all.length - uses.length),
    ),
    entries.length > 0 && h("ul", { class: "entries" }, entries),
    pager(page, pages),
  ];
}
