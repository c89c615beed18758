// This tab's store, and its line to the server.

import { root } from "./dom.js";
import { HOST_PARAMETERS, hrefOf, placeAt, STAMP } from "./place.js";
import { Store } from "./store.js";
import { onConnection, openTheAddress, scriptIsRunning, scrollToTop } from "./streamlit.js";

const PATIENCE_MS = 3000;

/** How each view on the page reaches its `on_action`. @type {Map<string, (message: object) => void>} */
export const senders = new Map();
export const store = new Store(placeAt(new URL(location.href)), transmit, randomId);

export function randomId() {
  const parts = [...crypto.getRandomValues(new Uint32Array(3))];
  return parts.map((part) => part.toString(36)).join("");
}

/** The address of a place in this window. @param {import("./place.js").Place} place */
export function addressOf(place) {
  const url = new URL(hrefOf(place), location.href);
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (HOST_PARAMETERS.includes(name)) url.search += `${url.search && "&"}${name}=${value}`;
  }
  return url;
}

/** @type {ConstructorParameters<typeof Store>[1]} */
function transmit(intent) {
  if (intent.type === "act") {
    const send = senders.get(intent.view);
    send?.({ id: intent.id, action: intent.action });
    return Boolean(send);
  }
  // The stamp lets Python tell an arrival from a rerun, and names the page that it is for.
  const url = addressOf(intent.place);
  url.searchParams.set(STAMP, `${intent.id}@${intent.place.page}`);
  const isNew = intent.tries === 1;
  try {
    history[intent.push && isNew ? "pushState" : "replaceState"](null, "", url);
  } catch {
    return true; // browsers ration history writes, and a reminder will try again
  }
  openTheAddress();
  if (intent.scroll && isNew) scrollToTop();
  return true;
}

let reminder = { about: "", timer: 0 };

/** Each try waits longer, so that reminders cannot add much to a slow server's load. */
function remindAboutTheFirst() {
  const first = store.waitingFor;
  const about = first?.sent ? `${first.id} ${first.tries}` : "";
  if (about === reminder.about) return;
  clearInterval(reminder.timer);
  const delay = PATIENCE_MS * (first?.tries ?? 1);
  const remind = () => store.remind(scriptIsRunning());
  reminder = { about, timer: about ? setInterval(remind, delay) : 0 };
}

store.subscribe(() => {
  const first = store.waitingFor;
  root.toggleAttribute("data-busy", Boolean(first));
  root.toggleAttribute("data-offline", !store.online);
  root.toggleAttribute("data-masked", store.masked);
  root.toggleAttribute("data-resuming", first?.type === "go" && first.cause === "resume");
  remindAboutTheFirst();
});

onConnection((online) => store.connect(online));
