// A box to paste text into, whose answer from the server is drawn again after each pause in the typing.

const PAUSE_BEFORE_ASKING = 400; // milliseconds

/**
 * `answer(text, replaceText)` gives the `status` and the `content` to show. The text is kept for this tab under
 * its `label`, and not in the address, which is too short for a set or a deck.
 */
async function pastingBox({ label, hint, placeholder, whenEmpty, answer }) {
  const status = h("p", { class: "status", role: "status" });
  const output = h("div", { class: "stack" });
  const field = h("textarea", { id: "pasted", rows: 14, spellcheck: "false", placeholder });
  field.value = sessionStorage.getItem(label) ?? "";

  const replaceText = (change) => {
    field.value = change(field.value);
    draw();
  };
  const draw = async () => {
    const text = field.value;
    let shown;
    try {
      sessionStorage.setItem(label, text);
      shown = text.trim() ? await answer(text, replaceText) : { content: whenEmpty(replaceText) };
    } catch (error) {
      shown = { content: problemNote(error) };
    }
    if (text !== field.value) return; // a later answer is on its way
    setChildren(status, shown.status);
    setChildren(output, shown.content);
  };
  let timer;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(draw, PAUSE_BEFORE_ASKING);
  });
  await draw();

  const typing = h("div", {}, h("label", { for: "pasted" }, label), field, h("small", {}, hint));
  return h("div", { class: "pair pasting" }, typing, h("div", {}, status, output));
}
