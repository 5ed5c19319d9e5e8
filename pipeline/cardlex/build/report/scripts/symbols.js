// Mana symbols. The drawings are in templates/symbols.svg.

const DRAWN_SYMBOLS = new Map([
  ["W", "white"],
  ["U", "blue"],
  ["B", "black"],
  ["R", "red"],
  ["G", "green"],
  ["C", "colourless"],
  ["S", "snow"],
  ["P", "Phyrexian"],
  ["T", "tap"],
  ["Q", "untap"],
  ["E", "energy"],
]);
const SYMBOL = /(\{(?:[A-Z\d½∞]{1,7}|[WUBRGC2]\/[WUBRGP](?:\/P)?)\})/;

/** The text, with each {G} drawn. */
function withSymbols(text) {
  return text.split(SYMBOL).map((piece, at) => (at % 2 ? manaSymbol(piece) : piece));
}

function manaSymbol(written) {
  const parts = written.slice(1, -1).split("/");
  const isPhyrexian = parts.length > 1 && parts.at(-1) === "P";
  const halves = isPhyrexian ? parts.slice(0, -1) : parts;
  const name =
    (isPhyrexian ? "Phyrexian " : "") + halves.map((half) => DRAWN_SYMBOLS.get(half) ?? half).join(" or ");
  const [first, second = first] = halves.map((half) => `var(--mana-${/^[WUBRGQ]$/.test(half) ? half : "C"})`);
  const attributes = {
    class: `mana${isPhyrexian ? " phyrexian" : halves.length > 1 ? " hybrid" : ""}${written === "{Q}" ? " untap" : ""}`,
    style: `--first: ${first}; --second: ${second}`,
    role: "img",
    "aria-label": name,
    title: `${written} ${name}`,
  };
  // On cards, only the background tells {G/P} from {R/P}. Here the colour's own sign follows.
  const glyphs = (isPhyrexian ? ["P", ...halves] : halves).map(glyph);
  // The written form is there to be copied and found.
  return h("span", attributes, glyphs, h("span", { class: "unseen" }, written));
}

function glyph(code) {
  if (DRAWN_SYMBOLS.has(code)) return svg("svg", {}, svg("use", { href: `#symbol-${code}` }));
  return h("i", { "data-glyph": code });
}
