// Runs before the page's own scripts. `settled()` resolves once the page has nothing left to do.
// FIELDS holds the numbers of the few protobuf fields that tell a rerun's start and end.
window.watchForSettling = (FIELDS) => {
  // Debounces are shorter than this. Polls and time limits are longer, and never all end.
  const LONGEST_DEBOUNCE_MS = 400;
  const POLL_MS = 15;
  const debounces = new Set();
  let rerun = "finished";

  const { setTimeout: start, clearTimeout: cancel } = window;
  window.setTimeout = (callback, delay, ...rest) => {
    if (delay > LONGEST_DEBOUNCE_MS) return start(callback, delay, ...rest);
    const timer = start(() => {
      debounces.delete(timer);
      callback(...rest);
    }, delay);
    debounces.add(timer);
    return timer;
  };
  window.clearTimeout = (timer) => {
    debounces.delete(timer);
    cancel(timer);
  };

  // One field of a protobuf message: a number, or the bytes of a message within.
  function field(bytes, wanted) {
    let at = 0;
    const varint = () => (bytes[at] < 128 ? bytes[at++] : bytes[at++] - 128 + 128 * varint());
    while (at < bytes.length) {
      const tag = varint();
      const size = { 1: 8, 5: 4 }[tag & 7] ?? (tag & 7 ? varint() : null);
      const value = size === null ? varint() : bytes.subarray(at, at + size);
      at += size ?? 0;
      if (tag >> 3 === wanted) return value;
    }
  }

  // Streamlit marks the page as running only once the server answers. The socket knows at once.
  window.WebSocket = class extends WebSocket {
    constructor(...options) {
      super(...options);
      this.addEventListener("close", () => (rerun = "finished"));
      this.addEventListener("message", ({ data }) => {
        const bytes = new Uint8Array(data);
        if (field(bytes, FIELDS.new_session)) rerun = "running";
        const ending = field(bytes, FIELDS.script_finished) ?? FIELDS.early_for_rerun;
        if (rerun === "running" && ending !== FIELDS.early_for_rerun) rerun = "finished";
      });
    }

    send(bytes) {
      const request = field(new Uint8Array(bytes), FIELDS.rerun_script);
      // The poll of a fragment that has just gone gets no answer.
      if (request && !field(request, FIELDS.is_auto_rerun)) rerun = "asked";
      super.send(bytes);
    }
  };

  function quiet() {
    const find = (selector) => document.querySelector(selector);
    return (
      rerun === "finished" &&
      !debounces.size &&
      find('[data-test-script-state="notRunning"]') &&
      find(".view h1") &&
      find(".st-key-share .view") &&
      !find('[data-busy], [data-testid="stSkeleton"]') &&
      [...document.querySelectorAll('[data-testid="stPlotlyChart"]')].every((chart) =>
        chart.querySelector(".main-svg"),
      )
    );
  }

  // A background task runs after all that is queued, such as React's rendering.
  async function frameDrawn() {
    await new Promise(requestAnimationFrame);
    await scheduler.postTask(() => {}, { priority: "background" });
  }

  // Two frames, because what one lays out, a resize observer answers in the next.
  window.settled = async () => {
    let frames = 0;
    while (frames < 2) {
      const wasQuiet = quiet();
      // Asking for frames all through a rerun would take the processor from it.
      await (wasQuiet ? frameDrawn() : new Promise((go) => start(go, POLL_MS)));
      frames = wasQuiet && quiet() ? frames + 1 : 0;
    }
    return true;
  };
};
