// Pasted card text, drawn as cards, with what the checker finds.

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
  const whenEmpty = (replaceText) => {
    const onclick = () => replaceText(() => EXAMPLE_CARD);
    const example = h("button", { type: "button", class: "plain", onclick }, "try an example");
    return emptyNote("Your cards are drawn here. Paste some, or ", example, ".");
  };
  const answer = async (text, replaceText) =>
    checkedCards(await ask("check", {}, text), (finding) => replaceText((now) => withRepair(now, finding)));
  return [
    pageHead("Check cards", "See whether cards of your own are worded as real ones would be."),
    await pastingBox({
      label: "Card text",
      hint: "Name and cost, then the type line, the rules text and the size. Leave an empty line between cards.",
      placeholder: EXAMPLE_CARD,
      whenEmpty,
      answer,
    }),
  ];
}

/** A line that has been edited since the finding was made stays as it is. */
function withRepair(text, { line, source, repaired }) {
  const lines = text.split("\n");
  return lines[line - 1] === source ? lines.with(line - 1, repaired).join("\n") : text;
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
