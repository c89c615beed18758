// The header's state: the projector view, the masked result, and the keys of a clicker.

const talk = { session: null, visit: null, route: null, stepper: null, onReveal: null };
const FORWARD = { PageDown: 1, PageUp: -1 };
const ARROWS = { ArrowRight: 1, ArrowLeft: -1 };
const NOT_A_PRESS = ["Shift", "Control", "Alt", "Meta", "Tab", "F5", "F11"];

kinds.header = (element, data, send) => {
  setHtml(element, data);
  const known = talk.session;
  if (data.visit !== talk.visit) root.toggleAttribute("data-masked", data.masked);
  Object.assign(talk, { session: data.session, visit: data.visit, route: data.route });
  root.toggleAttribute("data-present", data.present);
  root.toggleAttribute("data-asking", data.asking);
  root.toggleAttribute("data-route", Boolean(data.route));
  document.title = data.title;
  speakToRoom(data, send);
  if (known === null) resumeInFrame();
  // A restarted server knows only the link of the first arrival.
  else if (known !== data.session) go(link.latest, { carry: false, scroll: false });
  writeUrl();
};

function isMasked() {
  return "masked" in root.dataset;
}

function reveal() {
  delete root.dataset.masked;
  talk.stepper?.redraw();
  talk.onReveal?.();
  writeUrl();
  fitSoon();
}

// One press: reveal, else step, else move along the route. Returns whether it was ours.
function press(direction) {
  if (isBusy()) return true;
  if (isMasked() && (direction > 0 || !talk.route)) reveal();
  else if (isMasked() || !talk.stepper?.move(direction, { onRoute: Boolean(talk.route) })) {
    const neighbour = talk.route?.[direction > 0 ? "next" : "previous"];
    // A page with no stepper may name the buttons that a clicker presses.
    const button = talk.route ? null : document.querySelector(`[data-clicker="${direction}"]`);
    if (neighbour) go(neighbour);
    button?.click();
    return Boolean(talk.route || talk.stepper || button);
  }
  return true;
}

function togglePresent() {
  const url = currentUrl();
  if ("present" in root.dataset) ["present", "route", "cue"].forEach((n) => url.searchParams.delete(n));
  else url.searchParams.set("present", "1");
  go(url, { carry: false });
}

// In the capture phase, so that a clicker works while a slider or a menu has focus.
addEventListener(
  "keydown",
  (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || NOT_A_PRESS.includes(event.key)) return;
    if (event.target.closest?.("textarea, dialog, [role=dialog]")) return;
    const usesArrows = event.target.closest?.("input, select, [role]:not(.view *), .python");
    const direction = FORWARD[event.key] ?? (usesArrows ? undefined : ARROWS[event.key]);
    if (direction && press(direction)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (isMasked() && !event.target.closest?.(".view a, .view button")) reveal();
  },
  true,
);

document.addEventListener(
  "click",
  (event) => {
    const on = (selector) => event.target.closest?.(selector);
    if (on("[data-press]")) press(Number(on("[data-press]").dataset.press));
    else if (on("button[data-present]")) togglePresent();
    else if (on("[data-share]")) openShare();
    else if (isMasked() && !on("dialog, .bet a")) {
      // While a bet is being asked, a stray tap must not give the answer away.
      if ("asking" in root.dataset && !on("[data-reveal]")) return;
      if (on(".transport")) event.stopPropagation();
      reveal();
    }
  },
  true,
);
