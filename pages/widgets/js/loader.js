// Streamlit hands a component one script, so this one turns the others into modules.

const RELATIVE_IMPORT = /(?<start>^(?:import|\}) [^"\n]*)"(?<path>\.[^"]+)";$/gm;

/**
 * Each source becomes a blob, and each relative import the address of another.
 * @param {Record<string, string>} sources by path
 */
function addressesOf(sources) {
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @param {string} path @returns {string} */
  function addressOf(path) {
    if (addresses[path]) return addresses[path];
    const linked = sources[path].replace(RELATIVE_IMPORT, (_, start, relative) => {
      const imported = new URL(relative, `file:///${path}`).pathname.slice(1);
      return `${start}"${addressOf(imported)}";`;
    });
    const blob = new Blob([linked, `//# sourceURL=${path}`], { type: "text/javascript" });
    addresses[path] = URL.createObjectURL(blob);
    return addresses[path];
  }
  return addressOf;
}

let started = false;

/** @param {{data: Uint8Array<ArrayBuffer>}} component */
export default async function start({ data }) {
  if (started) return;
  started = true;
  const unpacked = new Blob([data]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { styles, drawings, sources } = await new Response(unpacked).json();
  // In the head, the styles outlive a change of page.
  document.head.appendChild(document.createElement("style")).textContent = styles;
  document.body.insertAdjacentHTML("beforeend", drawings);
  const addressOf = addressesOf(sources);
  const modules = await Promise.all(Object.keys(sources).map((path) => import(addressOf(path))));
  const { drawViews } = await import(addressOf("widgets/js/views.js"));
  drawViews(Object.assign({}, ...modules.map((module) => module.kinds)));
}
