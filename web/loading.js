// Takes the loading mark away. It runs before Streamlit does, and knows some of its internals, so
// check this file after an upgrade.
{
  const PATIENCE_MS = 15_000;
  const APP = '[data-testid="stApp"]';
  // The page, an error, or the dialog that says that the server does not answer.
  const DRAWN = '.view h1, [role="alert"], [role="dialog"]';

  const mark = /** @type {HTMLElement} */ (document.getElementById("loading"));
  const title = document.title;
  const embedOptions = new URLSearchParams(location.search).getAll("embed_options");

  const changes = new MutationObserver(() => {
    if (document.querySelector(DRAWN)) leave();
    else if (document.title !== title) document.title = title;
  });

  const leave = () => {
    changes.disconnect();
    mark.remove();
  };

  /** With no app under the mark, taking it away would leave a blank page. */
  const giveUp = () => {
    if (document.querySelector(APP)) leave();
    else mark.toggleAttribute("data-failed", true);
  };

  /** The theme that Streamlit will use, if it is not the system's. */
  const chosenTheme = () => {
    try {
      const saved = localStorage.getItem(`stActiveTheme-${location.pathname}-v2`);
      return `${embedOptions} ${saved}`.toLowerCase().match(/light|dark/)?.[0];
    } catch {
      return undefined; // storage is blocked
    }
  };

  mark.style.colorScheme = chosenTheme() ?? "";
  mark.querySelector("button")?.addEventListener("click", () => location.reload());
  changes.observe(document, { childList: true, subtree: true });
  document.querySelector("script[src]")?.addEventListener("error", giveUp);
  // By then Streamlit's script has run, or never will.
  addEventListener("DOMContentLoaded", () => setTimeout(giveUp, PATIENCE_MS));
  if (embedOptions.includes("hide_loading_screen")) leave();
}
