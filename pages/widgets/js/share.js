// Share shows the store's place, and never reads the address bar.

import { copySelected } from "./clipboard.js";
import { find, inputs, on, setHtml } from "./dom.js";
import { hrefOf, OF_A_TALK, without } from "./place.js";
import { store } from "./state.js";
import { outsideTheFrame } from "./streamlit.js";
import { following, viewNamed } from "./views.js";

const KEY = "share";
/** The server's latest QR code, and the link that it was last asked to draw. */
const qr = { link: "", html: "", asked: "" };

export function isLocalOnly() {
  return ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

/** In any other browser, a place in the speaker's own talk would name that browser's talk. */
function placeToShare() {
  const { page, parameters } = store.place;
  return { page, parameters: without(parameters, parameters.route === "mine" ? OF_A_TALK : []) };
}

/** @param {HTMLElement} element */
function followTheStore(element) {
  if (!element.querySelector("dialog")?.open) return;
  const link = outsideTheFrame(new URL(hrefOf(placeToShare()), location.href).href);
  const [box] = inputs(element, "input");
  if (box.value !== link) box.value = link;
  setHtml(find(element, ".qr"), qr.link === link ? qr.html : "");
  if (store.waitingFor || [qr.link, qr.asked].includes(link)) return;
  qr.asked = link;
  store.actFirst(KEY, link);
}

function open() {
  const element = viewNamed(KEY);
  if (!element) return;
  qr.asked = "";
  find(element, "[data-copy]").textContent = "Copy link";
  find(element, "[data-added]").hidden = true;
  element.querySelector("dialog")?.showModal();
  followTheStore(element);
}

/** @param {HTMLElement} element @param {{html: string, link: string, code: string}} data */
function share(element, { html, link, code }) {
  setHtml(element, html);
  if (code) Object.assign(qr, { link, html: code });
  find(element, ".local").hidden = !isLocalOnly();
  following(element, () => followTheStore(element));

  const copy = find(element, "[data-copy]");
  copy.onclick = () => {
    const [box] = inputs(element, "input");
    box.select();
    copySelected(copy, box.value);
  };
}

addEventListener("click", (event) => {
  if (!on(event, "[data-share]")) return;
  if (store.online && !(store.placeIsKnown && viewNamed(KEY))) store.later(open);
  else open();
});

export const kinds = { share };
