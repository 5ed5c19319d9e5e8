// The address is the whole state: #/page?filter=value.

function pages() {
  return new Map([
    ["", { title: "Overview", render: overviewPage }],
    ["gaps", { title: "Gaps", render: gapsPage }],
    ["failures", { title: "Failing cards", render: failuresPage }],
    ["sets", { title: "Sets", render: setsPage }],
    ["changes", { title: "Changes", render: changesPage }],
    ["rules", { title: "Rules", render: rulesPage }],
    ["cards", { title: "Find a card", render: cardSearchPage }],
    ["card", { title: "Card", render: cardPage, under: "cards" }],
  ]);
}

function route() {
  const [, page, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  return { page, params: new URLSearchParams(query) };
}

function param(name) {
  return route().params.get(name) ?? "";
}

function currentScope() {
  return param("scope") === "tournament" ? "tournament" : "all";
}

/** The address of a page. The scope goes along unless `params` gives another. */
function href(page, params = {}) {
  const given = Object.entries({ scope: param("scope"), ...params });
  const query = String(new URLSearchParams(given.filter(([, value]) => isPresent(value) && value !== "")));
  return `#/${page}${query && "?"}${query}`;
}

function hrefWith(changes) {
  const { page, params } = route();
  return href(page, { ...Object.fromEntries(params), ...changes });
}

/** Notes a filter in the address, without a step in the history for each key pressed. */
function setParams(changes) {
  history.replaceState(null, "", hrefWith(changes));
}

function link(page, params, ...content) {
  return h("a", { href: href(page, params) }, content);
}

function cardLink(name) {
  return link("card", { name }, name);
}

let latestShowing = 0;

async function show() {
  const showing = ++latestShowing;
  const name = pages().has(route().page) ? route().page : "";
  const page = pages().get(name);
  const holder = document.getElementById("page");
  const headline = document.getElementById("headline");
  document.title = `${(name === "card" && param("name")) || page.title} · cardlex coverage`;
  drawNavigation(page.under ?? name);
  holder.setAttribute("aria-busy", "true");
  if (!holder.hasChildNodes()) headline.hidden = name !== "";
  let content;
  try {
    content = await page.render();
  } catch (error) {
    content = [pageHead(page.title), h("p", { class: "notice", role: "alert" }, error.message)];
  }
  if (showing !== latestShowing) return; // the reader moved on while this was loading
  headline.hidden = name !== "";
  setChildren(holder, content);
  holder.removeAttribute("aria-busy");
}

/** Applies a choice that changes the whole page, and leaves the focus on the control that made it. */
async function choose(changes, controlId) {
  history.pushState(null, "", hrefWith(changes));
  await show();
  (document.getElementById(controlId) ?? document.querySelector("#page h1"))?.focus({ preventScroll: true });
}

function drawNavigation(current) {
  const tabs = [...pages()]
    .filter(([, page]) => !page.under)
    .map(([name, page]) =>
      h("a", { href: href(name), "aria-current": name === current && "page" }, page.title),
    );
  setChildren(document.querySelector("nav"), tabs);
}

function start() {
  document.querySelector(".skip").addEventListener("click", (event) => {
    event.preventDefault(); // following the link would replace the route
    document.getElementById("main").focus();
  });
  // A link that is followed starts at the top; Back returns to where the reader was.
  let isLinkFollowed = false;
  addEventListener("click", (event) => (isLinkFollowed = Boolean(event.target.closest("a"))));
  addEventListener("hashchange", async () => {
    await show();
    const first = document.querySelector("[autofocus]") ?? document.querySelector("#page h1");
    (first ?? document.querySelector("h1")).focus({ preventScroll: true });
    if (isLinkFollowed) scrollTo(0, 0);
    isLinkFollowed = false;
  });
  show();
}
