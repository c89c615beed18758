// The start of the one module that all the scripts under pages/ are joined into.

const root = document.documentElement;

// kinds[name](element, data, send) brings a view to life, and may return a clean-up function.
// It runs again whenever Python sends new data. send(text) calls the view's on_action.
const kinds = { static: setHtml };
const shownHtml = new WeakMap();

// Returns whether anything changed. Unchanged HTML keeps its focus and its open sections.
function setHtml(element, { html }) {
  if (shownHtml.get(element) === html) return false;
  shownHtml.set(element, html);
  keepingFocus(element, () => (element.innerHTML = html));
  return true;
}

// A keyboard user stays where they were when the control under them is redrawn.
function keepingFocus(element, redraw) {
  const controls = () => [...element.querySelectorAll("a, button, input, select, summary")];
  const position = controls().indexOf(document.activeElement);
  redraw();
  if (position >= 0) controls().slice(0, position + 1).pop()?.focus({ preventScroll: true });
}

// A browser may forbid storage. Everything but remembering then still works.
function stored(where, name) {
  try {
    return window[where].getItem(name);
  } catch {
    return null;
  }
}

function store(where, name, value) {
  try {
    window[where].setItem(name, value);
  } catch {}
}

function decode(bytes) {
  return new TextDecoder().decode(bytes);
}

function mountView({ parentElement, data, setTriggerValue }) {
  let element = parentElement.querySelector(":scope > .view");
  if (!element) {
    element = parentElement.appendChild(document.createElement("div"));
    element.className = "view";
  }
  const send = (action) => setTriggerValue("action", action);
  element.onclick = (event) => {
    const button = event.target.closest("[data-action]");
    if (button) send(button.dataset.action);
  };
  const view = JSON.parse(decode(data));
  const cleanUp = kinds[view.kind](element, view, send);
  fitSoon();
  return typeof cleanUp === "function" ? cleanUp : undefined;
}

// The styles go into the head, where they outlive a change of page.
export default function ({ data }) {
  if (window.mountView) return;
  document.head.appendChild(document.createElement("style")).textContent = decode(data);
  window.mountView = mountView;
  dispatchEvent(new Event("runtime"));
}
