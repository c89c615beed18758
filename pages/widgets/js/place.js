// A place is a page and its link's parameters. This converts between places and addresses.

/**
 * @typedef {Record<string, string>} Query
 * @typedef {{page: string, parameters: Query}} Place
 */

/** These belong to the site that frames the app, and not to the lesson. */
export const HOST_PARAMETERS = ["embed", "embed_options"];
export const STAMP = "_visit";
export const OF_A_TALK = ["present", "route", "cue", "paused"];

/** @param {URL} url @returns {Place} */
export function placeAt(url) {
  const names = [...url.searchParams.keys()];
  const given = names.map((name) => [name, url.searchParams.getAll(name).join(",")]);
  const page = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  return { page, parameters: without(Object.fromEntries(given), [...HOST_PARAMETERS, STAMP]) };
}

/** A relative link, which works under any base path. @param {Place} place */
export function hrefOf({ page, parameters }) {
  const query = String(new URLSearchParams(parameters));
  return `./${page}${query && "?"}${query.replaceAll("%2C", ",").replaceAll("%3A", ":")}`;
}

/** @param {Query} parameters @param {string[]} names @returns {Query} */
export function only(parameters, names) {
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => names.includes(name)));
}

/** @param {Query} parameters @param {string[]} names @returns {Query} */
export function without(parameters, names) {
  return Object.fromEntries(Object.entries(parameters).filter(([name]) => !names.includes(name)));
}

/** Null removes a parameter. @param {Query} parameters @param {Record<string, string | null>} changes */
export function changed(parameters, changes) {
  const all = Object.entries({ ...parameters, ...changes });
  return /** @type {Query} */ (Object.fromEntries(all.filter(([, value]) => value !== null)));
}
