// A phone keeps its seat, so a reload or a second tab brings no second vote.

kinds.ballot = (element, data, send) => {
  setHtml(element, data);
  const [code, kept] = stored("localStorage", "seat")?.split(":") ?? [];
  const returning = code === data.code && kept !== data.seat;
  // Asked once: a seat that the room still does not know is not worth keeping.
  if (returning && element.dataset.asked !== kept) {
    element.dataset.asked = kept;
    send(`${kept}/`);
  } else if (data.seat) store("localStorage", "seat", `${data.code}:${data.seat}`);
  element.onclick = ({ target }) => {
    const vote = target.closest("[data-vote]")?.dataset.vote;
    if (vote) send(`${code === data.code ? kept : data.seat}/${vote}`);
  };
};

kinds.lobby = (element, data) => {
  setHtml(element, data);
  element.querySelector(".local").hidden = !isLocalOnly();
};

// The speaker's secret stays in this tab, and is shown to the server again after a reload.
function speakToRoom({ speaker, voting }, send) {
  const kept = stored("sessionStorage", "speaker");
  if (speaker !== null) store("sessionStorage", "speaker", speaker);
  else if (kept) send(`claim:${kept}`);
  talk.onReveal = () => voting && send("reveal");
  if (!isMasked()) talk.onReveal();
}
