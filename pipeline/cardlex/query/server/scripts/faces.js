// A card, drawn as it is printed.

/** `nameOf` gives what stands for a face's name, such as a link. */
function drawnCard(card, nameOf = (face) => face.name, ...below) {
  return h(
    "article",
    { class: "card" },
    card.faces.map((face) => drawnFace(face, nameOf(face))),
    below,
  );
}

function drawnFace({ cost, type_line, colors, size, lines, flavor = [] }, name) {
  const frame = colors?.length > 2 ? ["gold"] : colors?.length ? colors : ["C"];
  const [first, second = first] = frame.map((color) => `var(--mana-${color})`);
  const line = ({ text, is_marked }) => {
    const pieces = text.split(/(\([^)]*\))/);
    const words = pieces.map((piece, at) =>
      h("span", { class: at % 2 ? "reminder" : null }, withSymbols(piece)),
    );
    return h("p", {}, is_marked ? h("mark", {}, words) : words);
  };
  return h(
    "div",
    { class: "face", style: `--left: ${first}; --right: ${second}` },
    h("header", {}, h("h2", {}, name), h("span", { class: "mana-cost" }, withSymbols(cost ?? ""))),
    h("p", { class: "type-line" }, h("span", {}, type_line), size && h("b", {}, size)),
    h(
      "div",
      { class: "text-box" },
      lines.map(line),
      flavor.map((text) => h("p", { class: "reminder" }, text)),
    ),
  );
}
