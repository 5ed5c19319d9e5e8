// The first view. The headline figures above it are in templates/index.html.

function overviewPage() {
  const head = h(
    "div",
    { class: "page-head" },
    h("h2", { class: "large" }, "What to look at today"),
    scopeSwitch(),
  );
  if (!inScope(summary.coverage).length) return [head, emptyNote("None of these cards has rules text.")];
  return [
    head,
    changesNote(),
    learntPanel(),
    h("div", { class: "pair" }, nextGapsPanel(), nextMeaningGapsPanel()),
    h(
      "div",
      { class: "pair" },
      h("div", { class: "stack" }, trendPanel(), kindPanel(), lengthPanel()),
      h("div", { class: "stack" }, yearPanel(), formatPanel()),
    ),
  ];
}

function learntPanel() {
  if (!summary.learnt.length) return null;
  const columns = [
    { title: "Keyword", cell: (row) => [row.word, row.reminder && h("p", { class: "example" }, withSymbols(row.reminder))] },
    { title: "Sort", cell: (row) => row.sort },
    { title: "Takes", cell: (row) => row.argument },
    { title: "Learnt from", cell: (row) => row.card_name && cardLink(row.card_name) },
    countColumn("cards", "Cards"),
  ];
  const note = "The grammar lacks these keywords, so this run learnt them. “cardlex learnt --lines” helps to keep them.";
  return panel("Learnt from the cards", note, table("Learnt keywords", columns, summary.learnt));
}

function nextGapsPanel() {
  if (!inScope(summary.gaps).length) return panel("Fix next", null, emptyNote("Every line parses."));
  const note = "The gaps that alone keep the most cards from being covered.";
  const all = link("gaps", {}, "All gaps");
  return panel("Fix next", note, firstGaps("The first gaps", PARSE_GAPS), h("p", {}, all));
}

function nextMeaningGapsPanel() {
  const title = "Understand next";
  if (!inScope(summary.meaning_gaps).length)
    return panel(title, null, emptyNote("Every line that parses is understood."));
  const note = "The problems that alone keep the most cards from being understood.";
  const all = link("gaps", { tier: "understood" }, "All problems");
  return panel(title, note, firstGaps("The first problems", MEANING_GAPS), h("p", {}, all));
}

function firstGaps(label, tier) {
  const cell = (gap) => [tier.link(gap), h("p", { class: "example" }, tier.example(gap.examples[0]))];
  const columns = [{ title: "Gap", cell }, countColumn("cards_unlocked", "Unlocks")];
  return table(label, columns, inScope(summary[tier.name]));
}

function trendPanel() {
  const rows = inScope(summary.trend).filter((row) => row.lines > 0);
  const [last, before] = rows.toReversed();
  const note = before
    ? `${percent(last.line_percent)} of lines parse; in run ${before.run_id} it was ${percent(before.line_percent)}.`
    : "Each run that changes something adds a point.";
  return panel("Trend", note, trendChart(rows), disclosure("Runs as a table", runsTable(rows)));
}

function changesNote() {
  const changes = changeCounts()
    .filter(([, cards]) => cards > 0)
    .map(([change, cards]) => link("changes", { change }, changeBadge(change, cards)));
  const since = h("b", {}, "Since the run before:");
  return (
    summary.runs.length > 1 &&
    h("p", { class: "badges since" }, since, changes.length ? changes : "no card changed.")
  );
}

function runsTable(rows) {
  const seconds = ({ run_id }) => {
    const run = summary.runs.find((each) => each.run_id === run_id);
    const stages = ["download", "normalise", "annotate", "load"];
    return stages.reduce((sum, stage) => sum + run[`${stage}_seconds`], 0).toFixed(1);
  };
  const columns = [
    { title: "Run", cell: (row) => [row.run_id, h("small", {}, row.built_at.slice(0, 16))] },
    {
      title: "Data and grammar",
      cell: (row) => [row.data_version, h("small", {}, row.grammar_hash.slice(0, 8))],
    },
    shareColumn("line_percent", "Lines", "lines_parsed", "lines"),
    shareColumn("card_percent", "Cards", "cards_covered", "cards"),
    shareColumn("line_understood_percent", "Understood", "lines_understood", "lines"),
    { title: "Seconds", class: "number", cell: seconds },
  ];
  return table("Runs", columns, rows.toReversed());
}

function worstFirst(rows) {
  return rows.toSorted((a, b) => failedShare(b) - failedShare(a));
}

function kindPanel() {
  const name = ({ kind }) => (kind ? link("failures", { kind }, capitalised(kind)) : "Unknown");
  return panel(
    "By kind",
    "A failed line counts under its likeliest kind.",
    barChart("Kind", worstFirst(inScope(summary.kinds)), name),
  );
}

function lengthPanel() {
  const chart = barChart("Words", inScope(summary.lengths), (row) => row.words.replace("-", "–"));
  return panel("By length", "Short lines are many and easy, and flatter the total.", chart);
}

function formatPanel() {
  const rows = worstFirst(inScope(summary.formats));
  const name = ({ format }) => link("failures", { format }, formatName(format));
  const chart = rows.length ? barChart("Format", rows, name) : emptyNote("No card is legal in any format.");
  return panel("By format", "Cards that are legal or restricted in it.", chart);
}

function yearPanel() {
  const rows = inScope(summary.years);
  const dated = rows.filter((row) => row.year !== null);
  const name = ({ year }) => (year === null ? "Undated" : link("failures", { year }, year));
  const asTable = disclosure("Years as a table", barChart("Year", rows, name));
  const note = "The share of lines that fail, by the card's first printing.";
  return panel("By year", note, dated.length > 0 && yearChart(dated), asTable);
}
