// A browser may forbid storage, or have none left. Everything but remembering then still works.

/** @typedef {{read: () => string | null, write: (text: string) => boolean}} Slot */

/** @param {"localStorage" | "sessionStorage"} where @param {string} name @returns {Slot} */
export function slot(where, name) {
  /** @type {string | null} */
  let unsaved = null;
  return {
    read() {
      try {
        return unsaved ?? window[where].getItem(name);
      } catch {
        return null;
      }
    },
    write(text) {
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
