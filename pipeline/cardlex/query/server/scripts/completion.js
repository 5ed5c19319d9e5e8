// Completing the last term of a query as it is typed.

const PAUSE_BEFORE_COMPLETING = 120; // milliseconds

/** The list to stand under `input`. The arrow keys go through it; Tab or Enter takes the one they reached. */
function completionList(input) {
  const list = h("ul", {
    id: "completions",
    role: "listbox",
    "aria-label": "Completions",
    tabindex: -1,
    hidden: true,
  });
  fill(input, { role: "combobox", "aria-controls": list.id, "aria-autocomplete": "list" }, []);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
  let offered = [];
  let reached = -1;
  let timer;

  const offer = (texts, at = -1) => {
    [offered, reached] = [texts, at];
    const option = (text, index) => {
      const attributes = { id: `completion-${index}`, role: "option", "aria-selected": String(index === at) };
      return h("li", { ...attributes, onclick: () => take(text) }, text.split(" ").at(-1));
    };
    setChildren(list, texts.map(option));
    list.hidden = !texts.length;
    list.children[at]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-expanded", String(!list.hidden));
    input.setAttribute("aria-activedescendant", at < 0 ? "" : `completion-${at}`);
  };
  const complete = async () => {
    const typed = input.value;
    if (!/\S$/.test(typed) || input.selectionStart < typed.length) return;
    // A server that does not answer is reported when the search is made.
    const texts = await ask("completions", { q: typed }).catch(() => []);
    if (input.value === typed && timer) offer(texts);
  };
  const close = () => {
    clearTimeout(timer);
    timer = null;
    offer([]);
  };
  const oninput = () => {
    close();
    timer = setTimeout(complete, PAUSE_BEFORE_COMPLETING);
  };
  const take = (text) => {
    input.value = text;
    if (/[:(]$/.test(text))
      oninput(); // a key goes on to its values
    else close();
  };
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && reached < 0) return close();
    if (!offered.length) return;
    if (step)
      offer(offered, reached < 0 && step < 0 ? offered.length - 1 : (reached + step) % offered.length);
    else if (event.key === "Escape") close();
    else if (["Enter", "Tab"].includes(event.key) && reached >= 0) take(offered[reached]);
    else return;
    event.preventDefault();
  };
  fill(input, { oninput, onkeydown, onblur: close }, []);
  close();
  return list;
}
