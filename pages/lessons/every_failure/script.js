// The fault grid's keys, and a slide that follows its search.

import { findAll, setHtml } from "../../widgets/js/dom.js";
import { viewNamed } from "../../widgets/js/views.js";

/** A grid of links is one tab stop, with arrow keys inside. @type {import("../../widgets/js/views.js").Kind} */
function faultGrid(element, { html, columns }) {
  if (!setHtml(element, html)) return;
  const cells = findAll(element, "td a");
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  cells.forEach((cell, index) => {
    cell.tabIndex = index ? -1 : 0;
    cell.onfocus = () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
    };
    cell.onkeydown = (event) => {
      if (!(event.key in steps) || event.altKey || event.metaKey) return;
      event.preventDefault();
      cells[index + steps[event.key]]?.focus();
    };
  });
}

/** Redraws another view in place, so that it does not flicker. @type {import("../../widgets/js/views.js").Kind} */
function redraw(element, { view, redrawn }) {
  // Streamlit may mount that view after this one.
  setTimeout(() => {
    const target = viewNamed(view);
    if (target && element.isConnected) setHtml(target, redrawn);
  });
}

export const kinds = { faultGrid, redraw };
