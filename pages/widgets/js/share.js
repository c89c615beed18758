// Share builds its link from the browser's state, never from the address bar.

let openShare = () => {};

// A link that anyone can open: no embedding, and not Community Cloud's inner path.
function publicUrl(url) {
  [...HOST_PARAMETERS, STAMP].forEach((name) => {
    if (url.searchParams.has(name)) url.searchParams.delete(name);
  });
  return url.href.replace("/~/+/", "/");
}

function isLocalOnly() {
  return ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

kinds.share = (element, data, send) => {
  setHtml(element, data);
  const find = (selector) => element.querySelector(selector);
  if (data.code) find(".qr").innerHTML = data.code;
  find(".local").hidden = !isLocalOnly();

  openShare = () => {
    find("input").value = publicUrl(currentUrl());
    find(".qr").replaceChildren();
    find("[data-copy]").textContent = "Copy link";
    find("dialog").showModal();
    send(find("input").value);
  };

  find("[data-copy]").onclick = async ({ target }) => {
    find("input").select();
    // The clipboard API is missing on plain HTTP, and in frames that do not allow it.
    const copied = await navigator.clipboard?.writeText(find("input").value).then(() => true, () => false);
    target.textContent = copied || document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };
};
