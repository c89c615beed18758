// Flips through frames that Python has already rendered.

let position = { visit: null, step: 1, atEnd: false };

kinds.stepper = (element, data) => {
  setHtml(element, data);
  const { visit } = data;
  const total = data.frames.length;
  const find = (selector) => element.querySelector(selector);
  const [back, next, replay] = element.querySelectorAll(".transport button");

  function scrollToNewest() {
    for (const scroller of element.querySelectorAll(".scroller")) {
      scroller.scrollTop = scroller.scrollHeight;
    }
  }

  function show(step, { animate = false } = {}) {
    const [html, caption] = data.frames[step - 1];
    const focused = document.activeElement;
    position = { visit, step, atEnd: step === total && total > 1 };
    find(".stage").classList.toggle("animate", animate);
    setHtml(find(".frame"), { html });
    for (const part of element.querySelectorAll("[data-step]")) {
      part.hidden = Number(part.dataset.step) > step;
      part.classList.toggle("newest", Number(part.dataset.step) === step);
    }
    find(".caption").textContent = caption;
    find(".count").textContent = `${step} / ${total}`;
    back.setAttribute("aria-disabled", step === 1);
    next.hidden = step === total;
    replay.hidden = !next.hidden;
    if (focused === next && next.hidden) replay.focus({ preventScroll: true });
    if (focused === replay && replay.hidden) next.focus({ preventScroll: true });
    scrollToNewest();
    link.step = step === data.default ? null : step;
    writeUrl();
  }

  function move(direction, { onRoute = false } = {}) {
    const [first, last] = (onRoute && data.span) || [1, total];
    if (direction > 0 ? position.step >= last : position.step <= first) return false;
    show(position.step + direction, { animate: direction > 0 });
    return true;
  }

  back.onclick = () => move(-1);
  next.onclick = () => move(1);
  replay.onclick = () => show(1);

  // A new link says where to start. A changed control keeps the visitor's place.
  const kept = position.atEnd ? total : Math.min(position.step, total);
  show(position.visit === visit ? kept : data.start);

  const handle = { move, scrollToNewest, redraw: () => show(position.step) };
  talk.stepper = handle;
  return () => {
    if (talk.stepper !== handle) return;
    talk.stepper = link.step = null;
    writeUrl();
  };
};
