// “Under the hood”: one switch for every page, which the browser remembers.

import { find, inputs, root, setHtml } from "./dom.js";
import { fitSoon } from "./fit.js";
import { flip, position } from "./stepper.js";
import { objectIn, slot } from "./storage.js";
import { following } from "./views.js";

const VERSION = 1;
const remembered = slot("localStorage", "did-it-happen:view");
/** The visit whose link asked for something under the hood, until the visitor shuts it. */
let askedBy = "";

/** @type {import("./views.js").Kind} */
function hood(element, data) {
  setHtml(element, data.html);
  const [toggle] = inputs(element, "[role=switch]");
  const deck = find(element, ".deck");
  if (data.open && element.dataset.visit !== data.visit) askedBy = data.visit;
  element.dataset.visit = data.visit;

  let shown = 0;
  function follow() {
    toggle.checked = askedBy === data.visit || objectIn(remembered).hood === true;
    deck.hidden = !toggle.checked;
    root.toggleAttribute("data-hood", toggle.checked && element.isConnected);
    const step = Math.min(position.step, data.details.length);
    if (deck.hidden || step === shown) return;
    deck.classList.toggle("animate", shown > 0 && step > shown);
    flip(deck, data.details[step - 1], step);
    shown = step;
  }

  toggle.oninput = () => {
    askedBy = "";
    remembered.write(JSON.stringify({ version: VERSION, hood: toggle.checked }));
    follow();
    fitSoon();
  };
  following(element, follow);
}

export const kinds = { hood };
