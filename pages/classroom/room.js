// What a browser keeps about a room, since the server forgets everything when it restarts.

import { find, on, setHtml } from "../widgets/js/dom.js";
import { work } from "../widgets/js/progress.js";
import { isLocalOnly } from "../widgets/js/share.js";
import { randomId, store } from "../widgets/js/state.js";
import { objectIn, slot } from "../widgets/js/storage.js";
import { following } from "../widgets/js/views.js";
import { shelf } from "./own-talk.js";

const seatSlot = slot("localStorage", "did-it-happen:seat");
const speakerSlot = slot("sessionStorage", "speaker");

/**
 * A browser has one seat, so a reload or a second tab brings no second vote. It knows a room by its
 * seal, the hash of the speaker's secret, since anyone may open a room under a code that is free.
 * @type {import("../widgets/js/views.js").Kind}
 */
function ballot(element, data) {
  const { key, code, seal } = data;
  const known = objectIn(seatSlot);
  const seat = /^\w{1,32}$/.test(known.seat ?? "") ? known.seat : randomId();

  function join() {
    seatSlot.write(JSON.stringify({ version: 1, seat, code, seal }));
    setHtml(element, data.html);
    if (data.placed) work.placeBet(data.placed);
    if (!data.seated) store.actFirst(key, `join ${seat} ${seal}`);
  }

  if (known.code === code && known.seal !== seal && !data.seated) setHtml(element, data.stranger);
  else join();
  element.onclick = (event) => {
    if (on(event, "[data-join]")) join();
  };
}

/** @type {import("../widgets/js/views.js").Kind} */
function lobby(element, data) {
  setHtml(element, data.html);
  find(element, ".local").hidden = !isLocalOnly();
  following(element, () => {
    const mine = find(element, "[data-start-mine]");
    mine.hidden = !shelf.talk.cue.length;
    mine.nextElementSibling?.classList.toggle("primary", mine.hidden);
  });
}

/** A student who left for a lesson need not scan the code again. @type {import("../widgets/js/views.js").Kind} */
function wayBack(element, { html }) {
  setHtml(element, html);
  const { code } = objectIn(seatSlot);
  const link = find(element, "[data-way-back]");
  find(element, "p").hidden = !/^[A-Z\d]{5}$/.test(code);
  link.setAttribute("href", `./room?code=${code}`);
  find(link, "span").textContent = code;
}

/**
 * The speaker's secret stays in this tab, and is shown to any server that does not know it.
 * @param {HTMLElement} header
 * @param {{key: string, speaker: string | null, visit: string, voting: string}} data
 */
export function speakToRoom(header, { key, speaker, visit, voting }) {
  const kept = speakerSlot.read();
  if (speaker !== null) speakerSlot.write(speaker);
  else if (kept) store.actFirst(key, `claim:${kept}`);

  // A vote ends when its answer is on the projector.
  let isOpen = Boolean(voting);
  following(header, () => {
    if (!isOpen || store.shown !== visit || store.masked) return;
    isOpen = false;
    store.actFirst(key, `reveal:${voting}`);
  });
  header.onclick = (event) => {
    if (on(event, "[data-ask-again]")) store.mask(true);
  };
}

export const kinds = { ballot, lobby, wayBack };
