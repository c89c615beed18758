import { copySelected } from "../../widgets/js/clipboard.js";
import { find, setHtml } from "../../widgets/js/dom.js";

/** @type {import("../../widgets/js/views.js").Kind} */
function settingsToCopy(element, { html }) {
  setHtml(element, html);
  const [button, settings] = [
    find(element, "[data-copies]"),
    find(element, "[data-testid=settings]"),
  ];
  button.onclick = () => {
    getSelection()?.selectAllChildren(settings);
    copySelected(button, settings.textContent);
  };
}

export const kinds = { settingsToCopy };
