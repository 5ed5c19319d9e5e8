// The address says what is shown: #/page?filter=value. The history's entry keeps the reader's place on it.

/** A page has a `title` and a `render`. It has a tab of its own, unless it is `under` another's. */
const PAGES = new Map([
  ["", { title: "Overview", render: () => overviewPage() }],
  ["gaps", { title: "Gaps", render: () => gapsPage() }],
  ["failures", { title: "Failing cards", render: () => failuresPage() }],
  ["sets", { title: "Sets", render: () => setsPage() }],
  ["changes", { title: "Changes", render: () => changesPage() }],
  ["rules", { title: "Rules", render: () => rulesPage() }],
  ["rule", { title: "Rule", render: () => rulePage(), under: "rules" }],
  ["cards", { title: "Find a card", render: () => findCardPage() }],
  ["card", { title: "Card", render: () => cardPage(), under: "cards" }],
]);

function route() {
  const [, page, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  return { page: PAGES.has(page) ? page : "", params: new URLSearchParams(query) };
}

function param(name) {
  return route().params.get(name) ?? "";
}

/** The overview opens on tournament cards where there are any, since joke cards would lead its list of gaps. */
function currentScope() {
  const isUsual = !route().page && summary.coverage.some((row) => row.scope === "tournament");
  return param("scope") === "tournament" || (isUsual && param("scope") !== "all") ? "tournament" : "all";
}

/** The address of a page. The scope goes along unless `params` gives another. */
function href(page, params = {}) {
  const scope = currentScope() === "all" ? param("scope") : "tournament";
  const given = Object.entries(PAGES.get(page).isUnscoped ? params : { scope, ...params });
  const query = String(new URLSearchParams(given.filter(([, value]) => isPresent(value) && value !== "")));
  return `#/${page}${query && "?"}${query}`;
}

function hrefWith(changes) {
  const { page, params } = route();
  return href(page, { ...Object.fromEntries(params), ...changes });
}

/** Notes a choice in the address. One that only `amends` the last, as a further letter does, adds no step. */
function setParams(changes, amends = false) {
  keepScroll();
  history[amends ? "replaceState" : "pushState"](null, "", hrefWith(changes));
  drawNavigation(); // its links carry the scope
}

/** Applies a choice that changes the whole page, and leaves the focus on the control that made it. */
async function choose(changes, controlId) {
  setParams(changes);
  await show();
  (document.getElementById(controlId) ?? document.querySelector("#page h1"))?.focus({ preventScroll: true });
}

function link(page, params, ...content) {
  return h("a", { href: href(page, params) }, content);
}

function cardLink(name, params = {}) {
  return link("card", { name, ...params }, name);
}

/** Where the reader was: `scroll`, how many rows were `shown`, the link `followed`, the disclosures `opened`. */
function place() {
  return history.state ?? {};
}

function keepPlace(changes) {
  history.replaceState({ ...place(), ...changes }, "");
}

let scrollTimer;

function keepScroll() {
  clearTimeout(scrollTimer);
  // While a page loads, the scroll position is still that of the page before.
  if (!document.querySelector("#page[aria-busy]")) keepPlace({ scroll: scrollY });
}

async function arrive() {
  clearTimeout(scrollTimer);
  if (!(await show())) return;
  const { scroll = 0, followed } = place();
  const links = [...document.querySelectorAll("#page a")];
  const first = links.find((each) => each.getAttribute("href") === followed);
  (first ?? document.querySelector("#page [autofocus]") ?? shownHeading()).focus({ preventScroll: true });
  scrollTo(0, scroll);
}

function shownHeading() {
  return document.querySelector("#page h1") ?? document.querySelector("h1");
}

let latestShowing = 0;

/** Draws the page of the address. False if the reader moved on while it was loading. */
async function show() {
  const showing = ++latestShowing;
  const name = route().page;
  const page = PAGES.get(name);
  const holder = document.getElementById("page");
  const headline = document.getElementById("headline");
  document.title = `${(page.under && param("name")) || param("q") || page.title} · cardlex`;
  drawNavigation();
  holder.setAttribute("aria-busy", "true");
  if (!holder.hasChildNodes()) headline.hidden = name !== "";
  let content;
  try {
    content = await page.render();
  } catch (error) {
    content = [pageHead(page.title), problemNote(error)];
  }
  if (showing !== latestShowing) return false;
  headline.hidden = name !== "";
  setChildren(holder, content);
  holder.removeAttribute("aria-busy");
  return true;
}

function drawNavigation() {
  const current = PAGES.get(route().page).under ?? route().page;
  const navigation = document.querySelector("nav");
  const tabs = [...PAGES].filter(([, page]) => !page.under);
  // The links stay in place, so that one which is being clicked is not swapped from under the pointer.
  if (!navigation.hasChildNodes()) navigation.append(...tabs.map(([, page]) => h("a", {}, page.title)));
  tabs.forEach(([name], at) =>
    fill(
      navigation.children[at],
      { href: href(name), "aria-current": name === current ? "page" : "false" },
      [],
    ),
  );
  const tab = navigation.querySelector("[aria-current=page]");
  navigation.scrollLeft = tab.offsetLeft - (navigation.clientWidth - tab.offsetWidth) / 2;
}

async function start() {
  document.querySelector(".skip").addEventListener("click", (event) => {
    event.preventDefault(); // following the link would replace the route
    document.getElementById("main").focus();
  });
  history.scrollRestoration = "manual"; // the browser would scroll before the page is drawn
  addEventListener("scroll", () => {
    clearTimeout(scrollTimer);
    scrollTimer = setTimeout(keepScroll, 150);
  });
  addEventListener("click", ({ target }) => {
    if (!target.closest("a")) return;
    keepScroll();
    keepPlace({ followed: target.closest("#page a")?.getAttribute("href") });
  });
  addEventListener("hashchange", arrive);
  if (history.state) return arrive(); // a reload, or a return from another site
  await show();
  document.querySelector("#page [autofocus]")?.focus();
}
