// The visitor's own bets are listed here, so that they need not be sent to the server.

import { find, setHtml } from "../../widgets/js/dom.js";
import { work } from "../../widgets/js/progress.js";
import { following } from "../../widgets/js/views.js";

/** @type {import("../../widgets/js/views.js").Kind} */
function ownBets(element, { html }) {
  let listed = "";
  following(element, () => {
    const { bets } = work.saved;
    if (JSON.stringify(bets) === listed) return;
    listed = JSON.stringify(bets);
    setHtml(element, html, { always: true });
    find(element, bets.length ? "[data-none]" : "[data-some]").remove();
    if (!bets.length) return;
    const won = bets.filter((bet) => bet.won).length;
    find(element, ".sentence").textContent =
      `You won ${won} of the ${bets.length} that you placed.`;
    for (const bet of bets) {
      const template = find(element, `[data-bet=${bet.won ? "won" : "lost"}]`);
      const row = document.importNode(/** @type {HTMLTemplateElement} */ (template).content, true);
      find(row, "[data-words]").textContent = `${bet.question} You bet “${bet.label}”.`;
      find(row, "a").setAttribute("href", bet.href);
      find(element, "tbody").append(row);
    }
  });
}

export const kinds = { ownBets };
