// Every gap, ranked: in the grammar, or in what is understood.

const PARSE_GAPS = {
  name: "gaps",
  key: "gap",
  link: (gap) => [gapLink(gap), " ", causeBadge(gap.failure)],
  example: (example) => gapExample(example),
  note:
    "Failed lines, grouped by the unknown word or the words around the stop (▸). Fixing a gap unlocks the " +
    "cards that have no other, unless a line fails again further on.",
};
const MEANING_GAPS = {
  name: "meaning_gaps",
  key: "meaning_problem",
  link: (gap) => problemLink(gap),
  example: (example) => problemExample(example),
  note:
    "Lines that parse but are not understood, grouped by the reason. Fixing one unlocks the cards that have " +
    "no other, unless a line has a second problem behind the first.",
};

async function gapsPage() {
  const tier = isAboutMeaning() ? MEANING_GAPS : PARSE_GAPS;
  const gaps = inScope(await loadDetail(tier.name));
  const examples = (gap) =>
    gap.examples.map((example) => h("p", { class: "example" }, tier.example(example)));
  const columns = [
    { key: "rank", title: "Rank", class: "number wide-only", cell: (gap) => gap.rank },
    {
      key: tier.key,
      title: "Gap",
      class: "gap",
      cell: (gap) => [tier.link(gap), h("div", { class: "narrow-only" }, examples(gap)[0])],
    },
    countColumn("cards_unlocked", "Unlocks"),
    countColumn("cards_blocked", "Blocks"),
    countColumn("lines", "Lines", "wide-only"),
    { title: "Examples", class: "wide-only", cell: examples },
  ];
  const search = ({ text, failure }) => {
    const hasText = containing(text, foldGap);
    const found = gaps.filter((gap) => (!failure || gap.failure === failure) && hasText(gap[tier.key]));
    return {
      status: `${count(found.length)} of ${counted(gaps.length, "gap")}`,
      content: table("Gaps", columns, found, "rank", 50),
    };
  };
  const cause = tier === PARSE_GAPS && listFilter("failure", "Cause", [...CAUSES]);
  return [
    pageHead("Gaps", tier.note, scopeSwitch()),
    tierSwitch(),
    filtered([textFilter("text", "Words in the gap"), cause], search),
  ];
}

/** "your deck" finds "your ▸ deck". */
function foldGap(text) {
  return fold(text).replace(/[\s▸]+/g, "");
}
