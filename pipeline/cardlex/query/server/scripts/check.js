// Pasted card text, drawn as cards, with what the checker finds.

const PAUSE_BEFORE_CHECKING = 400; // milliseconds
const EXAMPLE_CARD = `Reef Warden {1}{U}
Creature — Merfolk Wizard
When Reef Warden comes into play, draw a card.
{1}{U}, {T}: Target creature gains +1/+1 until end of turn.
1/3`;
const VERDICT_TONES = new Map([
  ["mistake", "bad"],
  ["malformed", "bad"],
  ["retired wording", "gold"],
]);

async function checkPage() {
  const status = h("p", { class: "status", role: "status" });
  const output = h("div", { class: "stack" });
  const field = h("textarea", { id: "pasted", rows: 14, spellcheck: "false", placeholder: EXAMPLE_CARD });
  // Kept for this tab, and not in the address, which is too short for a set.
  field.value = sessionStorage.getItem("pasted cards") ?? "";

  const replaceText = (text) => {
    field.value = text;
    check();
  };
  const repair = ({ line, source, repaired }) => {
    const lines = field.value.split("\n");
    if (lines[line - 1] === source) replaceText(lines.with(line - 1, repaired).join("\n"));
  };
  const example = h(
    "button",
    { type: "button", class: "plain", onclick: () => replaceText(EXAMPLE_CARD) },
    "try an example",
  );
  const check = async () => {
    const text = field.value;
    let shown = {
      status: "",
      content: emptyNote("Your cards are drawn here. Paste some, or ", example, "."),
    };
    try {
      if (text.trim()) shown = checkedCards(await ask("check", {}, text), repair);
      sessionStorage.setItem("pasted cards", text);
    } catch (error) {
      shown = { status: "", content: problemNote(error) };
    }
    if (text !== field.value) return; // a later check is on its way
    setChildren(status, shown.status);
    setChildren(output, shown.content);
  };
  let timer;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_BEFORE_CHECKING);
  });
  await check();

  const form =
    "Name and cost, then the type line, the rules text and the size. Leave an empty line between cards.";
  const typing = h("div", {}, h("label", { for: "pasted" }, "Card text"), field, h("small", {}, form));
  return [
    pageHead("Check cards", "See whether cards of your own are worded as real ones would be."),
    h("div", { class: "pair checking" }, typing, h("div", {}, status, output)),
  ];
}

function checkedCards({ cards, findings }, repair) {
  const total = cards.reduce((sum, card) => sum + card.findings.length, findings.length);
  const list = (each) =>
    h(
      "ul",
      { class: "findings" },
      each.map((finding) => findingItem(finding, repair)),
    );
  const verdict = (card) =>
    card.findings.length ? list(card.findings) : h("p", { class: "findings" }, badge("✓ fine", "good"));
  return {
    status: `${counted(cards.length, "card")}, ${counted(total, "finding")}`,
    content: [
      findings.length > 0 && h("div", { class: "card" }, list(findings)),
      cards.map((card) => drawnCard(card, undefined, verdict(card))),
    ],
  };
}

function findingItem(finding, repair) {
  const { verdict, message, line, source, repaired } = finding;
  const button = h("button", { type: "button", class: "plain", onclick: () => repair(finding) }, "Repair it");
  return h(
    "li",
    {},
    h("p", {}, badge(verdict, VERDICT_TONES.get(verdict)), " ", message, " ", repaired !== null && button),
    h("small", {}, `Line ${line}: `, markedText(source, [finding])),
  );
}
