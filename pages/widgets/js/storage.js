// A browser may forbid storage, or have none left. Everything but remembering then still works.

/** @typedef {{read: () => string | null, write: (text: string) => boolean}} Slot */

/** The name of a frame that shares the tab's storage, but is not the visitor. It only reads. */
export const COPY = "did-it-happen:copy";

/** @param {"localStorage" | "sessionStorage"} where @param {string} name @returns {Slot} */
export function slot(where, name) {
  /** @type {string | null} */
  let unsaved = null;
  const isACopy = window.name === COPY;
  return {
    read() {
      if (isACopy && where === "sessionStorage") return null;
      try {
        return unsaved ?? window[where].getItem(name);
      } catch {
        return null;
      }
    },
    write(text) {
      if (isACopy) return true;
      try {
        window[where].setItem(name, text);
        unsaved = null;
      } catch {
        unsaved = text;
      }
      return unsaved === null;
    },
  };
}

/** The object that a slot holds as JSON. Empty if it holds anything else. @param {Slot} slot @returns {Record<string, any>} */
export function objectIn(slot) {
  try {
    return { ...JSON.parse(slot.read() ?? "") };
  } catch {
    return {};
  }
}
