// The pages that `cardlex serve` adds to the dashboard. The files of this folder are joined into one script, which
// runs after the dashboard's own (build/report/scripts/) and uses its names. Each file only declares things.

function addPages() {
  const dashboard = [...PAGES];
  PAGES.clear();
  PAGES.set("search", { title: "Search", render: searchPage, isUnscoped: true });
  PAGES.set("deck", { title: "Deck", render: deckPage, isUnscoped: true });
  PAGES.set("check", { title: "Check cards", render: checkPage, isUnscoped: true });
  for (const [name, page] of dashboard) PAGES.set(name, page);
  PAGES.get("card").under = "search";
  CARD_SECTIONS.push(cardFacts);
}

/** Asks the server. Pasted text goes as the `body`. */
async function ask(name, params, body) {
  const post = { method: "POST", headers: { "Content-Type": "text/x-cardlex" }, body };
  const response = await fetch(`page/${name}?${new URLSearchParams(params)}`, body ? post : {}).catch(() => {
    throw new Error("The server does not answer. Start it again with `cardlex serve`.");
  });
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = isJson
    ? await response.json()
    : { error: `The server refused this: ${response.statusText}.` };
  if (!response.ok) throw new Error(answer.error);
  if (answer.built_at) await followRefresh(answer.built_at);
  return answer;
}

/** The dashboard's files go with one database, so a new one means a reload. Only one, should they still differ. */
async function followRefresh(builtAt) {
  if (builtAt === lastRun.built_at || builtAt === sessionStorage.getItem("reloaded for")) return;
  sessionStorage.setItem("reloaded for", builtAt);
  location.reload();
  await new Promise(() => {}); // nothing more is drawn from the old files
}
