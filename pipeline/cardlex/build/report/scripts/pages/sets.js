// Coverage of each set.

async function setsPage() {
  const sets = inScope(await loadDetail("sets")).map((set) => ({
    ...set,
    cards_failing: set.cards - set.cards_covered,
  }));
  const failing = (set) =>
    set.cards_failing ? link("failures", { set: set.set_code }, count(set.cards_failing)) : "0";
  const columns = [
    { key: "set_name", title: "Set", cell: (set) => [set.set_name, h("small", {}, set.set_code)] },
    {
      key: "release_date",
      title: "Released",
      class: "wide-only",
      largestFirst: true,
      cell: (set) => set.release_date,
    },
    shareColumn("line_percent", "Lines", "lines_parsed", "lines"),
    {
      ...shareColumn("distinct_percent", "Distinct lines", "distinct_parsed", "distinct_lines"),
      class: "number wide-only",
    },
    shareColumn("card_percent", "Cards", "cards_covered", "cards"),
    {
      ...shareColumn("line_understood_percent", "Lines understood", "lines_understood", "lines"),
      class: "number wide-only",
    },
    { ...countColumn("cards_failing", "Failing cards"), cell: failing },
  ];
  const search = ({ name }) => {
    const hasName = containing(name, foldName);
    const found = sets.filter((set) => hasName(`${set.set_name} ${set.set_code}`));
    const content = table("Sets", columns, found, "-release_date", Infinity);
    return { status: `${count(found.length)} of ${counted(sets.length, "set")} with rules text`, content };
  };
  return [
    pageHead("Sets", "A card counts once in each set that it was printed in.", scopeSwitch()),
    filtered([textFilter("name", "Name or code")], search),
  ];
}
