// How often each rule of the grammar is used.

async function rulesPage() {
  const uses = currentScope() === "all" ? "lines" : "tournament_lines";
  const rules = (await loadDetail("rules")).map((rule) => ({ ...rule, uses: rule[uses] }));
  const most = Math.log1p(Math.max(1, ...rules.map((rule) => rule.uses)));
  const bar = ({ uses }) =>
    uses
      ? h("span", { class: "bar use", style: `width: ${(100 * Math.log1p(uses)) / most}%` })
      : badge("unused");
  const columns = [
    {
      key: "rule",
      title: "Rule",
      cell: (rule) => [h("code", {}, rule.rule), h("small", {}, `${rule.file}:${rule.line_no}`)],
    },
    countColumn("alternatives", "Alternatives", "wide-only"),
    countColumn("uses", "Lines"),
    { title: "On a log scale", class: "track wide-only", cell: bar },
    { title: "Example", cell: (rule) => rule.example_card && cardLink(rule.example_card) },
  ];
  const search = ({ name, most }) => {
    const hasName = containing(name);
    const found = rules.filter(
      (rule) => hasName(`${rule.rule} ${rule.file}`) && (!most || rule.uses <= Number(most)),
    );
    const unused = found.filter((rule) => !rule.uses).length;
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
