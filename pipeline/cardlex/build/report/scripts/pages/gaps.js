// Every gap, ranked.

async function gapsPage() {
  const gaps = inScope(await loadDetail("gaps"));
  const examples = (gap) => gap.examples.map((example) => h("p", { class: "example" }, gapExample(example)));
  const columns = [
    { key: "rank", title: "Rank", class: "number wide-only", cell: (gap) => gap.rank },
    {
      key: "gap",
      title: "Gap",
      class: "gap",
      cell: (gap) => [
        gapLink(gap),
        h("div", {}, causeBadge(gap.failure)),
        h("div", { class: "narrow-only" }, examples(gap)[0]),
      ],
    },
    countColumn("cards_unlocked", "Unlocks"),
    countColumn("cards_blocked", "Blocks"),
    countColumn("lines", "Lines", "wide-only"),
    { title: "Examples", class: "wide-only", cell: examples },
  ];
  const search = ({ text, failure }) => {
    const hasText = containing(text, foldGap);
    const found = gaps.filter((gap) => (!failure || gap.failure === failure) && hasText(gap.gap));
    return {
      status: `${count(found.length)} of ${counted(gaps.length, "gap")}`,
      content: table("Gaps", columns, found, "rank", 50),
    };
  };
  const note =
    "Failed lines, grouped by the unknown word or the words around the stop (▸). Fixing a gap unlocks the " +
    "cards that have no other, unless a line fails again further on.";
  return [
    pageHead("Gaps", note, scopeSwitch()),
    filtered([textFilter("text", "Words in the gap"), listFilter("failure", "Cause", [...CAUSES])], search),
  ];
}

/** "your deck" finds "your ▸ deck". */
function foldGap(text) {
  return fold(text).replace(/[\s▸]+/g, "");
}
