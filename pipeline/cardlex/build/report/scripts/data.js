// The summary that the page carries, and the details that it loads on demand.

const summary = JSON.parse(document.getElementById("summary").textContent);
const lastRun = summary.runs.at(-1);

const requested = new Map();
const received = new Map();

// Each file of data/ is one call of this.
window.receiveDetail = (name, build, content) => received.set(name, { build, content });

function loadDetail(name) {
  if (!requested.has(name)) {
    const request = runScript(name).catch((error) => {
      requested.delete(name);
      throw error;
    });
    requested.set(name, request);
  }
  return requested.get(name);
}

async function runScript(name) {
  // The query keeps a web host's cache from answering with an earlier build's file.
  const src = `data/${name}.js?${encodeURIComponent(lastRun.built_at)}`;
  await new Promise((done) => document.head.append(h("script", { src, onload: done, onerror: done })));
  const detail = received.get(name);
  if (!detail)
    throw new Error(`data/${name}.js could not be loaded. Keep the data folder beside index.html.`);
  if (detail.build !== lastRun.built_at) throw new Error("The dashboard has been rebuilt. Reload the page.");
  return detail.content;
}

function inScope(rows) {
  return rows.filter((row) => row.scope === currentScope());
}

/** Whether the scope takes in this card. */
function isCounted(card) {
  return card.is_tournament || currentScope() === "all";
}
