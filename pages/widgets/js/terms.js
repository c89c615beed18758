// A tapped term shows its meaning beside it.

import { on } from "./dom.js";

const GAP = 8;
const meaning = Object.assign(document.createElement("p"), {
  className: "meaning",
  popover: "auto",
  role: "status",
});

addEventListener("click", (event) => {
  const term = on(event, ".term");
  if (!term) return;
  term.after(meaning);
  meaning.showPopover();
  meaning.textContent = term.dataset.meaning ?? "";
  const { left, top, bottom, width } = term.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = meaning;
  const centred = left + (width - offsetWidth) / 2;
  meaning.style.left = `${Math.max(GAP, Math.min(centred, innerWidth - offsetWidth - GAP))}px`;
  meaning.style.top = `${top > 2 * offsetHeight ? top - offsetHeight - GAP : bottom + GAP}px`;
});
addEventListener("scroll", () => meaning.remove(), true);
