// Charts. Near 100%, bars of coverage all look alike, so these draw the share of lines that fail, from zero.

function failedShare(row) {
  return (100 * row.lines_failed) / row.lines;
}

function describe(row) {
  return `${percent(row.line_percent)} parse; ${count(row.lines_failed)} of ${counted(row.lines, "line")} fail`;
}

/** A bar for each row of a coverage view. `name(row)` gives its label. */
function barChart(title, rows, name) {
  const longest = Math.max(...rows.map(failedShare)) || 1;
  const bar = (row) => h("span", { class: "bar", style: `width: ${(100 * failedShare(row)) / longest}%` });
  const line = (row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name(row)),
      h("td", { class: "track" }, row.lines_failed > 0 && bar(row)),
      h("td", { class: "number muted wide-only" }, `${count(row.lines_failed)} of ${count(row.lines)}`),
      h("td", { class: "number" }, percent(row.line_percent)),
      h("td", { class: "number" }, percent(row.line_understood_percent)),
    );
  const titles = [title, "Share failing", "Lines failing", "Parsed", "Understood"];
  const head = titles.map((text, at) =>
    h("th", { scope: "col", class: ["", "track", "number wide-only", "number", "number"][at] }, text),
  );
  return h("table", { class: "bars" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows.map(line)));
}

/** Round values from at most `low` to at least `high`. */
function ticks(low, high) {
  const step = [0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 25].find((each) => (high - low) / each <= 4);
  const first = Math.floor(low / step);
  const last = Math.ceil(high / step);
  return Array.from({ length: last - first + 1 }, (_, at) => Number(((first + at) * step).toFixed(2)));
}

/**
 * A plot with a grid at `marks`. Its coordinates are percentages, so it fits any width without shrinking its
 * text. `draw` gets the function that places a value.
 */
function plot(label, marks, draw) {
  const y = (value) => (100 * (marks.at(-1) - value)) / (marks.at(-1) - marks[0]);
  const grid = marks.map((mark) => [
    svg("line", { class: "grid", x1: 0, x2: "100%", y1: `${y(mark)}%`, y2: `${y(mark)}%` }),
    svg("text", { x: -8, y: `${y(mark)}%`, dy: "0.35em", "text-anchor": "end" }, `${mark}%`),
  ]);
  return h("div", { class: "plot" }, svg("svg", { role: "group", "aria-label": label }, grid, draw(y)));
}

function axisLabel(x, text) {
  return svg("text", { x: `${x}%`, y: "100%", dy: "1.5em", "text-anchor": "middle" }, text);
}

function yearChart(rows) {
  const first = rows[0].year;
  const span = rows.at(-1).year - first + 1;
  const every = span > 8 ? 5 * Math.ceil(span / 40) : 1;
  const left = (year) => (100 * (year - first)) / span;
  const column = (row, y) => {
    const top = y(failedShare(row));
    const box = {
      x: `${left(row.year) + 15 / span}%`,
      width: `${70 / span}%`,
      y: `${top}%`,
      height: `${100 - top}%`,
    };
    // The table below has the same links for the keyboard.
    const target = { href: href("failures", { year: row.year }), tabindex: -1 };
    return svg("a", target, svg("title", {}, `${row.year}: ${describe(row)}`), svg("rect", box));
  };
  const years = Array.from({ length: span }, (_, at) => first + at).filter((year) => year % every === 0);
  return plot("Share of lines that fail, by year", ticks(0, Math.max(...rows.map(failedShare), 0.2)), (y) => [
    rows.map((row) => column(row, y)),
    years.map((year) => axisLabel(left(year) + 50 / span, year)),
  ]);
}

const TRENDS = [
  { key: "line_percent", name: "lines", saying: "of lines parse" },
  { key: "card_percent", name: "cards", saying: "of cards parse whole" },
  { key: "line_understood_percent", name: "understood", saying: "of lines are understood" },
];
const ROOM_FOR_A_LABEL = 6; // percent of the plot's height

function trendChart(rows) {
  const values = rows.flatMap((row) => TRENDS.map(({ key }) => row[key])).filter(isPresent);
  const marks = ticks(Math.max(Math.min(...values) - 0.2, 0), Math.min(Math.max(...values) + 0.2, 100));
  const x = (at) => (rows.length === 1 ? 50 : 4 + (92 * at) / (rows.length - 1));
  const series = ({ key, name, saying }, y, labelY) => {
    // A run from before there were meanings has no figure for them.
    const known = rows
      .map((row, at) => ({ row, cx: `${x(at)}%`, cy: `${y(row[key])}%` }))
      .filter(({ row }) => isPresent(row[key]));
    const segments = known
      .slice(1)
      .map(({ cx, cy }, at) => svg("line", { x1: known[at].cx, y1: known[at].cy, x2: cx, y2: cy }));
    const points = known.map(({ row, cx, cy }) => {
      const title = svg("title", {}, `Run ${row.run_id}, ${row.built_at}: ${percent(row[key])} ${saying}`);
      return svg("circle", { cx, cy, r: rows.length > 30 ? 2 : 4 }, title);
    });
    const label = svg("text", { x: known.at(-1).cx, y: `${labelY}%`, dx: 10, dy: "0.35em" }, name);
    return svg("g", { class: `series ${name}` }, segments, points, label);
  };
  const last = rows.at(-1);
  const every = Math.ceil(rows.length / 5);
  return plot("Coverage of lines and of cards, by run", marks, (y) => {
    let labelY = -Infinity;
    const drawn = TRENDS.filter(({ key }) => isPresent(last[key]))
      .sort((a, b) => last[b.key] - last[a.key])
      .map((trend) => {
        labelY = Math.max(y(last[trend.key]), labelY + ROOM_FOR_A_LABEL);
        return series(trend, y, labelY);
      });
    const runLabel = (row, at) =>
      (rows.length - 1 - at) % every === 0 && axisLabel(x(at), `run ${row.run_id}`);
    return [drawn, rows.map(runLabel)];
  });
}
