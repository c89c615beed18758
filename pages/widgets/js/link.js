// The only code that writes the URL.

const STAMP = "_visit";
const HOST_PARAMETERS = ["embed", "embed_options"];
const CARRIED = [...HOST_PARAMETERS, "present", "route", "cue"];
const PATIENCE_MS = 8000;
const SETTLING_MS = 150;

const link = { visit: null, url: null, parameters: {}, step: null, latest: location.href };
const entryUrl = location.href;
let givingUp;

function currentUrl() {
  if (link.url === null) return new URL(location.href);
  const url = new URL(`./${link.url}`, location.href);
  const query = new URLSearchParams(link.parameters);
  query.delete("step");
  if (link.step) query.set("step", link.step);
  if (!isMasked()) query.delete("reveal");
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (HOST_PARAMETERS.includes(name)) query.append(name, value);
  }
  url.search = query.toString().replaceAll("%2C", ",").replaceAll("%3A", ":");
  return url;
}

function writeUrl() {
  if (isBusy() || link.url === null || link.visit !== talk.visit) return;
  const url = currentUrl();
  // Streamlit's own menu has already moved to another page.
  if (url.pathname !== location.pathname) return;
  link.latest = url.href;
  if (parent !== window) store("sessionStorage", "framed", `${entryUrl} ${url.href}`);
  try {
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  } catch {
    // Browsers ration history writes. Share works regardless.
  }
}

function isBusy() {
  return "busy" in root.dataset;
}

function setBusy(busy) {
  root.toggleAttribute("data-busy", busy);
  clearTimeout(givingUp);
  if (busy) givingUp = setTimeout(() => setBusy(false), PATIENCE_MS);
}

// Follow a link without reloading, by the path that the Back button takes.
function go(href, { carry = true, scroll = true } = {}) {
  const url = new URL(href, location.href);
  const now = currentUrl().searchParams;
  for (const name of carry ? CARRIED : []) {
    if (!url.searchParams.has(name)) now.getAll(name).forEach((v) => url.searchParams.append(name, v));
  }
  // The stamp lets Python tell an arrival from a rerun.
  url.searchParams.set(STAMP, Math.random().toString(36).slice(2));
  link.left = link.visit;
  setBusy(true);
  history[url.pathname === location.pathname ? "replaceState" : "pushState"](null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
  if (scroll) document.querySelector('[data-testid="stMain"]')?.scrollTo({ top: 0 });
}

// Back within one page looks like a rerun to Python, so it is sent again as an arrival.
addEventListener("popstate", ({ isTrusted }) => {
  if (isTrusted && currentUrl().pathname === location.pathname) go(location.href, { carry: false });
});

document.addEventListener("click", (event) => {
  const anchor = event.target.closest?.('.view a[href^="./"]');
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(anchor.href, { scroll: !("stay" in anchor.dataset) });
});

// A reloaded frame starts again from its first link, so its last one is kept for this tab.
function resumeInFrame() {
  const [entry, latest] = stored("sessionStorage", "framed")?.split(" ") ?? [];
  if (parent === window || entry !== entryUrl || latest === entryUrl || !wasReloaded()) return;
  go(latest, { carry: false });
}

function wasReloaded() {
  try {
    return top.performance.getEntriesByType("navigation")[0].type === "reload";
  } catch {
    return true; // another site's page cannot be asked
  }
}

// A link that names a tab is about that tab, which is below the first screen.
function scrollToNamedTab({ url, parameters: { tab, bet, ask, step } }) {
  const alreadyOpen = url === link.url && tab === link.parameters.tab;
  if (!tab || alreadyOpen || bet || ask || step) return;
  // The views above it must have their height first.
  setTimeout(() => document.querySelector(".view .tabs")?.scrollIntoView(), SETTLING_MS);
}

// Python sends this last, so it also says that the page is complete.
kinds.link = (element, data) => {
  setHtml(element, data);
  if (isBusy() && data.visit === link.left) return;
  // After a fragment's rerun the other views hold an older state, and any of them may be redrawn.
  if (data.visit === link.visit && data.revision < link.revision) return;
  if (data.visit !== link.visit) scrollToNamedTab(data);
  const { visit, revision, url, parameters } = data;
  Object.assign(link, { visit, revision, url, parameters });
  setBusy(false);
  writeUrl();
};
