// Everything that the scripts know about Streamlit's page and Community Cloud's frame. None of it
// is documented, so check this file after an upgrade.

const CLOUD_PATH = "/~/+/";

/** @param {string} id @returns {HTMLElement | null} */
const byTestId = (id) => document.querySelector(`[data-testid="${id}"]`);

export const pageContent = () => byTestId("stMainBlockContainer");
export const pageColour = () =>
  getComputedStyle(byTestId("stApp") ?? document.body).backgroundColor;
export const scrollToTop = () => byTestId("stMain")?.scrollTo({ top: 0 });
export const scriptIsRunning = () => byTestId("stApp")?.dataset.testScriptState === "running";
export const isOnCloud = () => location.pathname.includes(CLOUD_PATH);

/** The host parameter that overrules the visitor's theme, and is not remembered. */
export const LIGHT_THEME = { embed_options: "light_theme" };

/** Whether a part of the page is still to come, or to go. */
export function isDrawing() {
  const unfinished =
    '[data-testid="stSkeleton"], [data-stale="true"], [data-testid="stPlotlyChart"]:not(:has(.main-svg))';
  return scriptIsRunning() || Boolean(document.querySelector(unfinished));
}

/** @param {string} href */
export const outsideTheFrame = (href) => href.replace(CLOUD_PATH, "/");

/** Cloud's outer page would keep a clicker's keys until the frame is clicked. */
export function takeTheKeysOnCloud() {
  const outer = isOnCloud() && frameElement?.ownerDocument;
  if (outer && outer.defaultView === top && outer.activeElement === outer.body) focus();
}

/** Streamlit opens whatever the address names, as it does after Back. */
export function openTheAddress() {
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Streamlit is kept from hearing a real Back, which it would take for a rerun. @param {() => void} listener */
export function onBackOrForward(listener) {
  const intercept = (/** @type {Event} */ event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    listener();
  };
  addEventListener("popstate", intercept, true);
}

/** Set here, because Streamlit would import PIL to take one from Python. @param {string} svg */
export function setFavicon(svg) {
  const icon = document.querySelector('link[rel~="icon"]');
  const href = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  if (icon?.getAttribute("href") !== href) icon?.setAttribute("href", href);
}

/** @param {(url: URL) => boolean} takeOver Returns whether it opens that page itself. */
export function onMenuChoice(takeOver) {
  const links =
    ':is([data-testid="stTopNav"], [data-testid="stTopNavPopover"], [data-testid="stSidebarNav"]) a';
  const intercept = (/** @type {MouseEvent} */ event) => {
    const link = event.target instanceof Element && event.target.closest(links);
    const opensAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!(link instanceof HTMLAnchorElement) || opensAnotherTab) return;
    if (takeOver(new URL(link.href))) {
      event.preventDefault();
      event.stopPropagation();
      closeTheMenu();
    } else if (link.closest('[data-testid="stSidebarNav"]')) {
      // On a phone it would stay over the page that was chosen.
      setTimeout(() => byTestId("stSidebar")?.dataset.collapsed === "false" && closeTheMenu());
    }
  };
  addEventListener("click", intercept, true);
}

/** @param {(file: File) => boolean} takeOver Returns whether the uploader must not see the file. */
export function onFileChosen(takeOver) {
  const intercept = (/** @type {Event} */ event) => {
    const { target } = event;
    if (!(target instanceof Element) || !target.closest('[data-testid="stFileUploader"]')) return;
    const input = target instanceof HTMLInputElement ? target : null;
    const file = (event instanceof DragEvent ? event.dataTransfer : input)?.files?.[0];
    if (!file || !takeOver(file)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const name of ["change", "drop"]) addEventListener(name, intercept, true);
}

function closeTheMenu() {
  const open = document.querySelector('[data-testid="stTopNavSection"][aria-expanded="true"]');
  const closer = open ?? byTestId("stSidebarCollapseButton")?.querySelector("button");
  if (closer instanceof HTMLElement) closer.click();
}

/** @param {(online: boolean) => void} listener */
export function onConnection(listener) {
  const app = byTestId("stApp");
  if (!app) return;
  let online = true;
  const dialogs = new MutationObserver(closeTheConnectionDialog);
  new MutationObserver(() => {
    if (online === (app.dataset.testConnectionState === "CONNECTED")) return;
    online = !online;
    if (online) dialogs.disconnect();
    else dialogs.observe(document.body, { childList: true, subtree: true });
    listener(online);
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

/** It would cover a lesson that can still be stepped through, and that says it is offline. */
function closeTheConnectionDialog() {
  const close = byTestId("stDialog")?.querySelector("button[aria-label=Close]");
  if (close instanceof HTMLElement) close.click();
}

/** Cloud's outer page owns the address bar, and reloads the frame from it. @param {string} queryParams */
export function tellTheHost(queryParams) {
  if (!frameElement) return; // not framed, or framed by another site
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams }, origin);
}
